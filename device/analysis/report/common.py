"""The parts that the reports of a battle and of a campaign share."""

from collections.abc import Iterable, Iterator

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

FEW_TURNS = 30


def standing(turn: int | str, over: bool, winner: str | None) -> Paragraph:
    if winner:
        return Paragraph(_("{side} won in turn {turn}.").format(side=winner, turn=turn))
    if over:
        return Paragraph(_("The game ended in turn {turn}.").format(turn=turn))
    return Paragraph(_("The game is still going, in turn {turn}.").format(turn=turn))


def folded(run: range) -> list[range]:
    """Turns in which nothing changes: each by itself, unless they are many."""
    return [run] if len(run) > FEW_TURNS else [range(turn, turn + 1) for turn in run]


def turns_named(turns: range) -> str:
    return str(turns[0]) if len(turns) == 1 else f"{turns[0]}–{turns[-1]}"


class Log:
    """Actions and undos in the order of play, unnumbered: a gap would betray a secret one."""

    def __init__(self) -> None:
        self._rows: list[list[Cell]] = []
        self._badges: dict[Badge, Badge] = {}  # one of each, however often it comes

    def add(self, turn: int, entry: Entry, outcomes: Iterable[Badge]) -> None:
        words = describe(entry.action, entry.view)
        if entry.kind == "undo":
            words, badges = (
                _("Took back “{action}”").format(action=words),
                [Badge(_("Undo"), "warn")],
            )
        else:
            badges = [*outcomes] if entry.stands else [Badge(_("Undone later"))]
        self._rows.append([str(turn), words, [self._badges.setdefault(b, b) for b in badges]])

    def blocks(self) -> Iterator[Block]:
        yield Heading(_("Log"))
        if self._rows:
            yield Table([_("Turn"), _("Action"), _("Result")], self._rows, labels=3)
        else:
            yield Paragraph(_("Nothing has been recorded yet."))
