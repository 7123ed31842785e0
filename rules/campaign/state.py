"""A campaign at one moment, secrets and all. Only `views` lets any of it out."""

from collections.abc import Mapping

from msgspec import Struct, field

from quartermaster.rules.battle.state import Battle
from quartermaster.rules.commands import Horizon, Result
from quartermaster.rules.refusal import Reason, Refusal
from quartermaster.rules.scenario import COMBAT, PRODUCTION, CampaignScenario, MapUnit, Troop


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


class Unit(Struct, frozen=True):
    name: str
    side: str
    upkeep: int
    morale: int
    isolated: bool = False
    destroyed: bool = False
    troops: tuple[Troop, ...] = ()
    lost: frozenset[str] = frozenset()  # of those troops
    place: str = ""

    @classmethod
    def of(cls, spec: MapUnit) -> "Unit":
        itself = Troop(**{key: getattr(spec, key) for key in Troop.__struct_fields__})  # L2
        troops = spec.troops or (itself,)
        return cls(spec.name, spec.side, spec.upkeep, spec.morale, troops=troops, place=spec.place)

    @property
    def fit(self) -> list[Troop]:
        """The troops that it would bring to a battle."""
        return [troop for troop in self.troops if troop.id not in self.lost]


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
    def decided(self) -> bool:
        """L4: it is over, or was fought elsewhere and its losses entered."""
        return self.battle is not None and (self.battle.over or self.lost is not None)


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
    over: bool = False
    winner: str | None = None
    out_of_turns: bool = False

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

    def troops(self, battle: str) -> list[str]:
        """Those whose loss counts: a unit that joined during the battle is not the campaign's."""
        return [troop.id for unit in self.battles[battle].units for troop in self.units[unit].fit]

    def result(self, battle: str) -> Result:
        """L4: what the battle came to, with whatever has been entered in its place."""
        fought, price = self.battles[battle], self.scenario.battles.delivery_points
        costs = {side: price * fought.deliveries.get(side, 0) for side in fought.sides}
        lost = sorted(fought.losses.intersection(self.troops(battle)))
        return Result(tuple(lost), tuple({**costs, **fought.costs}.items()))

    def side(self, side: str) -> Side:
        if side not in self.sides:
            raise Refusal(None, Reason.UNKNOWN_SIDE, side)
        return self.sides[side]

    def survivors(self, side: str) -> tuple[str, ...]:
        return tuple(id_ for id_, u in self.units.items() if u.side == side and not u.destroyed)

    def owns(self, side: str, unit: str) -> bool:
        return unit in self.units and self.units[unit].side == side

    def unit(self, unit: str) -> Unit:
        if unit not in self.units:
            raise Refusal(None, Reason.UNKNOWN_UNIT, unit)
        return self.units[unit]

    def surviving(self, unit: str) -> Unit:
        if self.unit(unit).destroyed:
            raise Refusal("C4", Reason.DESTROYED, unit)
        return self.units[unit]


def before_play(scenario: CampaignScenario) -> Campaign:
    """The campaign before its first turn."""
    sides = {side.id: Side(side.points, side.production) for side in scenario.sides}
    return Campaign(scenario, sides, {unit.id: Unit.of(unit) for unit in scenario.units})
