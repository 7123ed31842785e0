"""A scenario: everything that is settled before the first turn."""

from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, ClassVar, Literal, NamedTuple

from msgspec import Meta, Struct, field

TABLE = "table"
GM = "gm"
END_TURN = "end-turn"
PRODUCTION = "production"
RECONNAISSANCE = "reconnaissance"
MOVEMENT = "movement"
COMBAT = "combat"
TRUCKS = "Supply"  # L2: a side's supply unit is called this, and the side's name

MAX_UNITS = 1000
MAX_SIDES = 20
MAX_STOP_CARDS = 9
MAX_FIRE_DICE = 20
MAX_CARDS = 3  # of one unit
MAX_STEPS = 9
MAX_LOADS = 999
MAX_TURNS = 9999
MAX_POINTS = 1_000_000_000
MAX_NAME = 200
MAX_AREAS = 200
MAX_DEPOTS = 100

Shortage = Literal["fuel", "ammo"]
SHORTAGE_CARDS: dict[str, Shortage] = {"no-fuel": "fuel", "no-ammo": "ammo"}
STOP_CARDS = (END_TURN, *(f"{END_TURN}-{n}" for n in range(2, MAX_STOP_CARDS + 1)))
RESERVED_IDS = frozenset({TABLE, GM, *SHORTAGE_CARDS, *STOP_CARDS})

HIDDEN = "hidden-"  # and a side's id: the card of its hidden units (G3)
EXPERIENCE = {"green": 4, "regular": 5, "veteran": 6, "elite": 7}  # X2: this or less
EXPERIENCE_OVER = {"green": 7, "regular": 6, "veteran": 5, "elite": 4}  # this or more
STEPS = ("pinned", "demoralised", "routing")
PHASES = (PRODUCTION, RECONNAISSANCE, MOVEMENT, COMBAT, "victory")

# No control characters, so that a name is safe to print wherever it came from.
_PRINTABLE = r"\A[^\x00-\x1f\x7f-\x9f]*\Z"
Id = Annotated[
    str, Meta(min_length=1, max_length=MAX_NAME, pattern=r"\A[^\s\x00-\x1f\x7f-\x9f]*\Z")
]
Name = Annotated[str, Meta(max_length=MAX_NAME, pattern=_PRINTABLE)]
Text = Annotated[str, Meta(max_length=600, pattern=_PRINTABLE)]
Turn = Annotated[int, Meta(ge=1, le=MAX_TURNS)]
Score = Annotated[int, Meta(ge=1, le=10)]
Morale = Annotated[int, Meta(ge=0, le=10)]
Points = Annotated[int, Meta(ge=0, le=MAX_POINTS)]


class Side(Struct, frozen=True, kw_only=True):
    id: Id
    name: Name = ""


class Troop(Struct, frozen=True, kw_only=True):
    """What stands on the table and is activated as one."""

    id: Id
    name: Name = ""
    motorised: bool = False
    experience: Name = "regular"
    fire_dice: Annotated[int, Meta(ge=2, le=MAX_FIRE_DICE)] = 2
    cards: Annotated[int, Meta(ge=1, le=MAX_CARDS)] = 1
    ap: Annotated[int, Meta(ge=1, le=9)] | None = None
    runs_out_on: Score | None = None  # in place of the scenario's (F7)


class FightingUnit(Troop, frozen=True, kw_only=True):
    side: Id
    morale: Morale | None = None
    from_turn: Turn = 1
    isolated: bool = False  # a supply unit with no list does not serve it (L2)
    fuel: bool = True  # with `ammo`, how it starts (F7)
    ammo: bool = True
    hidden: bool = False
    arrives_on: Score | None = None


def card_ids(unit: str, cards: int) -> tuple[str, ...]:
    """G1."""
    return (unit, *(f"{unit}/{n}" for n in range(2, cards + 1)))


class SupplyUnit(Struct, frozen=True, kw_only=True):
    id: Id
    name: Name = ""
    side: Id
    supports: tuple[Id, ...] | None = None
    vehicles: Annotated[int, Meta(ge=1, le=999)] = 1
    on_table: bool = False
    from_turn: Turn = 1
    carries: Literal["both", "fuel", "ammo"] = "both"
    experience: Name | None = None  # with `morale`, its own values in place of S2's
    morale: Morale | None = None
    loads: Annotated[int, Meta(ge=1, le=MAX_LOADS)] = 1
    restocks: bool = True
    fixed: bool = False

    @property
    def refills(self) -> bool:
        """S9."""
        return self.restocks and not self.fixed

    @property
    def cargo(self) -> tuple[Shortage, ...]:
        return ("fuel", "ammo") if self.carries == "both" else (self.carries,)


class EventCard(Struct, frozen=True, kw_only=True):
    id: Id
    name: Name = ""
    text: Text
    from_turn: Turn = 1
    once: bool = True
    calls: tuple[Id, ...] = ()


class Fuel(Struct, frozen=True, kw_only=True):
    from_turn: Turn
    sides: tuple[Id, ...] | None = None
    runs_out_on: Score = 6
    roll: Literal["activation", "move"] = "activation"


class Ammo(Struct, frozen=True, kw_only=True):
    from_turn: Turn = 1
    sides: tuple[Id, ...] | None = None


def hits(terms: Fuel | Ammo, side: str) -> bool:
    """F2: a shortage that names no side hits them all."""
    return not terms.sides or side in terms.sides


class Supply(Struct, frozen=True, kw_only=True):
    restock_turns: Annotated[int, Meta(ge=0, le=MAX_TURNS)] = 1
    card: Literal["called", "always"] = "called"


class MoraleTerms(Struct, frozen=True, kw_only=True):
    steps: tuple[Name, ...] = STEPS


class Profile(NamedTuple):
    experience: str
    morale: int | None


class BattleSettings(Struct, frozen=True, kw_only=True):
    """How a battle is played, whoever fights it."""

    last_turn: Turn | None = None
    deck: Literal["cards", "box", "none"] = "cards"
    end_turn_card: bool = False
    stop_cards: Annotated[int, Meta(ge=0, le=MAX_STOP_CARDS)] = 0
    experience_test: Literal["over", "under"] = "under"
    dice: Literal["box", "own"] = "box"
    supply: Supply = Supply()
    experience: dict[str, Score] = field(default_factory=EXPERIENCE.copy)
    morale: MoraleTerms | None = None

    @property
    def usual_level(self) -> str:
        """For a unit that comes in during play."""
        return "regular" if "regular" in self.experience else next(iter(self.experience))


class BattleScenario(
    BattleSettings, frozen=True, kw_only=True, dict=True, tag_field="kind", tag="battle"
):
    kind: ClassVar = "battle"
    has_secrets: ClassVar = False

    name: Name = ""
    sides: tuple[Side, ...]
    units: tuple[FightingUnit, ...]
    supply_units: tuple[SupplyUnit, ...] = ()
    # With the numbered deck, whose card 1 is, and so on. The box sets it: no file can.
    numbered: Annotated[tuple[str, ...], Meta(extra={"in_files": False})] = ()
    events: tuple[EventCard, ...] = ()
    fuel: Fuel | None = None
    ammo: Ammo | None = None

    @cached_property
    def numbers(self) -> dict[str, int]:
        return {id_: number for number, id_ in enumerate(self.numbered, 1)}

    @cached_property
    def side_ids(self) -> tuple[str, ...]:
        return tuple(side.id for side in self.sides)

    @cached_property
    def fighters(self) -> dict[str, FightingUnit]:
        return {unit.id: unit for unit in self.units}

    @cached_property
    def trucks(self) -> dict[str, SupplyUnit]:
        return {unit.id: unit for unit in self.supply_units}

    @cached_property
    def all_units(self) -> dict[str, FightingUnit | SupplyUnit]:
        return {**self.fighters, **self.trucks}

    @cached_property
    def event_cards(self) -> dict[str, EventCard]:
        return {event.id: event for event in self.events}

    @cached_property
    def stops(self) -> tuple[str, ...]:
        """The cards of which the last one drawn ends the turn (D5, V2)."""
        return STOP_CARDS[: max(self.stop_cards, self.end_turn_card)]

    @cached_property
    def cards_of(self) -> dict[str, tuple[str, ...]]:
        """G1: each unit's cards."""
        fighters = {unit.id: card_ids(unit.id, unit.cards) for unit in self.units}
        return fighters | {truck: (truck,) for truck in self.trucks}

    @cached_property
    def card_owners(self) -> dict[str, str]:
        """The unit that a card activates."""
        return {card: unit for unit, cards in self.cards_of.items() for card in cards}

    @cached_property
    def hidden_cards(self) -> dict[str, str]:
        """G3: the card that a side's hidden units share, and that side."""
        hiding = {unit.side for unit in self.units if unit.hidden and self.deck != "none"}
        return {HIDDEN + side: side for side in self.side_ids if side in hiding}

    @cached_property
    def draws(self) -> dict[str, int]:
        """All that can be drawn, and its place in the printed deck."""
        shortages = [card for card, kind in SHORTAGE_CARDS.items() if self.shortage(kind)]
        if self.deck == "none":
            shortages = []
        own = (*self.card_owners, *self.hidden_cards, *shortages, *self.event_cards, *self.stops)
        return {card: place for place, card in enumerate(dict.fromkeys((*self.numbered, *own)))}

    @cached_property
    def cards(self) -> dict[str, int]:
        """Those that need a card. With no deck, a unit's one card is tapped again (G1)."""
        if self.deck != "none":
            return self.draws
        further = self.card_owners.keys() - self.all_units.keys()
        return {card: place for card, place in self.draws.items() if card not in further}

    @cached_property
    def names(self) -> dict[str, str]:
        """Of each card and side; empty where the box has its own word for it."""
        names = dict.fromkeys(self.draws, "")
        for thing in (*self.sides, *self.all_units.values(), *self.events):
            names[thing.id] = thing.name
        for unit, cards in self.cards_of.items():
            names |= {card: f"{names[unit]} ({n})" for n, card in enumerate(cards[1:], 2)}
        return names

    @property
    def seats(self) -> list[str]:
        return [*(side.id for side in self.sides), GM]

    @cached_property
    def supported(self) -> dict[str, tuple[str, ...]]:
        """S2: the units that each supply unit may serve."""
        reached = [unit for unit in self.units if not unit.isolated]
        sides = {s.id: tuple(u.id for u in reached if u.side == s.id) for s in self.sides}
        return {truck.id: truck.supports or sides[truck.side] for truck in self.supply_units}

    @cached_property
    def supporters(self) -> dict[str, list[str]]:
        """The supply units that may serve each fighting unit."""
        trucks: dict[str, list[str]] = {unit: [] for unit in self.fighters}
        for truck, units in self.supported.items():
            for unit in units:
                trucks[unit].append(truck)
        return trucks

    @property
    def short_sides(self) -> tuple[str, ...]:
        """Those that a shortage of either kind would hit."""
        terms = [terms for terms in (self.fuel, self.ammo) if terms]
        return tuple(side for side in self.side_ids if any(hits(t, side) for t in terms))

    def shortage(self, kind: Shortage) -> Fuel | Ammo | None:
        return self.fuel if kind == "fuel" else self.ammo

    def runs_out_on(self, unit: str) -> int:
        """F3, F7. A shortage that a correction started has no table (D8)."""
        return self.fighters[unit].runs_out_on or (self.fuel or Fuel(from_turn=1)).runs_out_on

    def carriers(self, unit: str, stock: Shortage) -> list[str]:
        """S6: the supply units that may bring this unit fuel, or ammunition."""
        return [truck for truck in self.supporters[unit] if stock in self.trucks[truck].cargo]

    def profile(self, unit: str, serving: str | None = None) -> Profile:
        """S2: a supply unit is as the first on its list; with no list, as the unit it serves."""
        truck = self.trucks.get(unit)
        if truck is None:
            return Profile(self.fighters[unit].experience, self.fighters[unit].morale)
        first = self.supported[unit] or [u.id for u in self.units if u.side == truck.side]
        like = self.fighters[serving if serving and not truck.supports else first[0]]
        morale = like.morale if truck.morale is None else truck.morale
        return Profile(truck.experience or like.experience, morale)


class Army(Struct, frozen=True, kw_only=True):
    id: Id
    name: Name = ""
    points: Points = 0
    production: Points = 0
    depots: dict[Name, Points] = field(default_factory=dict)  # C10


class Area(Struct, frozen=True, kw_only=True):
    """M1. Once it is checked, `held_by` has its default, but `next_to` is still one-way."""

    id: Id
    name: Name = ""
    next_to: tuple[Id, ...] = ()
    base: Id | None = None
    held_by: Id | None = None
    production: Points = 0
    value: Points = 0
    x: Annotated[float, Meta(ge=0, le=100)] | None = None
    y: Annotated[float, Meta(ge=0, le=100)] | None = None


class MapTerms(Struct, frozen=True, kw_only=True):
    wins_with: Annotated[int, Meta(ge=1, le=MAX_POINTS)] | None = None  # M8


def roads(areas: Sequence[Area]) -> dict[str, tuple[str, ...]]:
    """M1: each area's neighbours, in the order of the areas. A road goes both ways."""
    order = {area.id: n for n, area in enumerate(areas)}
    near = {area.id: set(area.next_to) for area in areas}
    for area in areas:
        for other in area.next_to:
            near[other].add(area.id)
    return {id_: tuple(sorted(others, key=order.__getitem__)) for id_, others in near.items()}


class MapTroop(Troop, frozen=True, kw_only=True):
    cost: Points | None = None  # of buying it back (C9)


class MapUnit(MapTroop, frozen=True, kw_only=True):
    """With no troops listed, it is its own one troop (L2)."""

    side: Id
    upkeep: Points = 0
    morale: Morale = 9
    place: Name = ""
    speed: Annotated[int, Meta(ge=0, le=MAX_AREAS)] | None = None  # M2
    from_turn: Turn = 1  # C10
    troops: tuple[MapTroop, ...] = ()


class BattleTerms(BattleSettings, frozen=True, kw_only=True):
    delivery_points: Annotated[int, Meta(ge=0, le=100_000)] = 0


class TruceTerms(Struct, frozen=True, kw_only=True):
    minimum_turns: Annotated[int, Meta(ge=1, le=500)] = 5
    morale: Morale = 9


class CampaignScenario(
    Struct, frozen=True, kw_only=True, dict=True, tag_field="kind", tag="campaign"
):
    kind: ClassVar = "campaign"
    has_secrets: ClassVar = True
    numbers: ClassVar[dict[str, int]] = {}

    name: Name = ""
    last_turn: Turn | None = None
    phases: tuple[Name, ...] = PHASES
    gm: bool = True
    sides: tuple[Army, ...]
    units: tuple[MapUnit, ...] = ()
    truce: TruceTerms = TruceTerms()
    battles: BattleTerms = field(default_factory=BattleTerms)
    areas: tuple[Area, ...] = ()
    map: MapTerms = MapTerms()

    @cached_property
    def area(self) -> dict[str, Area]:
        return {area.id: area for area in self.areas}

    @cached_property
    def roads(self) -> dict[str, tuple[str, ...]]:
        return roads(self.areas)

    @cached_property
    def bases(self) -> dict[str, tuple[str, ...]]:
        return {s.id: tuple(a.id for a in self.areas if a.base == s.id) for s in self.sides}

    def area_called(self, id_: str) -> str | None:
        """Its id as the scenario spells it."""
        return next((known for known in self.area if known.casefold() == id_.casefold()), None)

    @property
    def seats(self) -> list[str]:
        """Each general's, and the GM's if there is one."""
        return [side.id for side in self.sides] + [GM] * self.gm

    @property
    def cards(self) -> dict[str, int]:
        return {seat: place for place, seat in enumerate(self.seats)}

    @property
    def names(self) -> dict[str, str]:
        """Of the sides alone: its units are secret (C5)."""
        return {side.id: side.name for side in self.sides}


Scenario = BattleScenario | CampaignScenario
