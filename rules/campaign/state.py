"""A campaign at one moment, secrets and all. Only `views` lets any of it out."""

from collections.abc import Mapping

from msgspec import Struct, field

from quartermaster.rules.refusal import Reason, Refusal
from quartermaster.rules.scenario import PRODUCTION, CampaignScenario, MapUnit


class Side(Struct, frozen=True):
    points: int
    production: int
    depots: Mapping[str, int] = field(default_factory=dict)  # oldest first
    shortfall: int = 0
    request: int | None = None
    truce_points: int = 0  # produced so far in the present truce
    gained_points: int = 0  # in the last truce that ended
    gained_morale: int = 0  # likewise, over all its units


class Unit(Struct, frozen=True):
    name: str
    side: str
    upkeep: int
    morale: int
    isolated: bool = False
    destroyed: bool = False

    @classmethod
    def of(cls, spec: MapUnit) -> "Unit":
        return cls(spec.name, spec.side, spec.upkeep, spec.morale)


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
    last_truce: Truce | None = None
    blocked_by: tuple[str, ...] = ()  # why the last turn's end brought no truce (T4)
    ready: Mapping[str, int] = field(default_factory=dict)  # the phase each general would go to
    over: bool = False
    winner: str | None = None

    @property
    def in_production(self) -> bool:
        return self.scenario.phases[self.phase] == PRODUCTION

    def side(self, side: str) -> Side:
        if side not in self.sides:
            raise Refusal(None, Reason.UNKNOWN_SIDE, side)
        return self.sides[side]

    def survivors(self, side: str) -> tuple[str, ...]:
        return tuple(id_ for id_, u in self.units.items() if u.side == side and not u.destroyed)

    def surviving(self, unit: str) -> Unit:
        if unit not in self.units:
            raise Refusal(None, Reason.UNKNOWN_UNIT, unit)
        if self.units[unit].destroyed:
            raise Refusal("C4", Reason.DESTROYED, unit)
        return self.units[unit]


def before_play(scenario: CampaignScenario) -> Campaign:
    """The campaign before its first turn."""
    sides = {side.id: Side(side.points, side.production) for side in scenario.sides}
    return Campaign(scenario, sides, {unit.id: Unit.of(unit) for unit in scenario.units})
