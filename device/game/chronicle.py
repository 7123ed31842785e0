"""A game from its first turn on, as one viewer may know it."""

from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

from quartermaster.device.game.game import started
from quartermaster.device.game.history import History, replaying
from quartermaster.device.store.journal import Journal
from quartermaster.device.store.records import Acted, Undone
from quartermaster.rules import events as ev
from quartermaster.rules import undo
from quartermaster.rules.campaign.record import apply
from quartermaster.rules.campaign.state import Campaign
from quartermaster.rules.commands import EndTurn
from quartermaster.rules.game import start
from quartermaster.rules.scenario import GM, CampaignScenario
from quartermaster.rules.undo import Action
from quartermaster.rules.views import CampaignView, View, disclosed, view


class Entry(Struct, frozen=True):
    """For an "undo", `action` is what was taken back. The "start" holds the opening events."""

    kind: Literal["start", "action", "undo"]
    action: Action
    stands: bool  # False for an action that was undone later, and for an undo
    view: View  # just after it


Way = tuple[str, tuple[str, ...]]  # a side, and the areas that a unit of it went through


class MapOfTurn(Struct, frozen=True):
    view: CampaignView
    marched: tuple[Way, ...]


def chronicle(journal: Journal, viewer: str) -> Iterator[Entry]:
    """It holds no more of the past than the box does in play."""
    first = started(journal)
    to_be_undone = {r.number for _, r in journal.read(Undone) if isinstance(r, Undone)}
    undone: set[int] = set()

    def standing(start: int, stop: int) -> Iterator[tuple[int, Action]]:
        rows = journal.read(Acted, start=start, stop=stop)
        return ((n, r.action) for n, r in rows if isinstance(r, Acted) and n not in undone)

    with replaying(journal.path):
        history = History(start(first.scenario, first.events), standing)
    if opening := disclosed(history.state, Action(GM, EndTurn(), first.events), viewer):
        yield Entry("start", opening, True, view(history.state, viewer))
    for number, record in journal.read():
        match record:
            case Acted(action):
                with replaying(journal.path):
                    history.add(number, action)
                if known := disclosed(history.state, action, viewer):
                    stands = number not in to_be_undone
                    yield Entry("action", known, stands, view(history.state, viewer))
            case Undone(target, action):
                if target not in to_be_undone:
                    return  # the box is playing on, and this came between our two readings
                known = disclosed(history.state, action, viewer)
                undone.add(target)
                with replaying(journal.path):
                    history.go_back(*undo.without(history.steps, target))
                if known:
                    yield Entry("undo", known, False, view(history.state, viewer))


def maps_by_turn(journal: Journal, viewer: str) -> Iterator[MapOfTurn]:
    """The map as each turn ended, and as it stands. Once the game is over it is the true one."""
    first = started(journal)
    if not (isinstance(first.scenario, CampaignScenario) and first.scenario.areas):
        return
    undone = {r.number for _, r in journal.read(Undone) if isinstance(r, Undone)}
    rows = (r for n, r in journal.read(Acted) if isinstance(r, Acted) and n not in undone)
    events = [e for row in rows for e in row.action.events if not isinstance(e, ev.Fought)]
    shown_to = _shown_to(viewer, events)
    state, marched = start(first.scenario, first.events), list[Way]()
    assert isinstance(state, Campaign)

    def map_of(campaign: Campaign) -> MapOfTurn:
        seen = view(campaign, shown_to)
        assert isinstance(seen, CampaignView)
        return MapOfTurn(seen, tuple(way for way in marched if way[0] in seen.sides))

    ended = 0
    for event in events:
        assert isinstance(event, ev.CampaignEvent)
        marched += _ways(event, state)
        state = apply(state, event)
        if isinstance(event, ev.TurnEnded):
            yield map_of(state)
            marched, ended = [], state.turn
    if ended < state.turn:
        yield map_of(state)


def _shown_to(viewer: str, events: Iterable[ev.Event]) -> str:
    return GM if any(isinstance(event, ev.GameEnded) for event in events) else viewer


def _ways(event: ev.CampaignEvent, before: Campaign) -> list[Way]:
    match event:
        case ev.Marched(side, paths):
            return [(side, (before.units[u].place, *path)) for u, path in paths.items() if path]
        case ev.FellBack(side, places):
            return [(side, (before.units[unit].place, area)) for unit, area in places.items()]
    return []
