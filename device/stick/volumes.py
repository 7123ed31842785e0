"""Which sticks are in, what is on them, and writing to one."""

import errno
import glob
import os
import shutil
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from quartermaster.device import disk
from quartermaster.device.errors import UserError
from quartermaster.device.i18n import _

MOUNT_PLACES = ("/media/", "/mnt/")  # here, a folder with nothing mounted on it is the SD card
DEPTH = 3
MOST_ENTRIES = 20_000


def present(pattern: str) -> list[Path]:
    return [Path(name) for name in sorted(glob.glob(pattern)) if _is_stick(Path(name))]  # noqa: PTH207


def _is_stick(folder: Path) -> bool:
    try:
        shutil.disk_usage(folder)  # this wakes an automount, and fails if it cannot be mounted
    except OSError:
        return False
    return folder.is_dir() and (folder.is_mount() or not f"{folder}/".startswith(MOUNT_PLACES))


def files(sticks: list[Path]) -> list[Path]:
    """The shallowest first, so that a stick full of photographs hides nothing near its top."""
    entries = islice(_entries(sticks, DEPTH), MOST_ENTRIES)
    return [Path(entry) for entry in entries if entry.is_file(follow_symlinks=False)]


def _entries(folders: list[Path], depth: int) -> Iterator[os.DirEntry[str]]:
    below = []
    for folder in filter(lambda folder: os.access(folder, os.R_OK | os.X_OK), folders):
        for entry in sorted(os.scandir(folder), key=lambda entry: entry.name.casefold()):
            if not entry.name.startswith((".", "$", "~")):
                yield entry
                if entry.is_dir(follow_symlinks=False):
                    below.append(Path(entry))
    if below and depth > 1:
        yield from _entries(below, depth - 1)


def write(sticks: list[Path], stem: str, suffix: str, content: bytes) -> str:
    """Under a free name, which it gives. The roomiest volume is used: a Mac adds a tiny one."""
    stick = max(sticks, key=lambda path: (os.access(path, os.W_OK), shutil.disk_usage(path).free))
    taken = {path.stem for path in stick.iterdir() if path.suffix.lower() == suffix}
    name = disk.free_name(stem, taken) + suffix
    try:
        disk.write(stick / name, content)
    except UserError as error:
        match getattr(error.__context__, "errno", None):
            case errno.ENOSPC | errno.EDQUOT:
                raise UserError(_("The stick is full. Nothing was written.")) from None
            case errno.EROFS | errno.EACCES | errno.EPERM:
                raise UserError(_("The stick is read-only. Nothing was written.")) from None
            case int(number):
                raise OSError(number, os.strerror(number)) from None
        raise
    return name
