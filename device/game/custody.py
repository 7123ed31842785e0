"""C5 for games that leave the box or come to it: a journal holds every secret, and every link."""

import secrets
from collections import defaultdict
from collections.abc import Collection, Iterator
from contextlib import suppress

from msgspec.structs import replace

from quartermaster.device.errors import UserError
from quartermaster.device.game.game import Game, started
from quartermaster.device.game.saved_games import SavedGames
from quartermaster.device.game.stick_jobs import Guarded
from quartermaster.device.i18n import _
from quartermaster.device.store.errors import Unreadable
from quartermaster.device.store.records import Enrolled, Record, Replaced, Sealed, Settings, Started
from quartermaster.rules.scenario import GM, TABLE, Scenario
from quartermaster.rules.views import CampaignView


def keeps_secrets(game: Game) -> bool:
    view = game.view(TABLE)
    return isinstance(view, CampaignView) and not view.over


class Departures:
    """Lets games go, but a running campaign only if its number is among those `agreed`."""

    def __init__(self, saved: SavedGames, agreed: Collection[int]) -> None:
        self._saved = saved
        self._free: set[int] = set(agreed)
        self._withheld_tags: set[str] = set()
        self.guarded: list[Guarded] = []
        for game in self._campaigns():
            if not keeps_secrets(game):
                self._free.add(game.number)
            elif game.number not in agreed and any(game.journal.read(Sealed)):
                self._withheld_tags.update(game.cards.tags.values())
                self.guarded.append(_guarded(game, game.number == saved.current()))

    def records(self, number: int) -> list[Record]:
        records = _records(self._saved, number)
        if _not_begun(records):
            records = _with_new_secret(records)
        elif _first(records).scenario.has_secrets and number not in self._free:
            raise UserError(_("Its secrets stay on the box, for want of consent."))
        return [self.without_withheld_tags(record) for record in records]

    def without_withheld_tags(self, record: Record) -> Record:
        """The same cards serve in other games, and a tag's id is enough to copy it."""

        def others(tags: dict[str, str]) -> dict[str, str]:
            return {card: tag for card, tag in tags.items() if tag not in self._withheld_tags}

        match record:
            case Enrolled(tags):
                return Enrolled(others(tags))
            case Settings(deck=deck):
                return replace(record, deck=others(deck))
            case Replaced(tag=tag) if tag in self._withheld_tags:
                return replace(record, tag="")
        return record

    def _campaigns(self) -> Iterator[Game]:
        for number in self._saved.numbers() + self._saved.archived():
            with suppress(Unreadable):
                if started(self._saved.journal(number)).scenario.has_secrets:
                    yield self._saved.open(number)


class Arrivals:
    """Adds games that are not here yet. It changes none, and makes no twin of a campaign."""

    def __init__(self, saved: SavedGames) -> None:
        self._saved = saved
        self._by_secret: dict[bytes, list[int]] = defaultdict(list)
        self._campaigns: dict[int, Scenario] = {}
        self.added: list[int] = []
        for number in saved.numbers() + saved.archived():
            with suppress(Unreadable):
                self._note(number, started(saved.journal(number)))

    def take(self, records: list[Record], file: str) -> int:
        """The game's number here."""
        unfit = _("{file} does not hold a whole game.").format(file=file)
        if not records or not isinstance(first := records[0], Started):
            raise UserError(unfit)
        twins = self._by_secret[first.secret]
        if _not_begun(records):
            twins = [n for n, scenario in self._campaigns.items() if scenario == first.scenario]
            records = _with_new_secret(records)
        for number in twins:
            with suppress(Unreadable):
                if _records(self._saved, number)[1 : len(records)] == records[1:]:
                    return number
        self.added.append(self._saved.adopt(records, unfit, twins=not twins))
        self._note(self.added[-1], _first(records))
        return self.added[-1]

    def _note(self, number: int, first: Started) -> None:
        self._by_secret[first.secret].append(number)
        if first.scenario.has_secrets:
            self._campaigns[number] = first.scenario


def _guarded(game: Game, on_the_box: bool) -> Guarded:
    seats = [GM] if GM in game.seats else game.seats
    tags = {seat: game.cards.tags.get(seat) for seat in seats}
    names = {side.id: side.name for side in game.scenario.sides}
    return Guarded(game.number, game.scenario.name, tags, names, on_the_box)


def _records(saved: SavedGames, number: int) -> list[Record]:
    journal = saved.journal(number)
    started(journal)
    return [record for _row, record in journal.read()]


def _first(records: list[Record]) -> Started:
    assert isinstance(records[0], Started)
    return records[0]


def _not_begun(records: list[Record]) -> bool:
    """A campaign with no secrets yet, but whose links would open those to come."""
    return _first(records).scenario.has_secrets and not any(isinstance(r, Sealed) for r in records)


def _with_new_secret(records: list[Record]) -> list[Record]:
    return [replace(_first(records), secret=secrets.token_bytes(32)), *records[1:]]
