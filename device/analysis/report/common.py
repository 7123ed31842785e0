"""The parts that the reports of a battle and of a campaign share."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from quartermaster.device.analysis.document.blocks import (
    Badge,
    Block,
    Cell,
    Heading,
    Paragraph,
    Table,
)
from quartermaster.device.game.chronicle import Entry
from quartermaster.device.i18n import _
from quartermaster.device.present.kinds import describe

TURNS_ACROSS = 10


def standing(turn: int, over: bool, winner: str | None) -> Paragraph:
    if winner:
        return Paragraph(_("{side} won in turn {turn}.").format(side=winner, turn=turn))
    if over:
        return Paragraph(_("The game ended in turn {turn}.").format(turn=turn))
    return Paragraph(_("The game is still going, in turn {turn}.").format(turn=turn))


def timeline(units: Sequence[tuple[str, Mapping[int, Cell]]], last_turn: int) -> Iterator[Table]:
    """A row for each named unit and a column for each turn, in tables that fit a page."""
    for first in range(1, last_turn + 1 if units else 0, TURNS_ACROSS):
        turns = range(first, min(first + TURNS_ACROSS, last_turn + 1))
        head = [_("Unit"), *(_("Turn {turn}").format(turn=turn) for turn in turns)]
        rows = [[name, *(cells.get(turn, "") for turn in turns)] for name, cells in units]
        yield Table(head, rows, labels=len(head))


class Log:
    """Actions and undos in the order of play, unnumbered: a gap would betray a secret one."""

    def __init__(self) -> None:
        self._rows: list[list[Cell]] = []

    def add(self, turn: int, entry: Entry, outcomes: Iterable[Badge]) -> None:
        words = describe(entry.action, entry.view)
        if entry.kind == "undo":
            words, badges = (
                _("Took back “{action}”").format(action=words),
                [Badge(_("Undo"), "warn")],
            )
        else:
            badges = [*outcomes] if entry.stands else [Badge(_("Undone later"))]
        self._rows.append([str(turn), words, badges])

    def blocks(self) -> Iterator[Block]:
        yield Heading(_("Log"))
        if self._rows:
            yield Table([_("Turn"), _("Action"), _("Result")], self._rows, labels=3)
        else:
            yield Paragraph(_("Nothing has been recorded yet."))
