import os
from pathlib import Path

import pytest

from quartermaster.device.errors import UserError
from quartermaster.device.files.text import MB, decode, read


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("é", "cp1252"),
        ("1ª Compañía; Cañón “Niño” – 5 €; l’Œuvre; Großdeutschland; 3ºB", "cp1252"),
        ("Légion étrangère;vétéran", "mac_roman"),
        ("Légion étrangère;vétéran", "cp850"),
        ("name\nГвардейская танковая рота\nСтрелковый взвод", "cp1251"),
    ],
)
def test_code_pages(text, encoding):
    assert decode(text.encode(encoding), "f") == text


def test_utf_8_that_was_added_to_in_windows_1252():
    assert decode("été à Sète\n".encode() + b"caf\xe9", "f") == "été à Sète\ncafé"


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
