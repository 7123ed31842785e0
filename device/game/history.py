"""The state, and enough of its past to undo at once, in memory that does not grow with it."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from quartermaster.device.store.errors import Damaged
from quartermaster.rules.campaign.state import Campaign
from quartermaster.rules.game import State, apply
from quartermaster.rules.undo import RECENT, Action, Step

Standing = Callable[[int, int], Iterable[tuple[int, Action]]]


@contextmanager
def replaying(journal: Path) -> Iterator[None]:
    """Blames the save for events that do not fit their scenario. It goes round nothing else."""
    try:
        yield
    except (LookupError, ValueError) as error:
        raise Damaged(journal, repr(error)) from error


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
        self.steps.append(Step(number, self.state, action))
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
            self._marks = [mark for mark in self._marks if _lives(mark, self._retired)]
            self._marks.append(_Mark(self._retired, step.number, step.before))
        self._retired += 1

    def _recall(self) -> None:
        recent, self.steps = self.steps, []
        self._retired, start, self.state = self._marks.pop()
        for number, action in self._standing(start, recent[0].number):
            self.add(number, action)
        for step in recent:
            self.add(step.number, step.action)


def _lives(mark: _Mark, depth_now: int) -> bool:
    """The first mark stays. The more often 2 divides another's depth, the longer it lives."""
    largest_power_of_two = mark.depth & -mark.depth
    return mark.depth == 0 or depth_now - mark.depth <= 2 * largest_power_of_two
