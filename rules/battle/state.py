"""A battle at one moment. It is never changed: each event makes a new one."""

from collections.abc import Mapping

from msgspec import Struct, field

from quartermaster.rules.commands import Stage
from quartermaster.rules.dice import Purpose
from quartermaster.rules.events import Event, Rolled
from quartermaster.rules.refusal import Reason, Refusal
from quartermaster.rules.scenario import SHORTAGE_CARDS, BattleScenario, Profile, Shortage, hits


class Unit(Struct, frozen=True):
    """`fuel` and `ammo` concern fighting units; the fields after them, supply units."""

    on_table: bool
    destroyed: bool = False
    fuel: bool = True
    ammo: bool = True
    stage: Stage | None = None
    target: str | None = None
    restocks_until: int = 0

    @property
    def lacks(self) -> tuple[Shortage, ...]:
        return tuple(kind for kind in SHORTAGE_CARDS.values() if not getattr(self, kind))

    @property
    def in_need(self) -> bool:
        """S4: it is out of something, and a supply unit could get to it."""
        return self.on_table and not self.destroyed and not (self.fuel and self.ammo)


class Battle(Struct, frozen=True):
    scenario: BattleScenario  # as it stands now: corrections and D9 change it
    units: Mapping[str, Unit]
    own_dice: bool
    turn: int = 0
    over: bool = False
    winner: str | None = None
    out_of_turns: bool = False  # it is over because its last turn ended
    shortages: frozenset[Shortage] = frozenset()

    dealt: frozenset[str] = frozenset()  # this turn's deck before the first draw
    drawn: frozenset[str] = frozenset()
    spent: frozenset[str] = frozenset()  # gone for the rest of the battle
    kept: frozenset[str] = frozenset()  # with their players until the turn ends (F5)
    to_add: frozenset[str] = frozenset()
    to_take_out: frozenset[str] = frozenset()

    active: str | None = None
    fuel_rolled: bool = False
    came_on: bool = False
    rolls: Mapping[tuple[str, Purpose], int] = field(default_factory=dict)  # this turn's
    last_roll: Rolled | None = None
    outcome: tuple[Event, ...] = ()  # what came of it
    unnamed: Rolled | None = None  # a double whose unit can be named until the next card (A4)
    needs: frozenset[tuple[str, Shortage]] = frozenset()  # as the turn began, where S4 asks

    # What this turn's losses broke off, in case one was a mistake (D8).
    interrupted: str | None = None  # the unit that was active
    parted: Mapping[str, str] = field(default_factory=dict)  # a supply unit, and whom it served

    def holds(self, card: str) -> bool:
        """Whether the card is still to be drawn this turn."""
        if card not in self.dealt or card in self.drawn or card in self.spent:
            return False
        unit = self.units.get(card)
        return unit is None or not (unit.destroyed or unit.stage == "restocking")

    @property
    def deck(self) -> list[str]:
        return sorted(filter(self.holds, self.dealt))

    @property
    def deck_as_printed(self) -> list[str]:
        return list(filter(self.holds, self.scenario.cards))

    @property
    def cards_left(self) -> bool:
        return any(map(self.holds, self.dealt - self.drawn))

    def hit_by(self, shortage: Shortage, unit: str) -> bool:
        """F2, A1: whether the shortage is in force for this unit's side."""
        if shortage not in self.shortages:
            return False
        terms = self.scenario.shortage(shortage)
        return terms is None or hits(terms, self.scenario.all_units[unit].side)

    def profile(self, unit: str) -> Profile:
        """S2: its experience and morale just now."""
        return self.scenario.profile(unit, serving=self.units[unit].target)

    def awaited(self, unit: str) -> bool:
        """V4: a reinforcement that has not come yet."""
        return self.turn < self.scenario.all_units[unit].from_turn and not self.units[unit].on_table

    def side(self, side: str) -> str:
        if side not in self.scenario.side_ids:
            raise Refusal(None, Reason.UNKNOWN_SIDE, side)
        return side

    def known(self, unit: str) -> Unit:
        if unit not in self.units:
            raise Refusal(None, Reason.UNKNOWN_UNIT, unit)
        return self.units[unit]

    def surviving(self, unit: str) -> Unit:
        if self.known(unit).destroyed:
            raise Refusal("D6", Reason.DESTROYED, unit)
        return self.units[unit]

    def acting(self) -> str:
        if self.active is None:
            raise Refusal("D4", Reason.NO_ACTIVE_UNIT)
        return self.active


def before_play(scenario: BattleScenario) -> Battle:
    """The battle before its first turn."""
    units = {unit.id: Unit(on_table=unit.from_turn == 1) for unit in scenario.units}
    for truck in scenario.supply_units:
        units[truck.id] = Unit(on_table=truck.on_table and truck.from_turn == 1, stage="ready")
    return Battle(scenario, units, own_dice=scenario.dice == "own")
