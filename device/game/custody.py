"""C5: who may see, copy, start or take out what, on the OLED, the page and the stick alike.

A running campaign's journal holds every secret and every link, and its scenario holds each
side's opening figures. The command line has the GM's rights, and so does not ask here.
"""

from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from quartermaster.device.errors import UserError
from quartermaster.device.files import scenarios
from quartermaster.device.game import copies, links
from quartermaster.device.game.game import Game, started
from quartermaster.device.game.saved_games import SavedGames
from quartermaster.device.i18n import _
from quartermaster.device.store.errors import Unreadable
from quartermaster.device.store.records import Enrolled, Record, Replaced, Sealed, Settings
from quartermaster.rules.campaign import rights
from quartermaster.rules.scenario import GM, TABLE, CampaignScenario, Scenario
from quartermaster.rules.views import CampaignView, View


class Guarded(Struct, frozen=True):
    """A running campaign, and the seats that must all agree: the GM, or else every general."""

    number: int
    name: str
    tags: dict[str, str | None]  # by seat
    names: dict[str, str]


class ConsentNeeded(UserError):
    """Nothing has been done."""

    def __init__(self, campaign: Guarded) -> None:
        why = _("{name} is a running campaign. That needs its GM, or without one every general.")
        super().__init__(why.format(name=campaign.name))
        self.campaigns = [campaign]


class _Running(NamedTuple):
    game: Game  # the copy that is played
    family: list[int]


class Custody:
    """What may be done with the consent of the campaigns whose numbers are `agreed`."""

    def __init__(self, saved: SavedGames, agreed: Collection[int] = ()) -> None:
        self._saved = saved
        self._agreed = set(agreed)

    @property
    def guarded(self) -> list[Guarded]:
        return [_guarded(each.game) for each in self._running]

    # Scenario files.

    def require_file(self, file: Path) -> None:
        """To open, change, copy, print or start it."""
        if scenarios.is_built_in(file):
            return
        try:
            running = self._playing(scenarios.read_file(file).scenario, str(file))
        except UserError:
            running = [
                each
                for each in self._running
                if each.game.began.source == str(file) and not self._is_own(str(file), each)
            ]
        _refuse(running)

    def require_new(self, scenario: Scenario, file: Path | None = None) -> None:
        """To keep it as a file, which its author could then neither open nor delete."""
        running = self._playing(scenario, str(file) if file else None)
        if any(each.game.scenario.name == scenario.name for each in running):
            taken = _("A running campaign is called {name}. Give yours another name.")
            raise UserError(taken.format(name=scenario.name))
        _refuse(running)

    def scenario(self, file: Path) -> Scenario:
        """For a preview, which shows no secret. What is wrong with a file could quote one."""
        try:
            return scenarios.read_file(file).scenario
        except UserError:
            self.require_file(file)
            raise

    # Games.

    def require_game(self, number: int) -> None:
        """To take it out. Another game of the same scenario tells the opening figures too."""
        _refuse([each for each in self._running if number in each.family])
        first = started(self._saved.journal(number))
        _refuse(self._playing(first.scenario, first.source))

    def require_resuming(self, number: int) -> None:
        """T5: to go back to another copy is a way to try out a truce request unseen."""
        journal = self._saved.journal(number)
        first = started(journal)
        if not isinstance(first.scenario, CampaignScenario):
            return
        _refuse([r for r in self._running if number in r.family and number != r.game.number])
        if not any(journal.read(Sealed)):  # so it is as good as a fresh start
            _refuse(self._playing(first.scenario, first.source))

    def take(self, records: list[Record], file: str) -> int:
        """Adds one game, to be played. Whether it is an earlier copy or the same is a secret."""
        arrivals = copies.Arrivals(self._saved)
        held = arrivals.holding(records)
        _refuse([each for each in self._running if held in each.family])
        return arrivals.take(records, file, earlier_too=True)

    def records(self, number: int, damaged: bool = False) -> list[Record]:
        """A game, as it may leave the box; of a `damaged` one, what can be read."""
        self.require_game(number)
        read = self._saved.readable_part if damaged else self._saved.records
        records = copies.without_links_to_come(read(number))
        return [self.without_guarded_tags(record) for record in records]

    def without_guarded_tags(self, record: Record) -> Record:
        """The same cards serve in other games, and a tag's id is enough to copy it."""

        def others(tags: dict[str, str]) -> dict[str, str]:
            return {card: tag for card, tag in tags.items() if tag not in self._guarded_tags}

        match record:
            case Enrolled(tags):
                return Enrolled(others(tags))
            case Settings(deck=deck):
                return replace(record, deck=others(deck))
            case Replaced(tag=tag) if tag in self._guarded_tags:
                return replace(record, tag="")
        return record

    def widest_viewer(self, number: int) -> str:
        """Whose report of a saved game may be had."""
        try:
            self.require_game(number)
        except ConsentNeeded:
            return TABLE
        return GM

    def _playing(self, scenario: Scenario, source: str | None) -> list[_Running]:
        """The campaigns whose secret this scenario is."""
        if not isinstance(scenario, CampaignScenario):
            return []
        return [
            each
            for each in self._running
            if _alike(scenario, each.game.began.scenario)
            and each.game.began.source not in scenarios.built_in()
            and not self._is_own(source, each, scenario)
        ]

    def _is_own(
        self, source: str | None, other: _Running, scenario: Scenario | None = None
    ) -> bool:
        """A game that has agreed was started from this file, which can tell it nothing new:
        it was started after the other campaign, or the file is still as it was.
        """
        return any(
            first.source == source and (number > other.game.number or first.scenario == scenario)
            for number, first in self._saved.beginnings(self._agreed)
        )

    @cached_property
    def _running(self) -> list[_Running]:
        """Those that have begun, are not over, and have not agreed."""
        return [
            _Running(game, family)
            for game, family in self._campaigns()
            if not game.over and any(game.journal.read(Sealed))
        ]

    def _campaigns(self) -> Iterator[_Running]:
        for family in copies.families(self._saved):
            scenario = started(self._saved.journal(family[0])).scenario
            if isinstance(scenario, CampaignScenario) and self._agreed.isdisjoint(family):
                number = copies.played(self._saved, family)
                try:
                    yield _Running(self._saved.open(number), family)
                except Unreadable:
                    with suppress(Unreadable):  # a damaged one can be recovered, so it still counts
                        yield _Running(self._saved.salvaged(number), family)

    @cached_property
    def _guarded_tags(self) -> set[str]:
        return {tag for each in self._running for tag in each.game.seat_tags}


def seats_of(game: Game, viewer: str) -> list[str]:
    """Whose links and reports this viewer of a whole game may have, besides the table's."""
    if viewer == TABLE:
        return []
    return game.seats if viewer == GM else [viewer]


def seats_at_the_box(game: Game, viewer: str) -> list[str]:
    """Anyone at the box plays a campaign's battle as its GM, but is only the campaign's table."""
    return seats_of(game.whole, viewer if game is game.whole else game.whole.holder)


def hands_over_link(game: Game, token: str) -> bool:
    """Whether a phone that resumes this game is given its GM's link, having shown `token`."""
    return GM in game.seats and (game.holder == GM or links.same(token, game.token(GM)))


def consenters(scenario: Scenario, view: View, seat: str) -> list[tuple[str, ...]]:
    """The groups of which one must agree before a seat's card is replaced."""
    assert isinstance(scenario, CampaignScenario) and isinstance(view, CampaignView)
    return rights.consenters(scenario, seat, view.conceded)


def _refuse(running: list[_Running]) -> None:
    if running:
        raise ConsentNeeded(_guarded(running[0].game))


def _guarded(game: Game) -> Guarded:
    generals, *_others = consenters(game.scenario, game.view(TABLE), GM)  # but for any who conceded
    seats = (GM,) if GM in game.seats else generals
    tags = {seat: game.cards.tags.get(seat) for seat in seats}
    names = {side.id: side.name for side in game.scenario.sides}
    return Guarded(game.number, game.scenario.name, tags, names)


def _alike(scenario: CampaignScenario, other: Scenario) -> bool:
    """One that has been edited keeps its name, and a copy under another name most of its units."""
    if not isinstance(other, CampaignScenario):
        return False
    ours, theirs = ({(unit.side, unit.id) for unit in each.units} for each in (scenario, other))
    return scenario.name == other.name or 2 * len(ours & theirs) > len(theirs)
