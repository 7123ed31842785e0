"""How a battle's units stand, and what a roll came to."""

from quartermaster.device.i18n import N_, _, ngettext
from quartermaster.device.present.names import card_name, level_name
from quartermaster.rules import events as ev
from quartermaster.rules.battle import supply
from quartermaster.rules.battle.rolls import good_faces
from quartermaster.rules.battle.state import Battle
from quartermaster.rules.dice import Purpose
from quartermaster.rules.scenario import SupplyUnit

STAGES = {
    "ready": N_("Ready"),
    "resupplying": N_("Resupplying"),
    "empty": N_("Empty"),
    "restocking": N_("Restocking"),
}


def status(battle: Battle, unit: str) -> list[str]:
    """What is wrong with a fighting unit, if anything; how far a supply unit has come."""
    state, scenario = battle.units[unit], battle.scenario
    if state.destroyed:
        return [_("Destroyed")]
    if battle.awaited(unit):
        return [_("Arrives in turn {turn}").format(turn=scenario.all_units[unit].from_turn)]
    if state.stage:
        return [_stage(battle, unit)]
    lines = [] if state.on_table else [_("Off the table")]
    if not state.fuel:
        lines.append(_("Out of fuel"))
    if not state.ammo:
        lines.append(_("Out of ammo"))
    if state.in_need:
        lines += _relief(battle, unit)
    return lines


def particulars(battle: Battle, unit: str) -> list[str]:
    """The status, and then all else that the box knows of a unit."""
    scenario = battle.scenario
    profile = battle.profile(unit)
    lines = status(battle, unit) or [_("Fuel and ammo OK")]
    if unit in scenario.trucks:
        waiting = ", ".join(card_name(u, scenario) for u in supply.waiting_for(battle, unit))
        lines += [_("In need: {units}").format(units=waiting)] if waiting else []
        n = scenario.trucks[unit].vehicles
        lines.append(ngettext("{n} vehicle", "{n} vehicles", n).format(n=n))
        lines += cargo(scenario.trucks[unit])
    lines += [level_name(profile.experience), needs(battle, unit, "test")]
    if profile.morale is not None:
        lines.append(_("Morale {morale}").format(morale=profile.morale))
    return [*lines, card_name(scenario.all_units[unit].side, scenario)]


def _relief(battle: Battle, unit: str) -> list[str]:
    """S7: what help a unit in need can expect."""
    if trucks := supply.serving(battle, unit):
        return [_("Alongside: {truck}").format(truck=card_name(trucks[0], battle.scenario))]
    lacks = battle.units[unit].lacks
    coming = [stock for stock in lacks if supply.suppliers(battle, unit, stock)]
    if not coming:
        return [_("No supply unit left")]
    never = {"fuel": _("Nobody brings fuel"), "ammo": _("Nobody brings ammo")}
    return [_("Waiting for supply"), *(never[stock] for stock in lacks if stock not in coming)]


def cargo(truck: SupplyUnit) -> list[str]:
    """S6: nothing is said of one that carries both."""
    return {"both": [], "fuel": [_("Fuel only")], "ammo": [_("Ammo only")]}[truck.carries]


def shortages(battle: Battle) -> dict[str, str]:
    names = {"fuel": _("Fuel shortage"), "ammo": _("Ammo shortage")}
    return {kind: name for kind, name in names.items() if kind in battle.shortages}


def verdict(battle: Battle, roll: ev.Rolled, events: tuple[ev.Event, ...]) -> str:
    match roll.purpose, roll.good:
        case "fuel", good:
            return _("MOVES") if good else _("OUT OF FUEL")
        case "test", True:
            return _("DELIVERED") if battle.units[roll.unit].stage else _("BACK ON, 1 AP")
        case "test", False:
            return _("FAILED")
        case _, True:
            return _("FIRES")
    return _("OUT OF AMMO") if ev.RanOutOfAmmo(roll.unit) in events else _("DOUBLE")


def needs(battle: Battle, unit: str, purpose: Purpose) -> str:
    """What the die must show."""
    faces = good_faces(battle, unit, purpose)
    if purpose == "fuel":
        return _("Fuel: dry on {score}+").format(score=faces.stop)
    if faces.stop > 10:
        return _("Pass on {score}+").format(score=faces.start)
    return _("Pass on {score} or less").format(score=faces.stop - 1)


def _stage(battle: Battle, truck: str) -> str:
    state = battle.units[truck]
    if state.target:
        return _("Resupplying {unit}").format(unit=card_name(state.target, battle.scenario))
    if state.stage == "empty":
        return _("Empty, must restock")
    if state.stage == "restocking":
        return _("Restocking, ready in turn {turn}").format(turn=state.restocks_until)
    return _("Ready, on table") if state.on_table else _("Ready, off table")
