"""A battle as the editor holds it. The phone keeps it until it is saved, and the box nothing."""

from typing import Literal

from msgspec import Struct

from quartermaster.device.armies.model import Cargo
from quartermaster.rules.scenario import BattleScenario, FightingUnit, SupplyUnit, hits


class Side(Struct, kw_only=True):
    id: str  # one that is not in the source only tells it from the others, until it is saved
    name: str
    fuel: bool = True  # whether that shortage hits it
    ammo: bool = True


class Unit(Struct, kw_only=True):
    id: str
    like: str = ""  # the source's unit from which it has what the editor does not show
    name: str
    side: str
    kind: Literal["foot", "motorised", "supply"] = "foot"
    experience: str = "regular"
    morale: int | None = None
    from_turn: int = 1
    count: int = 1  # a supply unit's vehicles; of any other, how many its army list gave
    carries: Cargo = "both"
    supports: list[str] = []
    guesses: dict[str, str] = {}  # by the field that was guessed


class Draft(Struct, kw_only=True):
    source: str = ""  # the file's text when editing began
    name: str = ""
    last_turn: int | None = None
    fuel_from: int = 1
    ammo_from: int = 1
    sides: list[Side]
    units: list[Unit] = []
    guesses: list[str] = []  # about the army lists as a whole


def draft_of(scenario: BattleScenario, source: str = "") -> Draft:
    fuel, ammo = scenario.fuel, scenario.ammo
    return Draft(
        source=source,
        name=scenario.name,
        last_turn=scenario.last_turn,
        fuel_from=fuel.from_turn if fuel else 1,
        ammo_from=ammo.from_turn if ammo else 1,
        sides=[
            Side(
                id=side.id,
                name=side.name,
                fuel=bool(fuel and hits(fuel, side.id)),
                ammo=bool(ammo and hits(ammo, side.id)),
            )
            for side in scenario.sides
        ],
        units=[_unit(unit, scenario.usual_level) for unit in scenario.all_units.values()],
    )


def _unit(spec: FightingUnit | SupplyUnit, usual_level: str) -> Unit:
    unit = Unit(id=spec.id, like=spec.id, name=spec.name, side=spec.side, from_turn=spec.from_turn)
    if isinstance(spec, SupplyUnit):
        unit.kind, unit.experience = "supply", usual_level
        unit.count, unit.carries = spec.vehicles, spec.carries
        unit.supports = list(spec.supports or ())
    else:
        unit.kind = "motorised" if spec.motorised else "foot"
        unit.experience, unit.morale = spec.experience, spec.morale
    return unit
