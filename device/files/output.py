"""Writes a command's result to the file that was asked for."""

from collections.abc import Iterable
from pathlib import Path

from quartermaster.device.errors import UserError
from quartermaster.device.files.text import shown
from quartermaster.device.i18n import _


def write(target: Path, data: bytes, sources: Iterable[Path]) -> None:
    name = shown(str(target), 300)
    try:
        if target.exists() and any(target.samefile(source) for source in sources):
            message = _("{file} is the file that is being read. Choose another name.")
            raise UserError(message.format(file=name))
        target.write_bytes(data)
    except OSError as error:
        message = _("{file} cannot be written: {reason}.")
        raise UserError(message.format(file=name, reason=error.strerror)) from None
