"""The box's scenario files, as the set-up pages list, show, change and remove them."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from logging.handlers import BufferingHandler
from pathlib import Path

from quartermaster.device import disk
from quartermaster.device.errors import UserError
from quartermaster.device.files import document, scenarios, text
from quartermaster.device.game.custody import Departures
from quartermaster.device.game.deck import Deck
from quartermaster.device.game.saved_games import SavedGames
from quartermaster.device.html import Html
from quartermaster.device.i18n import _
from quartermaster.device.web.pages import scenario as page
from quartermaster.rules.scenario import Scenario

# What was guessed in reading a file belongs on its page, not in the box's log.
_remarks = BufferingHandler(capacity=10_000)
logging.getLogger(document.__name__).addHandler(_remarks)


def readable(files: Iterable[Path]) -> dict[str, Scenario | None]:
    found: dict[str, Scenario | None] = {}
    for file in files:
        if file.stem not in found:
            found[file.stem] = None
            with suppress(UserError):
                found[file.stem] = scenarios.load(file)
    return found


def preview(file: Path, deck: Deck | None) -> Html:
    try:
        scenario = scenarios.load(file)
    except UserError as error:
        return page.unreadable(file.stem, str(error), _among_scenarios(file))
    remarks = [record.getMessage() for record in _remarks.buffer]
    return page.preview(file.stem, scenario, remarks, is_built_in(file), deck)


def download(file: Path, saved: SavedGames, own: list[int]) -> bytes:
    """C5: a running campaign's file tells each side's production and units."""
    _require_scenario(file)
    scenario = readable([file])[file.stem]
    if scenario and scenario.has_secrets and not is_built_in(file):
        running = {campaign.name for campaign in Departures(saved, own).guarded}
        if scenario.name in running:
            raise UserError(_("Its secrets stay on the box, for want of consent."))
    return text.read(file, document.MAX_BYTES)


def delete(file: Path) -> None:
    """A game holds its own copy of its scenario."""
    if is_built_in(file):
        raise UserError(_("A built-in scenario cannot be deleted."))
    _require_scenario(file)
    file.unlink()
    disk.sync(file.parent)


def is_built_in(file: Path) -> bool:
    return file.parent == scenarios.BUILT_IN


def _among_scenarios(file: Path) -> bool:
    return file.parent.name == "scenarios"


def _require_scenario(file: Path) -> None:
    """The data folder itself may hold other TOML, such as a config."""
    if not _among_scenarios(file):
        scenarios.load(file)
