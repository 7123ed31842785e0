"""All the games in a data folder. Nothing here changes or deletes one."""

import logging
import re
import secrets
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from datetime import date
from pathlib import Path

from msgspec import Struct

from quartermaster.device.errors import UserError
from quartermaster.device.game import calendar, deck
from quartermaster.device.game.campaign import open_game
from quartermaster.device.game.cards import reassigned
from quartermaster.device.game.game import Game, started
from quartermaster.device.game.inheritance import handed_down
from quartermaster.device.i18n import _
from quartermaster.device.store import portable
from quartermaster.device.store.errors import Damaged, Missing, Unreadable
from quartermaster.device.store.journal import Journal, UnsavedJournal
from quartermaster.device.store.records import Enrolled, Record, Started
from quartermaster.device.store.series import Series
from quartermaster.device.store.settings import SettingsStore
from quartermaster.rules.game import opening
from quartermaster.rules.scenario import TABLE, Scenario

log = logging.getLogger(__name__)


LATEST = 5  # each is replayed to be listed, so a list shows so many at a time
HEIRS = 3  # the games of the same name that a new one takes cards from, and as many others


class Listing(Struct, frozen=True):
    number: int
    name: str = ""
    turn: int = 0
    over: bool = False
    unreadable: Unreadable | None = None
    played: date | None = None  # when last, if the box then knew the date
    last_turn: int | None = None


class SavedGames:
    """`alive` is called between journals, for a watchdog."""

    def __init__(self, data: Path, alive: Callable[[], None] = lambda: None) -> None:
        self.data = data
        self.exchange = data / "exchange"
        self._alive = alive
        self._games = Series(data / "games")

    def numbers(self) -> list[int]:
        """Newest first."""
        return self._games.numbers()

    def archived(self) -> list[int]:
        return self._games.archived()

    def all_numbers(self) -> list[int]:
        """The archived too, oldest first."""
        return sorted(self.numbers() + self.archived())

    def set_aside(self) -> Collection[int]:
        return SettingsStore(self.data).now.set_aside

    def missing(self) -> dict[int, Missing]:
        """The games of which only the log of the last moves is left."""
        return {n: Missing(self._games.journal(n).path) for n in self._games.orphans()}

    def current(self) -> int | None:
        """The game that was last on the box."""
        numbers, chosen = self.numbers(), SettingsStore(self.data).now.game
        return chosen if chosen in numbers else next(iter(numbers), None)

    def journal(self, number: int | None = None) -> Journal:
        """An archived game's too: it can be read where it is."""
        self._alive()
        number = self._or_current(number)
        if journal := self._games.located(number):
            return journal
        if error := self.missing().get(number):
            raise error
        message = _("There is no game {n} in {folder}.")
        raise UserError(message.format(n=number, folder=self.data))

    def open(self, number: int | None = None) -> Game:
        number = self._or_current(number)
        return open_game(number, self.journal(number))

    def salvaged(self, number: int) -> Game:
        """As much as can be read of a damaged game, only to be looked at."""
        journal = self.journal(number)
        return open_game(number, UnsavedJournal(journal.path, journal.salvage()))

    def records(self, number: int) -> list[Record]:
        journal = self.journal(number)
        started(journal)
        return [record for _row, record in journal.read()]

    def beginnings(self, numbers: Iterable[int]) -> Iterator[tuple[int, Started]]:
        """The first row of each that has a readable one."""
        for number in numbers:
            with suppress(Unreadable):
                yield number, started(self.journal(number))

    def listing(self, number: int) -> Listing:
        try:
            game = self.open(number)
        except Unreadable as error:
            return Listing(number, unreadable=error)
        scenario, turn = game.scenario, game.view(TABLE).turn
        return Listing(
            number, scenario.name, turn, game.over, None, game.played, scenario.last_turn
        )

    def listed(self, numbers: Iterable[int]) -> list[Listing]:
        return [self.listing(number) for number in numbers]

    def listings(self, skip: int = 0, count: int = LATEST) -> list[Listing]:
        return self.listed(self.numbers()[skip : skip + count])

    def names(self, numbers: Iterable[int]) -> dict[int, str]:
        """Quicker than listing them. That of a game which cannot be read is empty."""
        names = dict.fromkeys(numbers, "")
        return names | {number: first.scenario.name for number, first in self.beginnings(names)}

    def start(
        self,
        scenario: Scenario,
        source: str = "",
        taken: Collection[str] = (),
        no_cards: bool = False,
    ) -> int:
        """It inherits none of the tags that are `taken`."""
        secret = secrets.token_bytes(32)
        first = Started(scenario, opening(scenario), source, secret, calendar.today(), no_cards)
        tags = {} if scenario.numbers or no_cards else self._remembered_tags(scenario)
        return self._games.add([first, Enrolled({c: t for c, t in tags.items() if t not in taken})])

    def find(self, scenario: Scenario, source: str) -> int | None:
        """The current or latest game from this file, or of this very scenario.

        If there is none, a game that cannot be read might be it, so that raises `Unreadable`.
        """
        current, unreadable = self.current(), list[Unreadable]()
        for number in sorted(self.numbers(), key=lambda number: number != current):
            try:
                first = started(self.journal(number))
            except Unreadable as error:
                unreadable.append(error)
                continue
            same_file = first.source == source and type(first.scenario) is type(scenario)
            if same_file or deck.unnumbered(first.scenario) == scenario:
                for passed_over in unreadable:
                    log.warning("%s", passed_over)
                return number
        if unreadable:
            raise unreadable[0]
        return None

    def archive(self, number: int) -> None:
        """Takes a finished game out of the lists."""
        if number in self.archived():
            raise UserError(_("Game {n} is archived already.").format(n=number))
        if not self.open(number).over:
            raise UserError(_("Game {n} is not over. End it first.").format(n=number))
        if number == self.current():
            message = _("Game {n} is on the box. Start or resume another first.")
            raise UserError(message.format(n=number))
        self.put_away(number)

    def put_away(self, number: int) -> None:
        self.journal(number).move(self._games.journal(number, archived=True).path)

    def bring_back(self, number: int) -> None:
        journal, place = self.journal(number), self._games.journal(number).path
        if journal.path == place:
            raise UserError(_("Game {n} is not archived.").format(n=number))
        journal.move(place)

    def file_stem(self, number: int) -> str:
        name = started(self.journal(number)).scenario.name
        return f"{number}-" + "-".join(re.findall(r"\w+", name.lower()))[:40]

    def export(self, number: int, path: Path | None = None) -> Path:
        path = path or self.exchange / f"{self.file_stem(number)}{portable.SUFFIX}"
        portable.write(path, self.records(number))
        return path

    def exported(self) -> list[Path]:
        return sorted(filter(portable.is_game, self.exchange.glob("[!.]*")))

    def import_(self, path: Path) -> int:
        unfit = _("{file} does not hold a whole game.").format(file=path)
        return self.adopt(portable.read(path), unfit)

    def recover(self, number: int) -> int:
        """Copies what can be read of a damaged game into a new one."""
        return self.adopt(self.readable_part(number), _nothing_readable(number))

    def readable_part(self, number: int) -> list[Record]:
        if records := self.journal(number).salvage():
            return records
        raise UserError(_nothing_readable(number))

    def adopt(self, records: list[Record], unfit: str) -> int:
        """Adds them as a new game, once they have been seen to replay."""
        try:
            open_game(0, UnsavedJournal(self.data, records))
        except Damaged:
            raise UserError(unfit) from None
        return self._games.add(records)

    def _or_current(self, number: int | None) -> int:
        number = self.current() if number is None else number
        if number is None:
            raise UserError(_("There are no games in {folder}.").format(folder=self.data))
        return number

    def _remembered_tags(self, scenario: Scenario) -> dict[str, str]:
        """Each card keeps its latest tag, and games of the same name count first."""
        namesakes, others, tags = list[int](), list[int](), dict[str, str]()
        for number, first in self.beginnings(reversed(self.all_numbers())):
            earlier = first.scenario
            if type(earlier) is type(scenario) and not (earlier.numbers or first.no_cards):
                (namesakes if earlier.name == scenario.name else others).append(number)
            if len(namesakes) >= HEIRS and len(others) >= HEIRS:
                break
        for number in reversed(namesakes[:HEIRS] + others[:HEIRS]):
            with suppress(Unreadable):
                tags = reassigned(tags, handed_down(self.journal(number), scenario))
        return tags


def _nothing_readable(number: int) -> str:
    return _("Nothing can be read of game {n}.").format(n=number)
