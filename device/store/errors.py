"""How a disk or a journal fails."""

from pathlib import Path

from quartermaster.device.errors import UserError
from quartermaster.device.i18n import _


class NotSaved(UserError):
    def __init__(self, cause: Exception) -> None:
        message = _("Not saved, so not done: the disk is full or read-only ({cause}).")
        super().__init__(message.format(cause=getattr(cause, "strerror", None) or cause))


class Unreadable(UserError):
    """The journal is left exactly as it was found."""


class Newer(Unreadable):
    def __init__(self, path: Path) -> None:
        message = _("{file} was saved by a newer Quartermaster. Upgrade to open it.")
        super().__init__(message.format(file=path))


class Damaged(Unreadable):
    def __init__(self, path: Path, cause: object) -> None:
        message = _("{file} is damaged ({cause}). It has been left as it is.")
        super().__init__(message.format(file=path, cause=cause))
        self.path = path


class Missing(Unreadable):
    def __init__(self, path: Path) -> None:
        message = _("{file} is missing. Its last moves are in {file}-wal: put it back beside that.")
        super().__init__(message.format(file=path))
