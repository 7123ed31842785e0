"""A system's files: this machine's, or those of a card that is mounted in a folder."""

import errno
import os
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from quartermaster.device import disk

MOST_LINKS = 40  # as in the kernel


@dataclass(frozen=True)
class Root:
    """Paths are those that the system itself would use. None leads outside `folder`."""

    folder: Path = Path("/")

    def locate(self, path: str) -> Path:
        """Follow links as they would be followed after a chroot."""
        place, ahead, links = self.folder, list(PurePosixPath("/", path).parts), 0
        while ahead:
            name = ahead.pop(0)
            if name.startswith("/"):
                place = self.folder
            elif name == "..":
                place = place if place == self.folder else place.parent
            elif os.path.islink(place / name):  # noqa: PTH114 (Path's raises where it may not look)
                if (links := links + 1) > MOST_LINKS:
                    raise OSError(errno.ELOOP, os.strerror(errno.ELOOP), path)
                ahead[:0] = (place / name).readlink().parts
            else:
                place /= name
        return place

    def entry(self, path: str) -> Path:
        """Like `locate`, but a link at the end is itself what is meant."""
        parent, _slash, name = path.rpartition("/")
        return self.locate(parent) / name

    def has(self, path: str) -> bool:
        return os.path.lexists(self.entry(path))

    def read(self, path: str) -> str | None:
        """Line ends and bytes that are not UTF-8 survive being written back."""
        try:
            return self.locate(path).read_bytes().decode(errors="surrogateescape")
        except (FileNotFoundError, NotADirectoryError):
            return None

    def write(self, path: str, text: str, follow: bool = False) -> None:
        """Whole or not at all: half a boot file is a Pi that does not start.

        A link is replaced, unless `follow`: that of a masked unit leads to /dev/null.
        """
        target = self.locate(path) if follow else self.entry(path)
        _make_folder(target.parent)
        handle, name = tempfile.mkstemp(dir=target.parent, prefix=".quartermaster-")
        draft = Path(name)
        try:
            with os.fdopen(handle, "wb") as file:
                file.write(text.encode(errors="surrogateescape"))
                file.flush()
                _give_mode(draft, like=target)
                os.fsync(handle)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
        disk.sync(target.parent)

    def link(self, path: str, target: str) -> None:
        entry = self.entry(path)
        _make_folder(entry.parent)
        entry.unlink(missing_ok=True)
        entry.symlink_to(target)

    def remove(self, path: str) -> None:
        self.entry(path).unlink(missing_ok=True)


def _make_folder(folder: Path) -> None:
    """Readable by the service's user, whatever the umask."""
    if not folder.is_dir():
        _make_folder(folder.parent)
        folder.mkdir()
        folder.chmod(0o755)


def _give_mode(draft: Path, like: Path) -> None:
    with suppress(PermissionError):  # the boot partition is FAT, which has no modes
        draft.chmod(like.stat().st_mode if like.exists() and not like.is_symlink() else 0o644)
