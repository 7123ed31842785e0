"""In a child: the box's scenario files, as the set-up pages list, show, change and remove them."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from quartermaster.device import disk
from quartermaster.device.errors import UserError
from quartermaster.device.files import scenarios, text
from quartermaster.device.game.custody import Custody
from quartermaster.device.game.saved_games import LATEST, SavedGames
from quartermaster.device.html import Html
from quartermaster.device.i18n import _
from quartermaster.device.web.pages import scenario as page
from quartermaster.device.web.pages import setup
from quartermaster.rules.scenario import Scenario


class Shelf(NamedTuple):
    """The data folder, as the GM of game `own` may use it (C5)."""

    data: Path
    own: int

    @property
    def saved(self) -> SavedGames:
        return SavedGames(self.data)

    @property
    def custody(self) -> Custody:
        return Custody(self.saved, [self.own])

    def load(self, file: Path) -> Scenario:
        self.custody.require_file(file)
        return scenarios.read_file(file).scenario


def choices(shelf: Shelf, files: list[Path], skip: int) -> Html:
    """`skip` is how many of the newest games to pass over."""
    saved = shelf.saved
    older = skip + LATEST if len(saved.numbers()) > skip + LATEST else None
    return setup.choices(_readable(files), saved.listings(skip), saved.current(), older)


def preview(shelf: Shelf, file: Path, table: page.Table) -> Html:
    shelf.custody.require_file(file)
    try:
        reading = scenarios.read_file(file)
    except UserError as error:
        return page.unreadable(file.stem, str(error), _among_scenarios(file))
    built_in = scenarios.is_built_in(file)
    return page.preview(file.stem, reading.scenario, reading.notices, built_in, table)


def download(shelf: Shelf, file: Path) -> bytes:
    shelf.custody.require_file(file)
    _require_scenario(file)
    return text.read(file, scenarios.MAX_BYTES)


def delete(shelf: Shelf, file: Path) -> None:
    """A game holds its own copy of its scenario."""
    if scenarios.is_built_in(file):
        raise UserError(_("A built-in scenario cannot be deleted."))
    shelf.custody.require_file(file)
    _require_scenario(file)
    file.unlink()
    disk.sync(file.parent)


# The editor is slow to import, and the daemon never needs it.


def edit(shelf: Shelf, file: Path | None, copy: bool, kind: str) -> Html:
    """With no file, it begins from nothing."""
    from quartermaster.device.web.editor import editing

    if file:
        shelf.custody.require_file(file)
    return editing.page(file, copy, kind)


def save(shelf: Shelf, file: Path | None, body: bytes) -> bytes:
    from quartermaster.device.web.editor import editing

    custody = shelf.custody  # each one opens every campaign afresh
    if file:
        custody.require_file(file)
    return msgspec.json.encode({"ok": True, **editing.save(body, shelf.data, file, custody)})


def upload(shelf: Shelf, body: bytes) -> bytes:
    from quartermaster.device.web.editor import editing

    return msgspec.json.encode({"ok": True, **editing.upload(body, shelf.data, shelf.custody)})


def _readable(files: Iterable[Path]) -> dict[str, Scenario | None]:
    found: dict[str, Scenario | None] = {}
    for file in files:
        if file.stem not in found:
            found[file.stem] = None
            with suppress(UserError):
                found[file.stem] = scenarios.read_file(file).scenario
    return found


def _among_scenarios(file: Path) -> bool:
    return file.parent.name == "scenarios"


def _require_scenario(file: Path) -> None:
    """The data folder itself may hold other TOML, such as a config."""
    if not _among_scenarios(file):
        scenarios.read_file(file)
