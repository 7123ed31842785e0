"""File operations that survive a power cut."""

import fcntl
import glob
import os
from pathlib import Path

from quartermaster.device.errors import UserError
from quartermaster.device.i18n import _


def sync(path: Path) -> None:
    descriptor = os.open(path, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)


def make_folder(folder: Path) -> None:
    if not folder.is_dir():
        make_folder(folder.parent)
        folder.mkdir(exist_ok=True)
        sync(folder.parent)


def draft_of(path: Path) -> Path:
    """Where to write a file until it is whole. One that a power cut left there is cleared away."""
    draft = path.with_name(f".{path.name}.draft")
    for leftover in path.parent.glob(f"{glob.escape(draft.name)}*"):
        leftover.unlink()
    return draft


def publish(draft: Path, path: Path) -> None:
    """Gives a finished file its name, so that it is there whole or not at all."""
    sync(draft)
    draft.replace(path)
    sync(path.parent)


class Lock:
    """Held on a folder itself, so that it needs no room and ends with the process."""

    def __init__(self, folder: Path, wait: bool = False) -> None:
        self._descriptor = os.open(folder, os.O_RDONLY)
        try:
            fcntl.flock(self._descriptor, fcntl.LOCK_EX | (0 if wait else fcntl.LOCK_NB))
        except BlockingIOError:
            self.close()
            message = _("Another Quartermaster is already running on {folder}. Stop it first.")
            raise UserError(message.format(folder=folder)) from None

    def close(self) -> None:
        os.close(self._descriptor)
