"""From a file to its text, however it was saved."""

import re
import stat
from pathlib import Path

from quartermaster.device.errors import UserError
from quartermaster.device.i18n import _
from quartermaster.rules.schema import tidy

MB = 1024 * 1024

GUESSED = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251"]

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")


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


def decode(data: bytes, name: str, encoding: str | None = None) -> tuple[str, str]:
    """The text, its lines ended by line feeds, and a remark if it was not in Unicode."""
    from charset_normalizer import from_bytes  # a box that reads no file starts without it

    encoding = encoding or getattr(
        from_bytes(data, cp_isolation=GUESSED).best(), "encoding", "utf_8"
    )
    try:
        text = data.decode(encoding).replace("\ufeff", "")
    except UnicodeError:
        message = _("{file} is not a text file, or is in another encoding. Save it as UTF-8.")
        raise UserError(message.format(file=name)) from None
    if text.startswith("%PDF") or len(_CONTROL.findall(text[:5000])) > 2 + len(text[:5000]) // 50:
        raise UserError(_("{file} is not a text file.").format(file=name))
    message = _("It is read as {encoding}. If names look wrong, save it as UTF-8.")
    remark = message.format(encoding=re.sub(r"cp(125.)", r"Windows-\1 (\g<0>)", encoding))
    text = re.sub("\r\n?", "\n", text.replace("\x00", "").rstrip("\x1a"))
    return text, "" if "utf" in encoding else remark


def shown(text: str, most: int = 60) -> str:
    """Someone's text, made safe and short enough to quote in a message."""
    return tidy(text[:most]) + "…" * (len(text) > most)
