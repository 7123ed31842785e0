"""File operations that survive a power cut."""

import errno
import fcntl
import glob
import os
import re
import shutil
from collections.abc import Iterable
from contextlib import suppress
from itertools import count
from pathlib import Path

from quartermaster.device.errors import UserError
from quartermaster.device.i18n import _
from quartermaster.rules.schema import tidy

JOURNAL = re.compile(r"[0-9]+\.sqlite.*")  # as only the store may name a file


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
    draft = path.with_name(f".{path.name[:60]}.draft")
    for leftover in path.parent.glob(f"{glob.escape(draft.name)}*"):
        leftover.unlink()
    return draft


def publish(draft: Path, path: Path) -> None:
    """Gives a finished file its name, so that it is there whole or not at all."""
    sync(draft)
    draft.replace(path)
    sync(path)  # FAT keeps a file's size beside its name, and a new name starts with none
    sync(path.parent)


def write(path: Path, data: bytes, sources: Iterable[Path] = (), mode: int = 0o666) -> None:
    """Writes an output file. If that fails, the file that was there is as it was."""
    require_free(path, sources)
    real = Path(os.path.realpath(path))
    try:
        if path.exists() and not path.is_file():
            path.write_bytes(data)  # a pipe or a device has nothing to lose
            return
        if real.is_symlink() or (real.exists() and not os.access(real, os.W_OK)):
            raise OSError(errno.EACCES, os.strerror(errno.EACCES))
        draft = Path(f"{draft_of(real)}{os.getpid()}")
        try:
            draft.touch(mode, exist_ok=False)
            with suppress(OSError):  # there is no old file, or the disk has no modes or owners
                shutil.copymode(real, draft)
                os.chown(draft, real.stat().st_uid, real.stat().st_gid)
            draft.write_bytes(data)
            publish(draft, real)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        message = _("{file} cannot be written: {reason}.")
        raise UserError(message.format(file=tidy(str(path)), reason=error.strerror)) from None


def free_name(stem: str, taken: Iterable[str]) -> str:
    """The stem, or else it with a number. Case makes no difference on a stick."""
    folded = {name.casefold() for name in taken}
    names = (stem if n == 1 else f"{stem}-{n}" for n in count(1))
    return next(name for name in names if name.casefold() not in folded)


def require_free(path: Path, sources: Iterable[Path] = ()) -> None:
    """An output replaces nothing that it was made from, and no box's journal."""
    if path.exists() and any(path.samefile(source) for source in sources):
        message = _("{file} is the file that is being read. Choose another name.")
        raise UserError(message.format(file=tidy(str(path))))
    if JOURNAL.fullmatch(Path(os.path.realpath(path)).name):
        message = _("{file} is among the box's saved games or settings. Write it elsewhere.")
        raise UserError(message.format(file=tidy(str(path))))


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
