import os
from pathlib import Path

import pytest

from quartermaster.device.errors import UserError
from quartermaster.device.files.scenarios import BUILT_IN
from quartermaster.device.files.text import MB, decode, read


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("1ª Compañía; Cañón “Niño” – 5 €; l’Œuvre; Großdeutschland; 3ºB", "cp1252"),
        ("nombre;bando\n————;————\nTercio;España\n", "cp1252"),
        ("name\nГвардейская танковая рота\nСтрелковый взвод", "cp1251"),
    ],
)
def test_code_pages_that_are_guessed(text, encoding):
    found, remark = decode(text.encode(encoding), "f")
    assert found == text
    assert encoding in remark


@pytest.mark.parametrize("odd", ["✓", "Рота", "\u200bA", "🐯"])
def test_utf_8_with_several_scripts(odd):
    text = (
        BUILT_IN.joinpath("demo.toml").read_text().replace("Opel", "España").replace("Gurkha", odd)
    )
    assert decode(text.encode(), "f") == (text, "")


@pytest.mark.parametrize("encoding", ["mac_roman", "cp850", "cp1250"])
def test_code_pages_that_are_given(encoding):
    assert decode("Légion;vétéran".encode(encoding), "f", encoding)[0] == "Légion;vétéran"


@pytest.mark.parametrize(("data", "encoding"), [(b"caf\xe9", "utf-8"), (b"a\x81\x98", None)])
def test_what_fits_no_encoding(data, encoding):
    with pytest.raises(UserError, match="Save it as UTF-8"):
        decode(data, "f", encoding)


@pytest.mark.parametrize("data", [bytes(range(256)) * 4, bytes(500), b"%PDF-1.4\n"])
def test_binary_files(data):
    with pytest.raises(UserError, match="f is not a text file"):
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
