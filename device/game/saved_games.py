"""All the games in a data folder. Nothing here changes or removes one."""

import logging
import re
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from quartermaster.device.errors import UserError
from quartermaster.device.game.cards import Cards
from quartermaster.device.game.game import Game, started
from quartermaster.device.i18n import _
from quartermaster.device.store import portable
from quartermaster.device.store.errors import Damaged, Unreadable
from quartermaster.device.store.journal import Journal
from quartermaster.device.store.records import Enrolled, Record, Replaced, Started
from quartermaster.device.store.series import Series
from quartermaster.device.store.settings import SettingsStore
from quartermaster.rules.game import opening
from quartermaster.rules.scenario import TABLE, Scenario

log = logging.getLogger(__name__)


class Listing(Struct, frozen=True):
    number: int
    name: str = ""
    turn: int = 0
    over: bool = False
    unreadable: Unreadable | None = None


class SavedGames:
    def __init__(self, data: Path) -> None:
        self.data = data
        self.exchange = data / "exchange"
        self._games = Series(data / "games")

    def numbers(self) -> list[int]:
        """Newest first."""
        return self._games.numbers()

    def current(self) -> int | None:
        """The game that was last on the box."""
        numbers, chosen = self.numbers(), SettingsStore(self.data).now.game
        return chosen if chosen in numbers else next(iter(numbers), None)

    def journal(self, number: int | None = None) -> Journal:
        return self._games.journal(self._existing(number))

    def open(self, number: int | None = None) -> Game:
        number = self._existing(number)
        return Game(number, self.journal(number))

    def listing(self, number: int) -> Listing:
        try:
            game = self.open(number)
        except Unreadable as error:
            return Listing(number, unreadable=error)
        view = game.view(TABLE)
        return Listing(number, view.name, view.turn, view.over)

    def start(self, scenario: Scenario, source: str = "") -> int:
        first = Started(scenario, opening(scenario), source, secrets.token_bytes(32))
        return self._games.add([first, Enrolled(self._remembered_tags(scenario))])

    def find(self, scenario: Scenario, source: str) -> int | None:
        """The current or latest game from this file, or of this very scenario.

        If there is none, a game that cannot be read might be it, so that raises `Unreadable`.
        """
        current, unreadable = self.current(), []
        for number in sorted(self.numbers(), key=lambda number: number != current):
            try:
                first = started(self.journal(number))
            except Unreadable as error:
                unreadable.append(error)
                continue
            same_file = first.source == source and type(first.scenario) is type(scenario)
            if same_file or first.scenario == scenario:
                for passed_over in unreadable:
                    log.warning("%s", passed_over)
                return number
        if unreadable:
            raise unreadable[0]
        return None

    def export(self, number: int, path: Path | None = None) -> Path:
        journal = self.journal(number)
        title = "-".join(re.findall(r"\w+", started(journal).scenario.name.lower()))[:40]
        path = path or self.exchange / f"{number}-{title}{portable.SUFFIX}"
        portable.write(path, (record for _row, record in journal.read()))
        return path

    def exported(self) -> list[Path]:
        return sorted(self.exchange.glob(f"*{portable.SUFFIX}"))

    def import_(self, path: Path, twins: bool = True) -> int:
        unfit = _("{file} does not hold a whole game.").format(file=path)
        return self.adopt(portable.read(path), unfit, twins)

    def recover(self, number: int, twins: bool = True) -> int:
        """Copies what can be read of a damaged game into a new one."""
        unfit = _("Nothing can be read of game {n}.").format(n=number)
        return self.adopt(self.journal(number).salvage(), unfit, twins)

    def adopt(self, records: list[Record], unfit: str, twins: bool) -> int:
        """A second copy of a campaign is a way to try out a truce request unseen (C5)."""
        try:
            with tempfile.TemporaryDirectory() as scratch:
                first = started(Game(0, Journal.create(Path(scratch, "game"), records)).journal)
        except Damaged:
            raise UserError(unfit) from None
        if not twins and first.scenario.has_secrets:
            for number in self.numbers():
                with suppress(Unreadable):  # opened whole: a damaged one is no twin of its copy
                    if started(self.open(number).journal).secret == first.secret:
                        message = _("This campaign is on the box already, as game {n}.")
                        raise UserError(message.format(n=number))
        return self._games.add(records)

    def _existing(self, number: int | None) -> int:
        number = self.current() if number is None else number
        if number is None:
            raise UserError(_("There are no games in {folder}.").format(folder=self.data))
        if number not in self.numbers():
            message = _("There is no game {n} in {folder}.")
            raise UserError(message.format(n=number, folder=self.data))
        return number

    def _remembered_tags(self, scenario: Scenario) -> dict[str, str]:
        """Each card keeps its latest tag, and games of the same name count first."""
        known: list[tuple[bool, int, Cards]] = []
        for number in self.numbers():
            journal, cards = self._games.journal(number), Cards()
            with suppress(Unreadable):
                for _row, record in journal.read(Enrolled, Replaced):
                    cards = cards.after(record)
                known.append((started(journal).scenario.name == scenario.name, number, cards))
        merged, wanted = Cards(), scenario.cards
        for _same_name, _number, cards in sorted(known, key=lambda game: game[:2]):
            merged = merged.after(Enrolled({c: t for c, t in cards.tags.items() if c in wanted}))
        return dict(merged.tags)
