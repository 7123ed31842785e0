"""All the games in a data folder. Nothing here changes or deletes one."""

import logging
import os
import re
import secrets
import tempfile
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from datetime import date
from pathlib import Path

from msgspec import Struct
from msgspec.structs import asdict

from quartermaster.device.errors import UserError
from quartermaster.device.game import calendar
from quartermaster.device.game.cards import reassigned
from quartermaster.device.game.game import Game, started
from quartermaster.device.game.index import Index, Origin, Standing, digest
from quartermaster.device.game.inheritance import handed_down
from quartermaster.device.i18n import _
from quartermaster.device.store import portable
from quartermaster.device.store.errors import Damaged, Missing, Unreadable
from quartermaster.device.store.journal import Journal
from quartermaster.device.store.records import Enrolled, Record, Started
from quartermaster.device.store.series import Series
from quartermaster.device.store.settings import SettingsStore
from quartermaster.rules.game import opening
from quartermaster.rules.scenario import TABLE, Scenario

log = logging.getLogger(__name__)


LATEST = 5  # each may have to be replayed to be listed, so a list shows so many at a time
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
    def __init__(self, data: Path) -> None:
        self.data = data
        self.exchange = data / "exchange"
        self.alive: Callable[[], None] = lambda: None  # called between journals, for a watchdog
        self._games = Series(data / "games")
        self._index = Index(data)

    def numbers(self) -> list[int]:
        """Newest first."""
        return self._games.numbers()

    def archived(self) -> list[int]:
        return self._games.archived()

    def missing(self) -> dict[int, Missing]:
        """The games of which only the log of the last moves is left."""
        return {n: Missing(self._games.journal(n).path) for n in self._games.orphans()}

    def current(self) -> int | None:
        """The game that was last on the box."""
        numbers, chosen = self.numbers(), SettingsStore(self.data).now.game
        return chosen if chosen in numbers else next(iter(numbers), None)

    def journal(self, number: int | None = None) -> Journal:
        """An archived game's too: it can be read where it is."""
        self.alive()
        number = self._or_current(number)
        if os.path.lexists(file := self._games.located(number)):
            return Journal(Path(file))
        if error := self.missing().get(number):
            raise error
        message = _("There is no game {n} in {folder}.")
        raise UserError(message.format(n=number, folder=self.data))

    def open(self, number: int | None = None) -> Game:
        number = self._or_current(number)
        return Game(number, self.journal(number))

    def listing(self, number: int) -> Listing:
        return self.listed([number])[0]

    def listed(self, numbers: Iterable[int]) -> list[Listing]:
        games = [self._listing(number) for number in numbers]
        self._index.save()
        return games

    def listings(self, skip: int = 0, count: int = LATEST) -> list[Listing]:
        return self.listed(self.numbers()[skip : skip + count])

    def names(self, numbers: Iterable[int]) -> dict[int, str]:
        """Quicker than listing them. That of a game which cannot be read is empty."""
        names = dict.fromkeys(numbers, "")
        return names | {number: origin.name for number, origin in self._origins(names)}

    def start(self, scenario: Scenario, source: str = "", taken: Collection[str] = ()) -> int:
        """It inherits none of the tags that are `taken`."""
        secret = secrets.token_bytes(32)
        first = Started(scenario, opening(scenario), source, secret, calendar.today())
        tags = {} if scenario.numbers else self._remembered_tags(scenario)
        return self._games.add([first, Enrolled({c: t for c, t in tags.items() if t not in taken})])

    def find(self, scenario: Scenario, source: str) -> int | None:
        """The current or latest game from this file, or of this very scenario.

        If there is none, a game that cannot be read might be it, so that raises `Unreadable`.
        """
        current, wanted, unreadable = self.current(), digest(scenario), list[Unreadable]()
        numbers = sorted(self.numbers(), key=lambda number: number != current)
        for number, origin in self._origins(numbers, unreadable.append):
            if (origin.source, origin.kind) == (source, scenario.kind) or origin.digest == wanted:
                for passed_over in unreadable:
                    log.warning("%s", passed_over)
                return number
        if unreadable:
            raise unreadable[0]
        return None

    def archive(self, number: int) -> None:
        """Takes a finished game out of the lists."""
        journal = self.journal(number)
        if number in self.archived():
            raise UserError(_("Game {n} is archived already.").format(n=number))
        if not self.open(number).view(TABLE).over:
            raise UserError(_("Game {n} is not over. End it first.").format(n=number))
        if number == self.current():
            message = _("Game {n} is on the box. Start or resume another first.")
            raise UserError(message.format(n=number))
        journal.move(self._games.journal(number, archived=True).path)

    def bring_back(self, number: int) -> None:
        journal, place = self.journal(number), self._games.journal(number).path
        if journal.path == place:
            raise UserError(_("Game {n} is not archived.").format(n=number))
        journal.move(place)

    def export(self, number: int, path: Path | None = None) -> Path:
        journal = self.journal(number)
        title = "-".join(re.findall(r"\w+", started(journal).scenario.name.lower()))[:40]
        path = path or self.exchange / f"{number}-{title}{portable.SUFFIX}"
        portable.write(path, (record for _row, record in journal.read()))
        return path

    def exported(self) -> list[Path]:
        return sorted(filter(portable.is_game, self.exchange.glob("[!.]*")))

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
            for number, origin in self._origins([*self.numbers(), *self.archived()]):
                if origin.kind == first.scenario.kind and self._is_twin(number, first):
                    message = _("This campaign is on the box already, as game {n}.")
                    raise UserError(message.format(n=number))
        return self._games.add(records)

    def _is_twin(self, number: int, first: Started) -> bool:
        try:  # opened whole: a damaged one is no twin of its copy
            return started(self.journal(number)).secret == first.secret and bool(self.open(number))
        except Unreadable:
            return False

    def _or_current(self, number: int | None) -> int:
        number = self.current() if number is None else number
        if number is None:
            raise UserError(_("There are no games in {folder}.").format(folder=self.data))
        return number

    def _origins(
        self, numbers: Iterable[int], unreadable: Callable[[Unreadable], None] = lambda error: None
    ) -> Iterator[tuple[int, Origin]]:
        archived = set(self.archived())  # for hundreds of games, quicker than locating each
        try:
            for number in numbers:
                file = self._games.file(number, number in archived)
                try:
                    yield number, self._index.origin(number, file, self._started)
                except Unreadable as error:
                    unreadable(error)
        finally:
            self._index.save()

    def _listing(self, number: int) -> Listing:
        file = self._games.located(number)
        try:
            name = self._index.origin(number, file, self._started).name
            standing = self._index.standing(number, file, self._standing)
        except Unreadable as error:
            return Listing(number, unreadable=error)
        return Listing(number, name, **asdict(standing))

    def _standing(self, number: int) -> Standing:
        game = self.open(number)
        view = game.view(TABLE)
        return Standing(view.turn, game.scenario.last_turn, view.over, game.played)

    def _started(self, number: int) -> Started:
        return started(self.journal(number))

    def _remembered_tags(self, scenario: Scenario) -> dict[str, str]:
        """Each card keeps its latest tag, and games of the same name count first."""
        namesakes, others, tags = list[int](), list[int](), dict[str, str]()
        for number, origin in self._origins(sorted(self.numbers() + self.archived())):
            if origin.kind == scenario.kind and not origin.numbered:
                (namesakes if origin.name == scenario.name else others).append(number)
        for number in others[-HEIRS:] + namesakes[-HEIRS:]:
            with suppress(Unreadable):
                tags = reassigned(tags, handed_down(self.journal(number), scenario))
        return tags
