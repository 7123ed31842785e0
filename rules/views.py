"""C5, T5: what each viewer may see. All state leaves the rules through `view`."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import ClassVar, assert_never

from msgspec import Struct

from quartermaster.rules import events as ev
from quartermaster.rules import undo
from quartermaster.rules.battle.state import Battle
from quartermaster.rules.campaign import points, rights
from quartermaster.rules.campaign.state import Campaign, Side, Truce, Unit
from quartermaster.rules.commands import kebab
from quartermaster.rules.game import State
from quartermaster.rules.scenario import GM
from quartermaster.rules.undo import Action, Step


class BattleView(Struct, frozen=True):
    """A battle has no secrets: all of it lies on the table."""

    kind: ClassVar = "battle"

    viewer: str
    battle: Battle
    latest: Action | None
    undone: Action | None  # set until something else happens
    undo: Action | None  # what this viewer's undo would take back

    @property
    def name(self) -> str:
        return self.battle.scenario.name

    @property
    def names(self) -> Mapping[str, str]:
        return self.battle.scenario.names

    @property
    def turn(self) -> int:
        return self.battle.turn

    @property
    def over(self) -> bool:
        return self.battle.over

    @property
    def winner(self) -> str | None:
        return self.battle.winner

    @property
    def deck(self) -> list[str]:
        return self.battle.deck

    @property
    def news(self) -> Action | None:
        return self.undone or self.latest


class CampaignView(Struct, frozen=True, dict=True):
    """As much of a campaign as one viewer may know."""

    kind: ClassVar = "campaign"
    deck: ClassVar = None
    news: ClassVar = None  # what others have just done is secret

    viewer: str
    name: str
    gm: bool
    side_names: Mapping[str, str]
    minimum_truce: int
    turn: int
    phase: str
    phases: tuple[str, ...]
    truce: Truce | None
    last_truce: Truce | None
    waiting_for: tuple[str, ...]  # without a GM: the generals who have not said to go on
    over: bool
    winner: str | None
    # From here on, each viewer has their own.
    sides: Mapping[str, Side]
    upkeep: Mapping[str, int]
    units: Mapping[str, Unit]
    blocked_by: tuple[str, ...]
    may: tuple[str, ...]  # the kinds of command open now, by their `do`
    undo: Action | None

    @cached_property
    def names(self) -> Mapping[str, str]:
        return {**self.side_names, **{id_: unit.name for id_, unit in self.units.items()}}


View = BattleView | CampaignView


def view(
    state: State, viewer: str, steps: Sequence[Step] = (), undone: Action | None = None
) -> View:
    place = undo.latest(state, steps, viewer)
    undoable = None if place is None else steps[place].action
    if isinstance(state, Battle):
        return BattleView(viewer, state, steps[-1].action if steps else None, undone, undoable)
    return _campaign_view(state, viewer, undoable)


def disclosed(after: State, action: Action, viewer: str) -> Action | None:
    """As much of a past action as the viewer may know; None if not even that it was taken."""
    if viewer == GM or isinstance(after, Battle):
        return action
    own = (event for event in action.events if isinstance(event, ev.CampaignEvent))
    events = tuple(event for event in own if _known_to(after, event, viewer))
    return Action(action.by, action.command, events) if events else None


def _known_to(campaign: Campaign, event: ev.CampaignEvent, viewer: str) -> bool:
    """Whether a general, or the table, learns of this event."""
    match event:
        case ev.TurnBegan() | ev.PhaseBegan() | ev.TurnEnded() | ev.GameEnded():
            return True
        case ev.TruceBegan() | ev.TruceEnded():
            return True
        case ev.TruceBlocked():
            return False  # T4
        case ev.Produced() | ev.ProductionSet() | ev.PointsAdded() | ev.UpkeepPaid() | ev.Stocked():
            return event.side == viewer
        case ev.Readied() | ev.Requested() | ev.RequestUsed() | ev.Rested():
            return event.side == viewer
        case ev.Arrived(unit):
            return unit.side == viewer
        case ev.MoraleSet(unit) | ev.IsolationSet(unit) | ev.Destroyed(unit):
            return campaign.units[unit].side == viewer
        case _:
            assert_never(event)


def _campaign_view(campaign: Campaign, viewer: str, undoable: Action | None) -> CampaignView:
    scenario = campaign.scenario
    sides = {id_: side for id_, side in campaign.sides.items() if viewer in (GM, id_)}
    unready = (side for side in campaign.sides if campaign.ready.get(side, 0) <= campaign.phase)
    return CampaignView(
        viewer=viewer,
        name=scenario.name,
        gm=scenario.gm,
        side_names={side.id: side.name for side in scenario.sides},
        minimum_truce=scenario.truce.minimum_turns,
        turn=campaign.turn,
        phase=scenario.phases[campaign.phase],
        phases=scenario.phases,
        truce=campaign.truce,
        last_truce=campaign.last_truce,
        waiting_for=() if scenario.gm or campaign.over else tuple(unready),
        over=campaign.over,
        winner=campaign.winner,
        sides=sides,
        upkeep={side: points.upkeep(campaign, side) for side in sides},
        units={id_: unit for id_, unit in campaign.units.items() if unit.side in sides},
        blocked_by=campaign.blocked_by if viewer == GM else (),  # T4
        may=tuple(kebab(kind.__name__) for kind in rights.open_to(campaign, viewer)),
        undo=undoable,
    )
