"""The state, and enough of its past to undo at once, in memory that does not grow with it."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from quartermaster.rules import undo
from quartermaster.rules.campaign.state import Campaign
from quartermaster.rules.game import State, apply
from quartermaster.rules.undo import RECENT, Action, Step

Standing = Callable[[int, int], Iterable[tuple[int, Action]]]


class _Mark(NamedTuple):
    depth: int
    number: int
    before: State


class History:
    """Recent steps are kept whole; older ones are replayed from marks that thin out with age.

    `standing(start, stop)` gives the actions between two numbers that were not undone.
    """

    def __init__(self, state: State, standing: Standing) -> None:
        self.state = state
        self.steps: list[Step] = []
        self._standing = standing
        self._marks: list[_Mark] = []
        self._retired = 0

    def add(self, number: int, action: Action, after: State | None = None) -> None:
        undo.add(self.steps, Step(number, self.state, action))
        self.state = after or apply(self.state, action.events)
        while len(self.steps) > RECENT and not self._in_this_turn(self.steps[1]):
            self._retire(self.steps.pop(0))

    def go_back(self, state: State, steps: list[Step]) -> None:
        self.state, self.steps = state, steps
        while self._retired and (len(self.steps) < 2 or self._in_this_turn(self.steps[0])):
            self._recall()

    def _in_this_turn(self, step: Step) -> bool:
        """A general may undo any of their actions of this turn (C7)."""
        return isinstance(self.state, Campaign) and step.turn == self.state.turn

    def _retire(self, step: Step) -> None:
        if self._retired % RECENT == 0:
            # The more often 2 divides a mark's depth, the longer it lives.
            now = self._retired
            self._marks = [m for m in self._marks if not m.depth or now - m.depth <= 2 * _twos(m)]
            self._marks.append(_Mark(now, step.number, step.before))
        self._retired += 1

    def _recall(self) -> None:
        recent, self.steps = self.steps, []
        self._retired, start, self.state = self._marks.pop()
        for number, action in self._standing(start, recent[0].number):
            self.add(number, action)
        for step in recent:
            self.add(step.number, step.action)


def _twos(mark: _Mark) -> int:
    return mark.depth & -mark.depth
