"""A battle at one moment. It is never changed: each event makes a new one."""

from collections.abc import Mapping

from msgspec import Struct, field

from quartermaster.rules.commands import Stage
from quartermaster.rules.dice import RollKind
from quartermaster.rules.events import Event, Rolled
from quartermaster.rules.refusal import Reason, Refusal
from quartermaster.rules.scenario import (
    SHORTAGE_CARDS,
    BattleScenario,
    FightingUnit,
    Profile,
    Shortage,
    SupplyUnit,
    hits,
)


class Fighter(Struct, frozen=True):
    on_table: bool
    destroyed: bool = False
    fuel: bool = True
    ammo: bool = True
    hidden: bool = False
    step: int = 0  # G5: 0 is steady
    arriving: bool = False  # V6: it has yet to pass its test

    @property
    def lacks(self) -> tuple[Shortage, ...]:
        return tuple(kind for kind in SHORTAGE_CARDS.values() if not getattr(self, kind))

    @property
    def present(self) -> bool:
        return self.on_table and not self.destroyed

    @property
    def in_need(self) -> bool:
        """S4: it is out of something, and a supply unit could get to it."""
        return not (self.fuel and self.ammo) and self.present


class Supplier(Struct, frozen=True):
    on_table: bool
    loads: int
    destroyed: bool = False
    stage: Stage = "ready"
    target: str | None = None
    restocks_until: int = 0


Unit = Fighter | Supplier


class Battle(Struct, frozen=True):
    scenario: BattleScenario  # as it stands now: corrections and D9 change it
    units: Mapping[str, Unit]
    own_dice: bool
    turn: int = 0
    over: bool = False
    winner: str | None = None
    judged: bool = False  # the players have said who won, if anyone did (D7)
    out_of_turns: bool = False  # it is over because its last turn ended
    shortages: frozenset[Shortage] = frozenset()

    dealt: frozenset[str] = frozenset()  # this turn's deck before the first draw
    drawn: frozenset[str] = frozenset()
    spent: frozenset[str] = frozenset()  # gone for the rest of the battle
    kept: frozenset[str] = frozenset()  # with their players until the turn ends (F5)
    to_add: frozenset[str] = frozenset()
    to_take_out: frozenset[str] = frozenset()

    hiding: frozenset[str] = frozenset()  # hidden and on the table as the turn began (G3)
    last_card: str | None = None  # of this turn
    called: frozenset[str] = frozenset()  # by that card (G4)
    answered: frozenset[str] = frozenset()  # those of them that have been activated
    active: str | None = None
    made: frozenset[RollKind] = frozenset()  # in this activation
    came_on: bool = False
    rolls: Mapping[tuple[str, RollKind], int] = field(default_factory=dict)  # this turn's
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
        owner = self.scenario.card_owners.get(card)
        if owner is None:
            return True
        unit = self.units[owner]
        if unit.destroyed:
            return False
        if isinstance(unit, Supplier):
            return unit.stage not in ("restocking", "spent")
        return unit.on_table or (card == owner and not self._has_had_its_turn(owner))

    def _has_had_its_turn(self, unit: str) -> bool:
        """G1: off the table, a unit has one card a turn."""
        return unit in self.kept or not self.drawn.isdisjoint(self.scenario.cards_of[unit])

    @property
    def callable(self) -> list[str]:
        """G4: the units that the last card can still activate."""
        return sorted(unit for unit in self.called - self.answered if self.fighter(unit).present)

    @property
    def deck(self) -> list[str]:
        return sorted(filter(self.holds, self.dealt))

    @property
    def deck_as_printed(self) -> list[str]:
        return list(filter(self.holds, self.scenario.draws))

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
        has = self.units[unit]
        return self.scenario.profile(unit, has.target if isinstance(has, Supplier) else None)

    def awaited(self, unit: str) -> bool:
        """V4: a reinforcement that has not come yet."""
        return self.turn < self.scenario.all_units[unit].from_turn and not self.units[unit].on_table

    def fighter(self, unit: str) -> Fighter:
        if not isinstance(found := self.units[unit], Fighter):
            raise KeyError(unit)
        return found

    def supplier(self, unit: str) -> Supplier:
        if not isinstance(found := self.units[unit], Supplier):
            raise KeyError(unit)
        return found

    @property
    def fighters(self) -> dict[str, Fighter]:
        return {id_: unit for id_, unit in self.units.items() if isinstance(unit, Fighter)}

    @property
    def suppliers(self) -> dict[str, Supplier]:
        return {id_: self.supplier(id_) for id_ in self.scenario.trucks}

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

    def surviving_fighter(self, unit: str, rule: str) -> Fighter:
        if not isinstance(found := self.surviving(unit), Fighter):
            raise Refusal(rule, Reason.FIGHTING_ONLY, unit)
        return found

    def surviving_supplier(self, unit: str, rule: str) -> Supplier:
        if not isinstance(found := self.surviving(unit), Supplier):
            raise Refusal(rule, Reason.SUPPLY_ONLY, unit)
        return found

    def acting(self) -> str:
        if self.active is None:
            raise Refusal("D4", Reason.NO_ACTIVE_UNIT)
        return self.active


def before_play(scenario: BattleScenario) -> Battle:
    """The battle before its first turn."""
    units = {id_: as_it_starts(spec) for id_, spec in scenario.all_units.items()}
    return Battle(scenario, units, own_dice=scenario.dice == "own")


def as_it_starts(spec: FightingUnit | SupplyUnit) -> Unit:
    on_table = spec.from_turn == 1 and comes_on(spec)
    if isinstance(spec, SupplyUnit):
        return Supplier(on_table, spec.loads)
    arriving = spec.arrives_on is not None
    return Fighter(on_table, fuel=spec.fuel, ammo=spec.ammo, hidden=spec.hidden, arriving=arriving)


def comes_on(spec: FightingUnit | SupplyUnit) -> bool:
    """V4, V6, S1, S9: whether it is put on the table as its turn begins."""
    if isinstance(spec, SupplyUnit):
        return spec.on_table or spec.fixed
    return spec.arrives_on is None
