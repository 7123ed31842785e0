import os
import subprocess
import sys
from pathlib import Path

import pytest

from quartermaster.device.errors import UserError
from quartermaster.device.files.text import MB, decode, read


@pytest.mark.parametrize(
    "text",
    [
        "name\nGénie",
        "1ª Compañía; Cañón “Niño” – 5 €; l’Œuvre; Großdeutschland; 3ºB",
        "nombre;bando\n————;————\nTercio;España\n",
    ],
)
def test_what_is_not_unicode_is_windows_1252_and_says_so(text):
    found, [notice] = decode(text.encode("cp1252"), "f")
    assert found == text
    assert "Windows-1252" in notice


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
@pytest.mark.parametrize(
    "name", ["Tank", "Génie", "Сталинград", "Żółć Łódź", "Dragons portés\u200b", "España ✓ 🐯"]
)
def test_unicode_reads_as_it_is(name, encoding):
    text = f"Unit,Side\n{name},Rouge\n"
    assert decode(text.encode(encoding), "f") == (text, [])


def test_an_accent_far_down_counts():
    text = "Tank\n" * 100_000 + "Génie\n"
    assert {decode(text.encode(how), "f").text for how in ("utf-8", "cp1252")} == {text}


def test_windows_1251_is_read_when_it_is_named():
    assert decode("Рота".encode("cp1251"), "f", "cp1251").text == "Рота"


def test_the_config_and_the_built_in_scenarios_are_read_without_the_detector(tmp_path):
    (tmp_path / "config.toml").write_text('data = "été"')
    script = """
import pathlib, sys
from quartermaster.device.files import config, scenarios
config.load_config(pathlib.Path(sys.argv[1]))
[scenarios.load(path) for path in scenarios.built_in().values()]
assert "chardet" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script, tmp_path / "config.toml"], check=True)


@pytest.mark.parametrize("encoding", ["mac_roman", "cp850", "cp1250"])
def test_code_pages_that_are_given(encoding):
    assert decode("Légion;vétéran".encode(encoding), "f", encoding)[0] == "Légion;vétéran"


@pytest.mark.parametrize(("data", "encoding"), [(b"caf\xe9", "utf-8"), (b"a\x81\x98", None)])
def test_what_fits_no_encoding(data, encoding):
    with pytest.raises(UserError, match="Save it as UTF-8"):
        decode(data, "f", encoding)


@pytest.mark.parametrize(
    ("data", "what"),
    [
        (bytes(range(256)) * 4, "not a text file"),
        (bytes(500), "not a text file"),
        (b"%PDF-1.4\n", "a PDF"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF", "a picture"),
    ],
)
def test_binary_files(data, what):
    with pytest.raises(UserError, match=f"f is {what}"):
        decode(data, "f")


def test_what_is_no_ordinary_file(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    (tmp_path / "big").write_bytes(bytes(MB + 1))
    (tmp_path / "loop").symlink_to("loop")
    for path, cause in [
        (tmp_path, "is a folder"),
        (tmp_path / "pipe", "pipe or a device"),
        (Path("/dev/zero"), "pipe or a device"),
        (tmp_path / "big", "the limit is 1 MB"),
        (tmp_path / "absent", "There is no file"),
        (tmp_path / "loop", "cannot be read"),
    ]:
        with pytest.raises(UserError, match=cause):
            read(path, MB)
