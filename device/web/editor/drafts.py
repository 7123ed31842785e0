"""A scenario as the editor holds it. The phone keeps it until it is saved, and the box nothing.

An id that is not in the source only tells its entry from the others, until it is saved.
"""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from quartermaster.device.armies.model import Cargo
from quartermaster.device.present.campaign.layout import positions
from quartermaster.rules import scenario as rules

Kind = Literal["battle", "campaign"]
USUAL_MORALE = rules.MapUnit(id="", side="").morale


class Side(Struct, kw_only=True):
    id: str = ""
    name: str = ""
    fuel: bool = True  # whether that shortage hits it
    ammo: bool = True
    points: int = 0
    production: int = 0


class Unit(Struct, kw_only=True):
    """A fighting or supply unit, or in a campaign a unit or one of its troops."""

    id: str = ""
    like: str = ""  # the source's unit from which it has what the editor does not show
    name: str = ""
    side: str = ""
    within: str = ""  # the unit whose troop it is
    kind: Literal["foot", "motorised", "supply"] = "foot"
    experience: str = "regular"
    morale: int | None = None
    from_turn: int = 1
    cards: int = 1
    ap: int | None = None
    runs_out_on: int | None = None
    arrives_on: int | None = None
    hidden: bool = False
    dry: bool = False
    empty: bool = False
    count: int = 1  # a supply unit's vehicles; of any other, how many its army list gave
    carries: Cargo = "both"
    supports: list[str] = []
    loads: int = 1
    spent: bool = False  # once its loads are gone: it does not restock
    fixed: bool = False
    upkeep: int = 0
    place: str = ""  # on a map an area's id, and empty for its side's base
    speed: int | None = None
    cost: int | None = None
    guesses: dict[str, str] = {}  # by the field that was guessed
    listed: bool = False  # it is a line of an army list
    left_out: bool = False  # and is not saved


class Event(Struct, kw_only=True):
    id: str = ""
    name: str = ""
    text: str = ""
    from_turn: int = 1
    recurs: bool = False
    calls: list[str] = []


class Depot(Struct, kw_only=True):
    id: str = ""
    name: str = ""
    side: str = ""
    points: int = 0


class Area(Struct, kw_only=True):
    id: str = ""
    name: str = ""
    x: float = 50
    y: float = 50
    next_to: list[str] = []  # a road is listed at either end, or at both
    base: str = ""
    held_by: str = ""  # empty: the side whose base it is, else nobody
    production: int = 0
    value: int = 0


class Draft(Struct, kw_only=True):
    kind: Kind = "battle"
    source: str = ""  # the file's text when editing began
    name: str = ""
    last_turn: int | None = None
    sides: list[Side]
    units: list[Unit] = []
    guesses: list[str] = []  # about the army lists as a whole
    # Of the battle, or of all the campaign's battles:
    deck: Literal["cards", "box", "none"] = "cards"
    stop_cards: int = 0  # one is the end-of-turn card
    morale_tests: bool = False
    # Of a battle:
    fuel_from: int = 1
    ammo_from: int = 1
    events: list[Event] = []
    # Of a campaign:
    gm: bool = True
    truce_turns: int = rules.TruceTerms().minimum_turns
    battle_turns: int | None = None
    delivery_points: int = 0
    wins_with: int | None = None
    depots: list[Depot] = []
    areas: list[Area] = []


def draft_of(scenario: rules.Scenario, source: str = "") -> Draft:
    draft = _battle(scenario) if isinstance(scenario, rules.BattleScenario) else _campaign(scenario)
    terms = battle_settings(scenario)
    draft.source, draft.name, draft.last_turn = source, scenario.name, scenario.last_turn
    draft.deck, draft.morale_tests = terms.deck, terms.morale is not None
    draft.stop_cards = stop_cards(terms)
    return draft


def battle_settings(scenario: rules.Scenario) -> rules.BattleSettings:
    return scenario if isinstance(scenario, rules.BattleScenario) else scenario.battles


def stop_cards(terms: rules.BattleSettings) -> int:
    return terms.stop_cards or (1 if terms.end_turn_card else 0)


def _battle(battle: rules.BattleScenario) -> Draft:
    def is_hit(side: rules.Side, terms: rules.Fuel | rules.Ammo | None) -> bool:
        return terms is not None and rules.hits(terms, side.id)

    fuel, ammo = battle.fuel, battle.ammo
    return Draft(
        fuel_from=fuel.from_turn if fuel else 1,
        ammo_from=ammo.from_turn if ammo else 1,
        sides=[
            Side(id=side.id, name=side.name, fuel=is_hit(side, fuel), ammo=is_hit(side, ammo))
            for side in battle.sides
        ],
        units=[*map(_fighter, battle.units), *map(_truck, battle.supply_units)],
        events=[*map(_event, battle.events)],
    )


def _troop(spec: rules.Troop, side: str) -> Unit:
    return Unit(
        id=spec.id,
        like=spec.id,
        name=spec.name,
        side=side,
        kind="motorised" if spec.motorised else "foot",
        experience=spec.experience,
        cards=spec.cards,
        ap=spec.ap,
        runs_out_on=spec.runs_out_on,
    )


def _fighter(spec: rules.FightingUnit) -> Unit:
    unit = _troop(spec, spec.side)
    unit.morale, unit.from_turn, unit.arrives_on = spec.morale, spec.from_turn, spec.arrives_on
    unit.hidden, unit.dry, unit.empty = spec.hidden, not spec.fuel, not spec.ammo
    return unit


def _truck(spec: rules.SupplyUnit) -> Unit:
    return Unit(
        id=spec.id,
        like=spec.id,
        name=spec.name,
        side=spec.side,
        kind="supply",
        from_turn=spec.from_turn,
        count=spec.vehicles,
        carries=spec.carries,
        supports=list(spec.supports or ()),
        loads=spec.loads,
        spent=not spec.restocks,
        fixed=spec.fixed,
    )


def _event(spec: rules.EventCard) -> Event:
    return Event(
        id=spec.id,
        name=spec.name,
        text=spec.text,
        from_turn=spec.from_turn,
        recurs=not spec.once,
        calls=list(spec.calls),
    )


def _campaign(campaign: rules.CampaignScenario) -> Draft:
    placed = positions(campaign.areas) if campaign.areas else {}
    return Draft(
        kind="campaign",
        gm=campaign.gm,
        truce_turns=campaign.truce.minimum_turns,
        battle_turns=campaign.battles.last_turn,
        delivery_points=campaign.battles.delivery_points,
        wins_with=campaign.map.wins_with,
        sides=[
            Side(id=side.id, name=side.name, points=side.points, production=side.production)
            for side in campaign.sides
        ],
        depots=[
            Depot(id=f"{side.id} {name}", name=name, side=side.id, points=points)
            for side in campaign.sides
            for name, points in side.depots.items()
        ],
        units=[unit for spec in campaign.units for unit in _with_troops(spec, campaign)],
        areas=[_area(area, *placed[area.id]) for area in campaign.areas],
    )


def _with_troops(spec: rules.MapUnit, campaign: rules.CampaignScenario) -> Iterator[Unit]:
    unit = _troop(spec, spec.side)
    unit.morale, unit.from_turn, unit.upkeep = spec.morale, spec.from_turn, spec.upkeep
    unit.speed, unit.cost = spec.speed, spec.cost
    if spec.place != next(iter(campaign.bases[spec.side]), ""):
        unit.place = spec.place
    yield unit
    for own in spec.troops:
        troop = _troop(own, spec.side)
        troop.within, troop.cost, troop.morale = spec.id, own.cost, spec.morale
        yield troop


def _area(spec: rules.Area, x: float, y: float) -> Area:
    return Area(
        id=spec.id,
        name=spec.name,
        x=x,
        y=y,
        next_to=list(spec.next_to),
        base=spec.base or "",
        held_by="" if spec.held_by == spec.base else spec.held_by or "",
        production=spec.production,
        value=spec.value,
    )
