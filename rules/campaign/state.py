"""A campaign at one moment, secrets and all. Only `views` lets any of it out."""

from collections import Counter
from collections.abc import Mapping

from msgspec import UNSET, Struct, UnsetType, field

from quartermaster.rules.battle.state import Battle
from quartermaster.rules.commands import Horizon, Result
from quartermaster.rules.events import Sighting
from quartermaster.rules.refusal import Reason, Refusal
from quartermaster.rules.scenario import (
    COMBAT,
    MOVEMENT,
    PRODUCTION,
    CampaignScenario,
    MapTroop,
    MapUnit,
)


class Letter(Struct, frozen=True):
    """C8: a general's orders, or what the GM wrote to them."""

    turn: int
    text: str
    by_gm: bool


class Side(Struct, frozen=True):
    points: int
    production: int
    depots: Mapping[str, int] = field(default_factory=dict)  # oldest first
    shortfall: int = 0
    request: int | None = None
    truce_points: int = 0  # produced so far in the present truce
    gained_points: int = 0  # in the last truce that ended
    gained_morale: int = 0  # likewise, over all its units
    letters: tuple[Letter, ...] = ()  # oldest first
    sightings: Mapping[str, Sighting] = field(default_factory=dict)  # by area (M6)
    driven_from: frozenset[str] = frozenset()  # the areas that it has lost, and not sighted since


class Unit(Struct, frozen=True):
    name: str
    side: str
    upkeep: int
    morale: int
    isolated: bool = False
    destroyed: bool = False
    troops: tuple[MapTroop, ...] = ()
    lost: frozenset[str] = frozenset()  # of those troops
    place: str = ""
    own_speed: int | None = None

    @classmethod
    def of(cls, spec: MapUnit) -> "Unit":
        itself = MapTroop(**{key: getattr(spec, key) for key in MapTroop.__struct_fields__})  # L2
        return cls(
            spec.name,
            spec.side,
            spec.upkeep,
            spec.morale,
            troops=spec.troops or (itself,),
            place=spec.place,
            own_speed=spec.speed,
        )

    @property
    def fit(self) -> list[MapTroop]:
        """The troops that it would bring to a battle."""
        return [troop for troop in self.troops if troop.id not in self.lost]

    @property
    def speed(self) -> int:
        """M2: how many areas it can march in a turn."""
        if self.own_speed is not None:
            return self.own_speed
        return 2 if all(troop.motorised for troop in self.fit) else 1


class Engagement(Struct, frozen=True):
    """A battle of the campaign, from when it is called until it is settled or called off."""

    sides: tuple[str, ...]
    units: tuple[str, ...] = ()
    battle: Battle | None = None  # once every side has committed its units
    deliveries: Mapping[str, int] = field(default_factory=dict)  # by side
    # What has been entered for its result:
    lost: tuple[str, ...] | None = None
    fallen_before: frozenset[str] = frozenset()  # on the table, when those losses were entered
    costs: Mapping[str, int] = field(default_factory=dict)
    entered_winner: str | UnsetType | None = UNSET
    morale: Mapping[str, int] = field(default_factory=dict)
    words: Mapping[str, Result | None] = field(default_factory=dict)  # what each general agreed to

    @property
    def fallen(self) -> frozenset[str]:
        """The troops that are destroyed on the table."""
        units = self.battle.units.items() if self.battle else ()
        return frozenset(id_ for id_, unit in units if unit.destroyed)

    @property
    def losses(self) -> frozenset[str]:
        """L4: what has been entered stands, and later losses are added to it."""
        return (self.fallen - self.fallen_before).union(self.lost or ())

    @property
    def winner(self) -> str | None:
        if self.entered_winner is not UNSET:
            return self.entered_winner
        return self.battle.winner if self.battle else None

    @property
    def decided(self) -> bool:
        """L4: it is over, or its losses or its winner have been entered."""
        entered = self.lost is not None or self.entered_winner is not UNSET
        return self.battle is not None and (self.battle.over or entered)


class PastBattle(Struct, frozen=True):
    """What the table saw of a battle that is closed (L6)."""

    turn: int
    name: str
    sides: tuple[str, ...]
    short: tuple[str, ...]
    winner: str | None
    lost: tuple[str, ...] | None  # the troops' names; None if it was called off


class Truce(Struct, frozen=True):
    turns: int
    last_turn: int

    @property
    def first_turn(self) -> int:
        return self.last_turn - self.turns + 1


class Campaign(Struct, frozen=True):
    scenario: CampaignScenario
    sides: Mapping[str, Side]
    units: Mapping[str, Unit]
    turn: int = 0
    phase: int = 0
    truce: Truce | None = None
    past_truces: tuple[Truce, ...] = ()
    blocked_by: tuple[str, ...] = ()  # why the last turn's end brought no truce (T4)
    ready: Mapping[str, int] = field(default_factory=dict)  # the phase each general would go to
    battles: Mapping[str, Engagement] = field(default_factory=dict)
    past_battles: tuple[PastBattle, ...] = ()
    verdicts: Mapping[str, str | None] = field(default_factory=dict)  # each general's winner (C6)
    conceded: tuple[str, ...] = ()
    over: bool = False
    winner: str | None = None
    out_of_turns: bool = False
    # On a map:
    held: Mapping[str, str] = field(default_factory=dict)  # by area, if anyone holds it (M4)
    routes: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by unit (M2)
    came_from: Mapping[str, str] = field(default_factory=dict)  # by unit, in this turn (M7)
    ruled_on: frozenset[str] = frozenset()  # the units whose isolation the GM has set (M9)

    @property
    def playing(self) -> tuple[str, ...]:
        """C6: the sides that have not conceded."""
        return tuple(side for side in self.sides if side not in self.conceded)

    @property
    def score(self) -> dict[str, int]:
        """L4: how many battles each side has won."""
        winners = Counter(battle.winner for battle in self.past_battles)
        return {side: winners[side] for side in self.sides}

    @property
    def due(self) -> tuple[MapUnit, ...]:
        """C10: the units that have yet to arrive."""
        late = (unit for unit in self.scenario.units if unit.id not in self.units)
        return tuple(unit for unit in late if unit.side not in self.conceded)

    @property
    def takes_routes(self) -> bool:
        """M2: outside a truce, and until the turn's movement phase ends."""
        return not self.truce and self.phase <= self.scenario.phases.index(MOVEMENT)

    @property
    def settled(self) -> tuple[str, ...]:
        return tuple(battle.name for battle in self.past_battles if battle.lost is not None)

    @property
    def next_production(self) -> int:
        """C2: the turn in which sides next gain their production."""
        return self.turn + (self.phase >= self.scenario.phases.index(PRODUCTION))

    @property
    def in_production(self) -> bool:
        return self.scenario.phases[self.phase] == PRODUCTION

    @property
    def in_combat(self) -> bool:
        """L1: whether a battle can be opened now."""
        phases = self.scenario.phases
        right_phase = phases[self.phase] == COMBAT if COMBAT in phases else not self.in_production
        return right_phase and not self.truce

    @property
    def open_battles(self) -> list[str]:
        return [name for name, fought in self.battles.items() if fought.battle]

    def word(self, side: str) -> Horizon:
        """How far, from where the marker stands, this general is ready to go."""
        to, end = self.ready.get(side, 0), len(self.scenario.phases)
        if to >= end:
            return "truce" if to > end else "turn"
        return "phase" if to > self.phase else "not-yet"

    def battle_called(self, name: str) -> str:
        """The name as the battle that has it spells it, if one does."""
        return next((n for n in self.battles if n.casefold() == name.casefold()), name)

    def uncommitted(self, battle: str) -> tuple[str, ...]:
        """The sides of a battle that have yet to name their units."""
        there = {self.units[unit].side for unit in self.battles[battle].units}
        return tuple(side for side in self.battles[battle].sides if side not in there)

    def generals(self, battle: str) -> tuple[str, ...]:
        """The sides of a battle whose word it takes to close it (L4, C6)."""
        return tuple(side for side in self.battles[battle].sides if side not in self.conceded)

    def troops(self, battle: str) -> list[str]:
        """Those whose loss counts: a unit that joined during the battle is not the campaign's."""
        return [troop.id for unit in self.battles[battle].units for troop in self.units[unit].fit]

    def result(self, battle: str) -> Result:
        """L4: what the battle came to, with whatever has been entered in its place."""
        fought, price = self.battles[battle], self.scenario.battles.delivery_points
        costs = {side: price * fought.deliveries.get(side, 0) for side in fought.sides}
        lost = sorted(fought.losses.intersection(self.troops(battle)))
        return Result(tuple(lost), tuple({**costs, **fought.costs}.items()), fought.winner)

    def side(self, side: str) -> Side:
        if side not in self.sides:
            raise Refusal(None, Reason.UNKNOWN_SIDE, side)
        if side in self.conceded:
            raise Refusal("C6", Reason.CONCEDED, side)
        return self.sides[side]

    def survivors(self, side: str) -> tuple[str, ...]:
        return tuple(id_ for id_, u in self.units.items() if u.side == side and not u.destroyed)

    def owns(self, side: str, unit: str) -> bool:
        if unit in self.units:
            return self.units[unit].side == side
        return any((late.id, late.side) == (unit, side) for late in self.due)

    def unit(self, unit: str) -> Unit:
        if unit in self.units:
            return self.units[unit]
        for late in self.due:
            if late.id == unit:
                raise Refusal("C10", Reason.NOT_ARRIVED, unit, turn=late.from_turn)
        raise Refusal(None, Reason.UNKNOWN_UNIT, unit)

    def unit_of(self, troop: str) -> str | None:
        return next((id_ for id_, u in self.units.items() for t in u.troops if t.id == troop), None)

    def area(self, id_: str) -> str:
        """Its id as the scenario spells it."""
        if (known := self.scenario.area_called(id_)) is None:
            raise Refusal("M1", Reason.UNKNOWN_AREA, area=id_[:60])
        return known

    def surviving(self, unit: str) -> Unit:
        if self.unit(unit).destroyed:
            raise Refusal("C4", Reason.DESTROYED, unit)
        return self.units[unit]


def before_play(scenario: CampaignScenario) -> Campaign:
    """The campaign before its first turn."""
    return Campaign(
        scenario,
        {side.id: Side(side.points, side.production, side.depots) for side in scenario.sides},
        {unit.id: Unit.of(unit) for unit in scenario.units if unit.from_turn == 1},
        held={area.id: area.held_by for area in scenario.areas if area.held_by},
    )
