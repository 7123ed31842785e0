"""A game from its first turn on, as one viewer may know it."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from quartermaster.device.game.game import started
from quartermaster.device.store.journal import Journal
from quartermaster.device.store.records import Acted, Undone
from quartermaster.rules import undo
from quartermaster.rules.commands import EndTurn
from quartermaster.rules.game import apply, start
from quartermaster.rules.scenario import GM
from quartermaster.rules.undo import Action, Step
from quartermaster.rules.views import View, disclosed, view


class Entry(Struct, frozen=True):
    """For an "undo", `action` is what was taken back. The "start" holds the opening events."""

    kind: Literal["start", "action", "undo"]
    action: Action
    stands: bool  # False for an action that was undone later, and for an undo
    view: View  # just after it


def chronicle(journal: Journal, viewer: str) -> Iterator[Entry]:
    first = started(journal)
    rows = list(journal.read())
    undone = {record.number for _, record in rows if isinstance(record, Undone)}
    state = start(first.scenario, first.events)
    steps: list[Step] = []
    if opening := disclosed(state, Action(GM, EndTurn(), first.events), viewer):
        yield Entry("start", opening, True, view(state, viewer))
    for number, record in rows:
        match record:
            case Acted(action):
                steps.append(Step(number, state, action))
                state = apply(state, action.events)
                if known := disclosed(state, action, viewer):
                    yield Entry("action", known, number not in undone, view(state, viewer))
            case Undone(target, action):
                known = disclosed(state, action, viewer)
                state, steps = undo.without(steps, target)
                if known:
                    yield Entry("undo", known, False, view(state, viewer))
