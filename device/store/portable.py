"""A game as one file, to keep or to carry to another box."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Raw, Struct

from quartermaster.device import disk
from quartermaster.device.errors import UserError
from quartermaster.device.i18n import _
from quartermaster.device.store import records
from quartermaster.device.store.errors import Newer
from quartermaster.device.store.records import Record

SUFFIX = ".qmgame"
MAX_MEGABYTES = 500  # for writing too, so that whatever is written can be read back


class _File(Struct):
    format: Literal["quartermaster-game"]
    rows: list[tuple[str, Annotated[int, Meta(ge=1)], Raw]]


def encode(game: Iterable[Record]) -> bytes:
    rows = [(name, version, Raw(body)) for name, version, body in map(records.encode, game)]
    content = msgspec.json.encode(_File("quartermaster-game", rows))
    require_size(len(content), _("The game"))
    return content


def write(path: Path, game: Iterable[Record]) -> None:
    content = encode(game)
    disk.require_free(path)  # before a folder is made for it
    with suppress(OSError):  # writing says why
        disk.make_folder(path.parent)
    disk.write(path, content, mode=0o660)


def is_game(path: Path) -> bool:
    """By its name, or if it was given another, by how it begins."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return path.suffix.lower() == SUFFIX or b'"quartermaster-game"' in file.read(64)
    return False


def read(path: Path) -> list[Record]:
    try:
        require_size(path.stat().st_size, str(path))
        with path.open("rb") as file:
            return decode(file.read(MAX_MEGABYTES * 1_000_000), path)  # a device has no size
    except OSError as error:
        raise _not_a_game(path, error) from None


def require_size(size: int, name: str) -> None:
    if size > MAX_MEGABYTES * 1_000_000:
        message = _("{file} is larger than {limit} MB, the limit for a saved game.")
        raise UserError(message.format(file=name, limit=MAX_MEGABYTES))


def decode(content: bytes, path: Path) -> list[Record]:
    try:
        rows = msgspec.json.decode(content, type=_File).rows
        return [records.decode(name, version, bytes(body).decode()) for name, version, body in rows]
    except records.TooNew:
        raise Newer(path) from None
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise _not_a_game(path, error) from None


def _not_a_game(path: Path, cause: Exception) -> UserError:
    return UserError(_("{file} is not an exported game ({cause}).").format(file=path, cause=cause))
