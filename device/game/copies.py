"""Several copies of one game, as backups and exports make them, and which of them is played.

Copies share their secret. The oldest is played until one arrives that has gone further: it has
all the other's actions, and more. Resuming a copy sets the others aside.
"""

import secrets
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from quartermaster.device.errors import UserError
from quartermaster.device.game.game import Game, started
from quartermaster.device.game.saved_games import SavedGames
from quartermaster.device.i18n import _
from quartermaster.device.store.errors import Unreadable
from quartermaster.device.store.records import Acted, Record, Replaced, Sealed, Started, Undone

Moves = list[tuple[str | None, object]]


def families(saved: SavedGames) -> list[list[int]]:
    """The numbers of each game's copies, oldest first."""
    by_secret = defaultdict(list)
    for number, first in saved.beginnings(saved.all_numbers()):
        by_secret[first.secret].append(number)
    return list(by_secret.values())


def family_of(saved: SavedGames, number: int) -> list[int]:
    return next((family for family in families(saved) if number in family), [number])


def played(saved: SavedGames, family: Sequence[int]) -> int:
    """The first, if none of them can be read."""
    if len(family) == 1:
        return family[0]
    set_aside = saved.set_aside()
    for number in sorted(family, key=lambda number: number in set_aside):
        with suppress(Unreadable):
            return furthest(saved, number, saved.open(number).began, family)
    return family[0]


def furthest(saved: SavedGames, game: int, began: Started, numbers: Iterable[int]) -> int:
    """This game's number, or that of a later arrival among `numbers` which has gone on from it."""
    best, set_aside = game, saved.set_aside()
    later = sorted(number for number in numbers if number > best and number not in set_aside)
    for number, first in saved.beginnings(later):
        with suppress(Unreadable):
            if first.secret == began.secret and _is_further(saved, number, best):
                best = saved.open(number).number
    return best


def on_the_box(saved: SavedGames) -> int | None:
    """The game that the box will play: its last one, or a further copy that has come since."""
    current = saved.current()
    with suppress(Unreadable):
        return current and furthest(
            saved, current, started(saved.journal(current)), saved.numbers()
        )
    return current


def keep_locks(saved: SavedGames, game: Game, family: Sequence[int]) -> None:
    """A card that was replaced in any copy, or a link revoked, stays dead in this one."""
    for number in family:
        with suppress(Unreadable):
            other = saved.open(number)
            own = {(row.seat, row.tag) for row in _replacements(game)}
            for row in _replacements(other):
                if row.tag and (row.seat, row.tag) not in own:
                    game.enrol(row.seat, row.tag, agreed=True)
            for seat, times in other.cards.revoked.items():
                while game.cards.revoked.get(seat, 0) < times:
                    game.revoke(seat)


def standing(saved: SavedGames, numbers: Iterable[int]) -> list[str]:
    """What to say of those among these games that have copies."""
    wanted, lines = set(numbers), []
    for family in families(saved):
        if wanted.intersection(family):
            chosen = played(saved, family)
            for other in family:
                with suppress(Unreadable):
                    if other != chosen and wanted.intersection((other, chosen)):
                        lines.append(_compared(saved, chosen, other))
    return lines


class Arrivals:
    """Adds the games that hold something new, and changes none that is here."""

    def __init__(self, saved: SavedGames) -> None:
        self._saved = saved
        self._here = list(saved.beginnings(saved.all_numbers()))
        self.added: list[int] = []

    def holding(self, records: list[Record], exactly: bool = False) -> int | None:
        """The newest game that was here before, and has all these actions."""
        moves = _moves(records)
        for number in reversed(self._copies_of(records)):
            with suppress(Unreadable):
                own = _moves(self._saved.records(number))
                if own == moves if exactly else own[: len(moves)] == moves:
                    return self._saved.open(number).number  # one that does not replay holds nothing
        return None

    def take(self, records: list[Record], file: str, earlier_too: bool = False) -> int:
        """The game's number here."""
        unfit = _("{file} does not hold a whole game.").format(file=file)
        if not records or not isinstance(records[0], Started):
            raise UserError(unfit)
        number = self.holding(records, exactly=earlier_too)
        if number is None:
            number = self._saved.adopt(without_links_to_come(records), unfit)
            self.added.append(number)
        return number

    def _copies_of(self, records: list[Record]) -> list[int]:
        if not records or not isinstance(first := records[0], Started):
            return []
        if _has_not_begun(records):
            return [number for number, own in self._here if own.scenario == first.scenario]
        return [number for number, own in self._here if own.secret == first.secret]


def without_links_to_come(records: list[Record]) -> list[Record]:
    """A campaign that has not begun has no secrets yet, but its links would open those to come."""
    first, *rest = records
    if isinstance(first, Started) and _has_not_begun(records):
        return [replace(first, secret=secrets.token_bytes(32)), *rest]
    return records


def _has_not_begun(records: list[Record]) -> bool:
    first, sealed = records[0], any(isinstance(record, Sealed) for record in records)
    return isinstance(first, Started) and first.scenario.has_secrets and not sealed


def _compared(saved: SavedGames, chosen: int, other: int) -> str:
    ours, theirs = _moves(saved.records(chosen)), _moves(saved.records(other))
    if _goes_on(ours, theirs):
        words = _("Game {chosen} has gone further than game {other}, and is the one played.")
    elif theirs[: len(ours)] == ours:
        words = _("Game {other} is a copy of game {chosen}, which is the one played.")
    else:
        words = _(
            "Games {chosen} and {other} have parted. Both are kept, and game {chosen} is played"
            " until the other is resumed."
        )
    return words.format(chosen=chosen, other=other)


def _is_further(saved: SavedGames, number: int, than: int) -> bool:
    return _goes_on(_moves(saved.records(number)), _moves(saved.records(than)))


def _goes_on(moves: Moves, earlier: Moves) -> bool:
    return len(moves) > len(earlier) and moves[: len(earlier)] == earlier


def _moves(records: Iterable[Record]) -> Moves:
    """Each action, and each undo with who made it. To look, or enrol a card, parts no copies."""
    return [
        (record.by if isinstance(record, Undone) else None, record.action)
        for record in records
        if isinstance(record, Acted | Undone)
    ]


def _replacements(game: Game) -> list[Replaced]:
    return [row for _number, row in game.journal.read(Replaced) if isinstance(row, Replaced)]
