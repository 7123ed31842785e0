"""From a file to its text, however it was saved."""

import codecs
import re
import stat
from pathlib import Path
from typing import NamedTuple

from quartermaster.device.errors import UserError
from quartermaster.device.i18n import _
from quartermaster.rules.schema import tidy

MB = 1024 * 1024

UTF8 = "utf-8"
UNICODE = [UTF8, "utf-8-sig", *(f"utf-{n}{end}" for n in (16, 32) for end in ("", "-le", "-be"))]


class Decoded(NamedTuple):
    text: str  # its lines ended by line feeds
    notices: list[str]  # for whoever sent the file


class NotText(UserError):
    pass


def read(path: Path, limit: int) -> bytes:
    """The bytes of an ordinary file. A pipe or a device could keep us waiting for ever."""
    name = shown(str(path), 300)
    try:
        mode = path.stat().st_mode
        if stat.S_ISDIR(mode):
            raise UserError(_("{file} is a folder. Name a file inside it.").format(file=name))
        if not stat.S_ISREG(mode):
            message = _("{file} is a pipe or a device. Save it as an ordinary file first.")
            raise UserError(message.format(file=name))
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise UserError(_("There is no file {file}.").format(file=name)) from None
    except OSError as error:
        message = _("{file} cannot be read: {reason}.")
        raise UserError(message.format(file=name, reason=error.strerror)) from None
    require_size(data, name, limit)
    return data


def require_size(data: bytes, name: str, limit: int) -> None:
    if len(data) > limit:
        message = _("{file} is too large: the limit is {limit} MB.")
        raise UserError(message.format(file=name, limit=limit // MB))


def decode(data: bytes, name: str, encoding: str | None = None) -> Decoded:
    """With no `encoding`, Unicode reads as it is and anything else as Windows-1252."""
    encoding = codecs.lookup(encoding or _detect(data, name)).name
    try:
        text = data.decode(encoding)
    except UnicodeError:
        message = _("{file} is not a text file, or is in another encoding. Save it as UTF-8.")
        raise UserError(message.format(file=name)) from None
    notices = []
    if not encoding.startswith("utf") and not text.isascii():
        message = _("It is read as {encoding}. If names look wrong, save it as UTF-8.")
        notices.append(message.format(encoding=encoding.replace("cp125", "Windows-125")))
    unmarked = re.sub("[\ufeff\x00\x1a]", "", text)  # marks of a file's start and end
    return Decoded(re.sub("\r\n?", "\n", unmarked), notices)


def _detect(data: bytes, name: str) -> str:
    import chardet  # large and slow to load, so the first screen does without it

    found = chardet.detect(data, include_encodings=[*UNICODE, "cp1252"], max_bytes=len(data) or 1)
    if found["encoding"]:
        return found["encoding"]
    if found["mime_type"] == "application/pdf":
        message = _("{file} is a PDF, not a text file.")
    elif str(found["mime_type"]).startswith("image/"):
        message = _("{file} is a picture, not a text file.")
    else:
        message = _("{file} is not a text file.")
    raise NotText(message.format(file=name))


def shown(text: str, most: int = 60) -> str:
    """Someone's text, made safe and short enough to quote in a message."""
    return f"{tidy(text[:most])}…" if len(text) > most else tidy(text)
