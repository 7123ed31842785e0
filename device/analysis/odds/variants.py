"""The changes that a scenario's author might make, to be played beside the original."""

from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from quartermaster.device.analysis.odds.players import Style
from quartermaster.rules.odds import can_lack, risks
from quartermaster.rules.scenario import Ammo, BattleScenario, Fuel, SupplyUnit

DELAY = 2  # turns
Terms = TypeVar("Terms", Fuel, Ammo)


class Variant(NamedTuple):
    scenario: BattleScenario
    style: Style


def variants(scenario: BattleScenario, style: Style) -> dict[str, Variant]:
    """Those that could make a difference, by name."""
    odds = risks(scenario)
    lacks = {stock for unit, its in odds.items() for stock in can_lack(scenario, unit, its)}
    found = {}
    if "fuel" in lacks:
        other = replace(style, when_dry="leave" if style.when_dry == "wait" else "wait")
        found[str(other.when_dry)] = Variant(scenario, other)
    if lacks:
        found["one_more_truck"] = Variant(_with_more_trucks(scenario), style)
    if any(unit.dry_per_move or unit.empty_per_shot for unit in odds.values()):
        later = replace(scenario, fuel=_delayed(scenario.fuel), ammo=_delayed(scenario.ammo))
        found["later_shortages"] = Variant(later, style)
    return found


def _with_more_trucks(scenario: BattleScenario) -> BattleScenario:
    """Sides do not share supplies, so one game tries another truck for all of them."""
    sides = dict.fromkeys(unit.side for unit in scenario.units)
    more = (SupplyUnit(id=f"extra {side}", side=side) for side in sides)  # no real id has a space
    return replace(scenario, supply_units=(*scenario.supply_units, *more))


def _delayed(terms: Terms | None) -> Terms | None:
    return replace(terms, from_turn=terms.from_turn + DELAY) if terms else None
