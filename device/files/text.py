"""From a file to its text, however it was saved."""

import codecs
import re
import stat
from pathlib import Path

from quartermaster.device.errors import UserError
from quartermaster.device.i18n import _
from quartermaster.rules.schema import tidy

MB = 1024 * 1024

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # begins like UTF-16's, so it comes first
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_WESTERN = ("cp1252", "mac_roman", "cp850")
_OTHERS = ["cp1250", "cp1251", "cp1253", "cp932", "cp949", "gb18030"]
_SAMPLE = 65536
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
# What the wrong code page makes of a word: a heap of accents, or a sign or capital inside it.
_GARBLED = re.compile(
    r"[^\x00-\x7f\xa0]{4}|\ufffd|[a-z][À-ÖØ-ÞŠŽŒŸ]|[A-Za-z][^\x00-\x7fÀ-ÿŠšŽžŒœ\xa0\xad´·‘’–—…][a-z]"
)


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


def decode(data: bytes, name: str) -> str:
    """The text, with no byte-order mark and with every line ended by a line feed."""
    text = _characters(data).replace("\ufeff", "")
    sample = text[:_SAMPLE]
    if sample.startswith("%PDF") or len(_CONTROL.findall(sample)) > 2 + len(sample) // 50:
        raise UserError(_("{file} is not a text file.").format(file=name))
    text = text.rstrip("\x00\x1a").replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\x00", "")


def shown(text: str, most: int = 60) -> str:
    """Someone's text, made safe and short enough to quote in a message."""
    return tidy(text[:most]) + "…" * (len(text) > most)


def _characters(data: bytes) -> str:
    if wide := _wide_encoding(data):
        return data.decode(wide, "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        pass
    sample = data[:_SAMPLE].decode(errors="replace")
    stray = sample.count("\ufffd")
    if sum(not c.isascii() for c in sample) > 2 * stray:  # UTF-8, added to by an older editor
        western = bytes(range(128, 256)).decode("cp1252", "replace")
        return data.decode(errors="surrogateescape").translate(dict(enumerate(western, 0xDC80)))
    return data.decode(_code_page(data[:_SAMPLE]), "replace")


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    head = data[:4096]  # with no mark, each ASCII character gives UTF-16 away by its zero byte
    even, odd = head[::2].count(0), head[1::2].count(0)
    if abs(even - odd) > len(head) // 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _code_page(sample: bytes) -> str:
    """A detector errs on a few accents, so it is asked only when no western reading looks right."""
    for encoding in _WESTERN:
        if not _GARBLED.search(sample.decode(encoding, "replace")):
            return encoding
    from charset_normalizer import from_bytes

    words = b" ".join(word for word in re.split(rb'[\s",;=]+', sample) if not word.isascii())
    best = from_bytes(words, cp_isolation=["cp1252", *_OTHERS]).best()
    return best.encoding if best else "cp1252"
