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
MAX_MEGABYTES = 50


class _File(Struct):
    format: Literal["quartermaster-game"]
    rows: list[tuple[str, Annotated[int, Meta(ge=1)], Raw]]


def write(path: Path, game: Iterable[Record]) -> None:
    rows = [(name, version, Raw(body)) for name, version, body in map(records.encode, game)]
    disk.require_free(path)  # before a folder is made for it
    with suppress(OSError):  # writing says why
        disk.make_folder(path.parent)
    disk.write(path, msgspec.json.encode(_File("quartermaster-game", rows)), mode=0o660)


def read(path: Path) -> list[Record]:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_MEGABYTES * 1_000_000 + 1)
        if len(content) > MAX_MEGABYTES * 1_000_000:
            message = _("{file} is larger than {limit} MB, the limit for a saved game.")
            raise UserError(message.format(file=path, limit=MAX_MEGABYTES))
        rows = msgspec.json.decode(content, type=_File).rows
        return [records.decode(name, version, bytes(body).decode()) for name, version, body in rows]
    except records.TooNew:
        raise Newer(path) from None
    except (OSError, msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        message = _("{file} is not an exported game ({cause}).")
        raise UserError(message.format(file=path, cause=error)) from None
