"""Each unit's turns. Only changes are kept, so a thousand quiet turns cost nothing."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from quartermaster.device.analysis.document.blocks import Badge, Block, Cell, Paragraph, Table
from quartermaster.device.analysis.report.common import folded, turns_named
from quartermaster.device.i18n import _

ACROSS = 10  # columns that fit a page
MOST_CELLS = 5000  # of one side. Beyond that, whatever does not change is left out.


class Timeline:
    def __init__(self) -> None:
        self._turns: dict[str, list[int]] = defaultdict(list)  # in which a unit's badges changed
        self._badges: dict[str, list[Sequence[Badge]]] = defaultdict(list)

    def set(self, unit: str, turn: int, badges: Sequence[Badge]) -> None:
        """They hold from this turn on. No turn may come after a later one."""
        turns, shown = self._turns[unit], self._badges[unit]
        if turns[-1:] == [turn]:
            del turns[-1], shown[-1]
        if self.at(unit, turn) != tuple(badges):
            turns.append(turn)
            shown.append(tuple(badges))

    def at(self, unit: str, turn: int) -> Sequence[Badge]:
        changes = bisect_right(self._turns[unit], turn)
        return self._badges[unit][changes - 1] if changes else ()

    def blocks(self, names: Mapping[str, str], last_turn: int) -> Iterator[Block]:
        """A row for each named unit, and a column for each turn or long run of equal turns."""
        changed: dict[int, list[str]] = defaultdict(list, {1: [*names]})
        for unit in names:
            for turn in self._turns[unit]:
                changed[turn].append(unit)
        runs = [range(*ends) for ends in pairwise([*sorted(changed), last_turn + 1])]
        columns = [column for run in runs for column in folded(run)]
        brief = len(names) * len(columns) > MOST_CELLS
        if brief:
            columns = runs
            yield Paragraph(_("After the first table, each has only the units that change in it."))
        for first in range(0, len(columns) if names else 0, ACROSS):
            spans = columns[first : first + ACROSS]
            moved = {unit for span in spans for unit in changed.get(span[0], ())}
            rows: list[list[Cell]] = [
                [name, *(self.at(unit, span[0]) for span in spans)]
                for unit, name in names.items()
                if unit in moved or not brief
            ]
            yield Table([_("Unit"), *map(_heading, spans)], rows, labels=1 + len(spans))


def _heading(turns: range) -> str:
    words = _("Turn {turn}") if len(turns) == 1 else _("Turns {turn}")
    return words.format(turn=turns_named(turns))
