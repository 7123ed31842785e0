"""How a battle's units stand, and what a roll came to."""

from collections.abc import Collection

from quartermaster.device.i18n import N_, _, ngettext, pgettext
from quartermaster.device.present.names import card_name, level_name
from quartermaster.rules import events as ev
from quartermaster.rules.battle import supply
from quartermaster.rules.battle.legal import owed
from quartermaster.rules.battle.rolls import good_faces
from quartermaster.rules.battle.state import Battle
from quartermaster.rules.dice import Purpose
from quartermaster.rules.scenario import Shortage, SupplyUnit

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
        lines.append(_("Out of ammo: defensive fire only") if state.on_table else _("Out of ammo"))
    if state.in_need:
        lines += _relief(battle, unit)
    return lines


def activation(battle: Battle, unit: str) -> list[str]:
    """What the active unit must roll and what it may do."""
    has = battle.units[unit]
    if roll := owed(battle):
        must = [needs(battle, unit, roll)]
        if roll == "fuel":
            return must + status(battle, unit)
        return must + (status(battle, unit) if has.stage else [_("A pass gives 1 AP")])
    lines = status(battle, unit)
    return [_("Back on with 1 AP"), *lines] if battle.came_on else lines or [_("May move and fire")]


def others_in_need(battle: Battle, apart: bool) -> dict[str, list[str]]:
    """The names of all but the active unit, `apart` by what they lack or else together."""
    leads = {"fuel": pgettext("list", "No fuel"), "ammo": pgettext("list", "No ammo")}
    lists: dict[str, list[str]] = {}
    for id_, unit in battle.units.items():
        if unit.in_need and id_ != battle.active:
            for lead in [leads[stock] for stock in unit.lacks] if apart else [_("Short")]:
                lists.setdefault(lead, []).append(card_name(id_, battle.scenario))
    return lists


def board(battle: Battle) -> list[tuple[str, str]]:
    """A word on each unit that is short, then on each supply unit: the busy ones first."""
    alive = {id_: unit for id_, unit in battle.units.items() if not unit.destroyed}
    short = [id_ for id_, unit in alive.items() if unit.lacks]
    trucks = [id_ for id_, unit in alive.items() if unit.stage and not battle.awaited(id_)]
    trucks.sort(key=lambda truck: alive[truck].stage == "ready")
    notes = [(card_name(id_, battle.scenario), _in_a_word(battle, id_)) for id_ in short + trucks]
    return notes if short else [(_("Nobody is short."), ""), *notes]


def stocks(lacked: Collection[Shortage]) -> str:
    return _("fuel+ammo") if len(lacked) > 1 else _("fuel") if "fuel" in lacked else _("ammo")


def alongside(battle: Battle, unit: str) -> list[str]:
    names = (card_name(truck, battle.scenario) for truck in supply.serving(battle, unit)[:1])
    return [_("Alongside: {truck}").format(truck=name) for name in names]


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
    if served := alongside(battle, unit):
        return served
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


def _in_a_word(battle: Battle, unit: str) -> str:
    has = battle.units[unit]
    if has.target:
        return f"→ {card_name(has.target, battle.scenario)}"
    if has.stage == "restocking":
        return _("back in {turn}").format(turn=has.restocks_until)
    if has.stage == "empty":
        return _("unloaded")
    if has.stage:
        return _("on table") if has.on_table else _("off table")
    if not (has.on_table or has.fuel):
        return _("dry, away")
    if len(has.lacks) > 1:
        return _("dry, empty")
    return _("no ammo") if has.fuel else _("no fuel")


def _stage(battle: Battle, truck: str) -> str:
    state = battle.units[truck]
    if state.target:
        return _("Resupplying {unit}").format(unit=card_name(state.target, battle.scenario))
    if state.stage == "empty":
        return _("Empty, must restock")
    if state.stage == "restocking":
        return _("Restocking, ready in turn {turn}").format(turn=state.restocks_until)
    return _("Ready, on table") if state.on_table else _("Ready, off table")
