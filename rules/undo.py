"""X4, C7: which action an undo takes back."""

from collections.abc import Sequence
from itertools import takewhile

from msgspec import Struct

from quartermaster.rules import events as ev
from quartermaster.rules.campaign.state import Campaign
from quartermaster.rules.commands import Command
from quartermaster.rules.dice import NoDice
from quartermaster.rules.game import Events, State, apply, decide
from quartermaster.rules.refusal import Reason, Refusal
from quartermaster.rules.scenario import GM

RECENT = 32


class Action(Struct, frozen=True):
    by: str
    command: Command
    events: Events

    @property
    def first_event(self) -> ev.Event | None:
        return self.events[0] if self.events else None


class Step(Struct, frozen=True):
    """An action that stands, and the state in which it was taken."""

    number: int
    before: State
    action: Action

    @property
    def turn(self) -> int:
        return self.before.turn


def fought(action: Action) -> ev.Fought | None:
    """Its one event, if this action in a campaign's journal is one of a battle's."""
    return first if isinstance(first := action.first_event, ev.Fought) else None


def opened(action: Action, battle: str) -> ev.BattleOpened | None:
    openings = (event for event in action.events if isinstance(event, ev.BattleOpened))
    return next((event for event in openings if event.battle == battle), None)


def latest(state: State, steps: Sequence[Step], by: str, own: bool = False) -> int | None:
    """The place in `steps` of the action that `by` would undo.

    With `own`, a campaign's GM passes over what others have done, as a general always does.
    """
    if not isinstance(state, Campaign):
        return len(steps) - 1 if steps and by in (GM, steps[-1].action.by) else None
    for place in reversed(range(len(steps))):
        action = steps[place].action
        if fought(action):
            continue  # a battle has its own undo
        if by == GM and not own:
            return place
        if any(isinstance(event, ev.TurnEnded) for event in action.events):
            break
        if by in state.conceded:
            break  # C6
        if action.by == by and not _acted_on(state, action):
            return place
    return None


def choose(state: State, steps: Sequence[Step], by: str, own: bool = False) -> Step:
    """The step to take back, such that every later one still stands; or a `Refusal`."""
    place = latest(state, steps, by, own)
    rule = "C7" if isinstance(state, Campaign) and by != GM else None
    if place is None:
        raise Refusal(rule, why_none(state, steps, by))
    if _overtaken(state, steps[place], steps[place + 1 :]):
        raise Refusal(rule, Reason.UNDO_OVERTAKEN)
    return steps[place]


def why_none(state: State, steps: Sequence[Step], by: str) -> Reason:
    """C7: why there is no `latest`."""
    if not isinstance(state, Campaign) or by not in state.sides:
        return Reason.NOTHING_TO_UNDO
    if by in state.conceded:
        return Reason.UNDO_ACTED_ON
    now = (step.action for step in steps if step.turn == state.turn)
    if any(action.by == by and not fought(action) for action in now):
        return Reason.UNDO_ACTED_ON
    return Reason.UNDO_PAST_TURN if state.turn > 1 else Reason.NOTHING_TO_UNDO


def without(steps: Sequence[Step], number: int) -> tuple[State, list[Step]]:
    """The state and the steps once the step of that number is taken out."""
    place = _place_of(steps, number)
    state, kept = steps[place].before, list(steps[:place])
    for later in steps[place + 1 :]:
        kept.append(Step(later.number, state, later.action))
        state = apply(state, later.action.events)
    return state, kept


def words_to_drop(state: Campaign, steps: Sequence[Step], number: int) -> list[Step]:
    """L4: the generals' words that must go before the step of that number does.

    An undo that changes a result voids them like any change, and none brings a void one back.
    """
    change = steps[_place_of(steps, number)].action.first_event
    if not isinstance(change, ev.ResultEntered | ev.Fought):
        return []
    name = change.battle
    since_it_opened = takewhile(lambda step: not opened(step.action, name), reversed(steps))
    words = [
        step
        for step in since_it_opened
        if any(isinstance(e, ev.Agreed) and e.battle == name for e in step.action.events)
    ]
    if not words or name not in state.battles:
        return []
    after, _steps = without(steps, number)
    assert isinstance(after, Campaign)
    same_words = after.battles[name].words == state.battles[name].words
    return [] if same_words and after.result(name) == state.result(name) else words


def _place_of(steps: Sequence[Step], number: int) -> int:
    return next(n for n in reversed(range(len(steps))) if steps[n].number == number)


def _overtaken(state: State, step: Step, since: Sequence[Step]) -> bool:
    """C7: whether a later action has used what this step did, or has written over it.

    Only a difference that the step itself makes counts, so the answer tells no other's secret.
    """
    if not since:
        return False
    rest = before = step.before
    actual = after = apply(before, step.action.events)
    for later in since:
        if played := fought(later.action):
            if opened(step.action, played.battle):
                raise Refusal("L5", Reason.BATTLE_PLAYED, battle=played.battle)
        elif _outcome(rest, later.action) != _outcome(actual, later.action):
            return True
        rest, actual = (apply(each, later.action.events) for each in (rest, actual))
    if isinstance(rest, Campaign) and _about_a_closed_battle(rest, step.action):
        return True
    no_trace_left = rest == state and after != before
    return no_trace_left or apply(rest, step.action.events) != state


def _about_a_closed_battle(campaign: Campaign, action: Action) -> bool:
    first = action.first_event
    needs_one = ev.Committed | ev.Agreed | ev.ResultEntered | ev.MoraleEntered
    return isinstance(first, needs_one) and first.battle not in campaign.battles


def _outcome(state: State, action: Action) -> Events | None:
    try:
        return decide(state, action.command, NoDice(), action.by)
    except Refusal:
        return None


def _acted_on(campaign: Campaign, action: Action) -> bool:
    """A general's word is final once it has moved the marker, or begun or ended any fighting."""
    return _about_a_closed_battle(campaign, action) or any(
        isinstance(
            event, ev.PhaseBegan | ev.BattleOpened | ev.Settled | ev.CalledOff | ev.GameEnded
        )
        or (isinstance(event, ev.Readied) and 0 < event.for_phase <= campaign.phase)
        for event in action.events
    )
