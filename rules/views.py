"""C5, T5: what each viewer may see. All state leaves the rules through `view`."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import ClassVar, assert_never

from msgspec import UNSET, Struct, field
from msgspec.structs import replace

from quartermaster.rules import commands as cmd
from quartermaster.rules import events as ev
from quartermaster.rules import undo
from quartermaster.rules.battle.state import Battle
from quartermaster.rules.campaign import points, rights, settlement
from quartermaster.rules.campaign.chart import Chart, chart
from quartermaster.rules.campaign.state import Campaign, PastBattle, Side, Truce, Unit
from quartermaster.rules.commands import kebab
from quartermaster.rules.game import State
from quartermaster.rules.scenario import GM, MapUnit
from quartermaster.rules.undo import Action, Step

# In place of an entry about an enemy's unit, of which a side sees only what follows for itself.
UNSEEN_MOVE = cmd.SetPlace("")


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
    def numbers(self) -> Mapping[str, int]:
        return self.battle.scenario.numbers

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


class EngagementView(Struct, frozen=True):
    """A battle that has been called. All see what lies on its table, and no more (L6)."""

    sides: tuple[str, ...]
    uncommitted: tuple[str, ...]  # it is open once there are none
    units: tuple[str, ...]  # the viewer's own
    troops: Mapping[str, str] = field(default_factory=dict)  # and their sides
    names: Mapping[str, str] = field(default_factory=dict)  # of those troops
    short: tuple[str, ...] = ()
    over: bool = False
    # For those who can settle it:
    result: cmd.Result | None = None
    decided: bool = False
    morale: Mapping[str, int] = field(default_factory=dict)  # of the viewer's own units
    would_settle: tuple[str, ...] = ()
    would_call_off: tuple[str, ...] = ()
    winner_named: bool = False  # somebody has said who won, or that nobody did


class CampaignView(Struct, frozen=True, dict=True):
    """As much of a campaign as one viewer may know."""

    kind: ClassVar = "campaign"
    deck: ClassVar = None
    numbers: ClassVar[Mapping[str, int]] = {}
    news: ClassVar = None  # what others have just done is secret
    undone: ClassVar = None

    viewer: str
    name: str
    gm: bool
    side_names: Mapping[str, str]
    minimum_truce: int
    turn: int
    last_turn: int | None
    next_production: int
    phase: str
    phases: tuple[str, ...]
    truce: Truce | None
    past_truces: tuple[Truce, ...]
    past_battles: tuple[PastBattle, ...]
    waiting_for: tuple[str, ...]  # without a GM: the generals who have not said to go on
    over: bool
    winner: str | None
    out_of_turns: bool
    conceded: tuple[str, ...]
    score: Mapping[str, int]
    # From here on, each viewer has their own.
    map: Chart | None
    due: tuple[MapUnit, ...]  # the units that have yet to arrive
    sides: Mapping[str, Side]
    upkeep: Mapping[str, int]
    units: Mapping[str, Unit]
    battles: Mapping[str, EngagementView]
    settled: tuple[str, ...]
    word: cmd.Horizon  # how far this general has said that they would go on
    verdicts: Mapping[str, str | None]
    blocked_by: tuple[str, ...]
    may: tuple[str, ...]  # the kinds of command open now, by their `do`
    undo: Action | None
    own_undo: Action | None  # the GM's last entry, where `undo` is a general's later one

    @property
    def playing(self) -> list[str]:
        return [side for side in self.side_names if side not in self.conceded]

    @property
    def last_truce(self) -> Truce | None:
        return self.past_truces[-1] if self.past_truces else None

    @cached_property
    def names(self) -> Mapping[str, str]:
        troops = {troop.id: troop.name for unit in self.units.values() for troop in unit.troops}
        for battle in self.battles.values():
            troops |= battle.names
        units = {id_: unit.name for id_, unit in self.units.items()}
        return {**troops, **self.side_names, **{unit.id: unit.name for unit in self.due}, **units}


View = BattleView | CampaignView


def view(
    state: State, viewer: str, steps: Sequence[Step] = (), undone: Action | None = None
) -> View:
    place = undo.latest(state, steps, viewer)
    undoable = None if place is None else steps[place].action
    if isinstance(state, Battle):
        return BattleView(viewer, state, steps[-1].action if steps else None, undone, undoable)
    own_undo = None
    if viewer == GM and undoable and undoable.by != GM:
        own = undo.latest(state, steps, GM, own=True)
        own_undo = None if own is None else steps[own].action
    return _campaign_view(state, viewer, undoable, own_undo)


def disclosed(after: State, action: Action, viewer: str) -> Action | None:
    """As much of a past action as the viewer may know; None if not even that it was taken."""
    if undo.fought(action):
        return None  # the battle tells its own story
    if viewer == GM or isinstance(after, Battle):
        return action
    own = (event for event in action.events if isinstance(event, ev.CampaignEvent))
    events = tuple(event for event in own if _known_to(after, event, viewer))
    return Action(action.by, _as_told(after, action.command, viewer), events) if events else None


def _as_told(campaign: Campaign, command: cmd.Command, viewer: str) -> cmd.Command:
    """Without what it says of other sides' units, or of what a battle costs a side (L6, M6)."""
    match command:
        case cmd.OpenBattle() | cmd.Commit():
            return replace(command, units=())
        case cmd.Agree():
            return replace(command, result=None)
        case cmd.SetPlace(unit) | cmd.Destroy(unit) | cmd.BringBack(unit):
            return command if campaign.owns(viewer, unit) else UNSEEN_MOVE
        case cmd.Arrive(side):
            return command if side == viewer else UNSEEN_MOVE
    return command


def _known_to(campaign: Campaign, event: ev.CampaignEvent, viewer: str) -> bool:
    """Whether a general, or the table, learns of this event."""
    match event:
        case ev.TurnBegan() | ev.PhaseBegan() | ev.TurnEnded() | ev.GameEnded():
            return True
        case ev.TruceBegan() | ev.TruceEnded() | ev.Conceded() | ev.MovementEnded():
            return True
        case ev.TruceBlocked():
            return False  # T4
        case ev.Produced() | ev.ProductionSet() | ev.PointsAdded() | ev.UpkeepPaid() | ev.Stocked():
            return event.side == viewer
        case ev.Readied() | ev.Requested() | ev.RequestUsed() | ev.Rested():
            return event.side == viewer
        case ev.Written():
            return event.side == viewer  # C8
        case ev.Marched() | ev.FellBack() | ev.SupplyTraced() | ev.Sighted():
            return event.side == viewer  # M6
        case ev.AreasLost() | ev.AreasTaken() | ev.DepotsLost():
            return event.side == viewer
        case ev.Routed(unit) | ev.Rebuilt(unit):
            return campaign.owns(viewer, unit)
        case ev.EndAgreed() | ev.EndDeclined() | ev.EndLapsed():
            return viewer in campaign.sides
        case ev.BattleCalled() | ev.BattleOpened() | ev.Fought() | ev.Settled() | ev.CalledOff():
            return True
        case ev.Committed() | ev.Agreed() | ev.DeliveriesPaid():
            return event.side == viewer
        case ev.LossesEntered(battle) | ev.CostEntered(battle) | ev.WinnerEntered(battle):
            return _settles(campaign, battle, viewer)
        case ev.MoraleEntered(battle, unit):
            return _settles(campaign, battle, viewer) and campaign.owns(viewer, unit)
        case ev.Arrived(unit):
            return unit.side == viewer
        case ev.MoraleSet(unit) | ev.IsolationSet(unit) | ev.Destroyed(unit) | ev.TroopsLost(unit):
            return campaign.owns(viewer, unit)
        case ev.UpkeepSet(unit) | ev.PlaceSet(unit) | ev.BroughtBack(unit):
            return campaign.owns(viewer, unit)
        case _:
            assert_never(event)


def _settles(campaign: Campaign, battle: str, viewer: str) -> bool:
    """L4: a result is put to the GM, or without one to every general in the battle."""
    fought = campaign.battles.get(battle)
    return viewer == GM or (not campaign.scenario.gm and bool(fought and viewer in fought.sides))


def _engagement_view(campaign: Campaign, name: str, viewer: str) -> EngagementView:
    fought = campaign.battles[name]
    own = tuple(unit for unit in fought.units if viewer in (GM, campaign.units[unit].side))
    seen = EngagementView(fought.sides, campaign.uncommitted(name), own)
    if fought.battle is None:
        return seen
    scenario = fought.battle.scenario
    troops = [scenario.fighters[id_] for id_ in campaign.troops(name)]
    seen = replace(
        seen,
        troops={troop.id: troop.side for troop in troops},
        names={troop.id: troop.name for troop in troops},
        short=scenario.short_sides,
        over=fought.battle.over,
    )
    if not _settles(campaign, name, viewer):
        return seen
    result = campaign.result(name)
    return replace(
        seen,
        result=result,
        decided=fought.decided,
        morale={unit: fought.morale.get(unit, campaign.units[unit].morale) for unit in own},
        would_settle=settlement.agreed(fought, result),
        would_call_off=settlement.agreed(fought, None),
        winner_named=bool(fought.winner) or fought.entered_winner is not UNSET,
    )


def _campaign_view(
    campaign: Campaign, viewer: str, undoable: Action | None, own_undo: Action | None
) -> CampaignView:
    scenario = campaign.scenario
    sides = {id_: side for id_, side in campaign.sides.items() if viewer in (GM, id_)}
    unready = (side for side in campaign.playing if campaign.word(side) == "not-yet")
    return CampaignView(
        viewer=viewer,
        name=scenario.name,
        gm=scenario.gm,
        side_names={side.id: side.name for side in scenario.sides},
        minimum_truce=scenario.truce.minimum_turns,
        turn=campaign.turn,
        last_turn=scenario.last_turn,
        next_production=campaign.next_production,
        phase=scenario.phases[campaign.phase],
        phases=scenario.phases,
        truce=campaign.truce,
        past_truces=campaign.past_truces,
        past_battles=campaign.past_battles,
        waiting_for=() if scenario.gm or campaign.over else tuple(unready),
        over=campaign.over,
        winner=campaign.winner,
        out_of_turns=campaign.out_of_turns,
        conceded=campaign.conceded,
        score=campaign.score,
        map=chart(campaign, viewer) if scenario.areas else None,
        due=tuple(unit for unit in campaign.due if unit.side in sides),
        sides=sides,
        upkeep={side: points.upkeep(campaign, side) for side in sides},
        units={id_: unit for id_, unit in campaign.units.items() if unit.side in sides},
        battles={name: _engagement_view(campaign, name, viewer) for name in campaign.battles},
        settled=campaign.settled,
        word=campaign.word(viewer),
        verdicts=campaign.verdicts if sides else {},
        blocked_by=campaign.blocked_by if viewer == GM else (),  # T4
        may=tuple(kebab(kind.__name__) for kind in rights.open_to(campaign, viewer)),
        undo=undoable,
        own_undo=own_undo,
    )
