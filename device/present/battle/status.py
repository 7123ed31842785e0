"""How a battle's units stand."""

from collections.abc import Collection

from quartermaster.device.i18n import N_, _, ngettext, pgettext
from quartermaster.device.present.names import card_name, level_name
from quartermaster.rules.battle import calls, morale, supply
from quartermaster.rules.battle.duties import roll_of
from quartermaster.rules.battle.rolls import FACES
from quartermaster.rules.battle.state import Battle, Fighter, Supplier
from quartermaster.rules.commands import Stage
from quartermaster.rules.dice import RollKind
from quartermaster.rules.scenario import Shortage, SupplyUnit

STAGES: dict[Stage, str] = {
    "ready": N_("Ready"),
    "resupplying": N_("Resupplying"),
    "empty": N_("Empty"),
    "restocking": N_("Restocking"),
    "spent": N_("Spent"),
}
STEPS = {"pinned": N_("Pinned"), "demoralised": N_("Demoralised"), "routing": N_("Routing")}


def status(battle: Battle, id_: str) -> list[str]:
    """What is amiss with a fighting unit, if anything; how far a supply unit has come."""
    unit, spec = battle.units[id_], battle.scenario.all_units[id_]
    if unit.destroyed:
        return [_("Destroyed")]
    if isinstance(unit, Fighter) and unit.arriving:
        return [_("May arrive from turn {turn}").format(turn=max(spec.from_turn, battle.turn))]
    if battle.awaited(id_):
        return [_("Arrives in turn {turn}").format(turn=spec.from_turn)]
    if isinstance(unit, Supplier):
        return [_stage(battle, id_), *_loads(battle, id_)]
    return [*bearing(battle, id_), *wants(battle, id_), *_cut_off(battle, id_)]


def bearing(battle: Battle, id_: str) -> list[str]:
    """G3, G6: whether it is hidden, and its step."""
    unit, lines = battle.fighter(id_), []
    if unit.hidden:
        lines.append(_("Hidden"))
    if unit.step:
        words = _("{step}, morale {morale}")
        now = morale.as_it_stands(battle, id_)
        lines.append(words.format(step=step_name(battle, unit.step), morale=now))
    return lines


def wants(battle: Battle, id_: str) -> list[str]:
    unit = battle.fighter(id_)
    lines = [] if unit.on_table else [_("Off the table")]
    if not unit.fuel:
        lines.append(_("Out of fuel"))
    if not unit.ammo:
        lines.append(_("Out of ammo: defensive fire only") if unit.on_table else _("Out of ammo"))
    if unit.in_need:
        lines += _relief(battle, id_)
    return lines


def budget(battle: Battle, unit: str) -> list[str]:
    """G2: the active unit's action points, where the scenario gives them."""
    points = calls.action_points(battle, unit)
    return [action_points(points)] if points else []


def action_points(points: int) -> str:
    return _("{n} AP").format(n=points)


def step_name(battle: Battle, step: int) -> str:
    return step_called(morale.steps(battle)[step - 1]) if step else _("Steady")


def step_called(name: str) -> str:
    return _(STEPS[name]) if name in STEPS else name


def others_in_need(battle: Battle, apart: bool) -> dict[str, list[str]]:
    """The names of all but the active unit, `apart` by what they lack or else together."""
    leads = {"fuel": pgettext("list", "No fuel"), "ammo": pgettext("list", "No ammo")}
    lists: dict[str, list[str]] = {}
    for id_, unit in battle.fighters.items():
        if unit.in_need and id_ != battle.active:
            for lead in [leads[stock] for stock in unit.lacks] if apart else [_("Short")]:
                lists.setdefault(lead, []).append(card_name(id_, battle.scenario))
    return lists


def board(battle: Battle) -> list[tuple[str, str]]:
    """A word on each unit that is short, each supply unit (busy ones first) and each shaken."""
    alive = {id_: unit for id_, unit in battle.fighters.items() if not unit.destroyed}
    short = {id_: _lack_in_a_word(battle, unit) for id_, unit in alive.items() if unit.lacks}
    shaken = {id_: step_name(battle, u.step) for id_, u in alive.items() if u.step and not u.lacks}
    there = [id_ for id_, t in battle.suppliers.items() if not (t.destroyed or battle.awaited(id_))]
    there.sort(key=lambda truck: battle.supplier(truck).stage in ("ready", "spent"))
    trucks = {truck: _stage_in_a_word(battle, truck) for truck in there}
    notes = [(card_name(u, battle.scenario), note) for u, note in (short | trucks | shaken).items()]
    return notes if short else [(_("Nobody is short."), ""), *notes]


def stocks(lacked: Collection[Shortage]) -> str:
    if len(lacked) > 1:
        return _("fuel+ammo")
    return _("fuel") if "fuel" in lacked else _("ammo")


def alongside(battle: Battle, unit: str) -> list[str]:
    names = (card_name(truck, battle.scenario) for truck in supply.serving(battle, unit)[:1])
    return [_("Alongside: {truck}").format(truck=name) for name in names]


def particulars(battle: Battle, unit: str) -> list[str]:
    """The status, and then all else that the box knows of a unit."""
    scenario = battle.scenario
    profile = battle.profile(unit)
    lines = status(battle, unit) or [_("Fuel and ammo OK")]
    if truck := scenario.trucks.get(unit):
        if waiting := ", ".join(card_name(u, scenario) for u in supply.waiting_for(battle, unit)):
            lines.append(_("In need: {units}").format(units=waiting))
        if not truck.fixed:
            n = truck.vehicles
            lines.append(ngettext("{n} vehicle", "{n} vehicles", n).format(n=n))
        lines += cargo(truck)
    elif points := scenario.fighters[unit].ap:
        lines.append(action_points(points))
    lines += [level_name(profile.experience), passes_on(battle, unit, "test")]
    if profile.morale is not None:
        lines.append(_("Morale {morale}").format(morale=profile.morale))
    return [*lines, card_name(scenario.all_units[unit].side, scenario)]


def cargo(truck: SupplyUnit) -> list[str]:
    """S6: nothing is said of one that carries both."""
    return {"both": [], "fuel": [_("Fuel only")], "ammo": [_("Ammo only")]}[truck.carries]


def shortages(battle: Battle) -> dict[str, str]:
    names = {"fuel": _("Fuel shortage"), "ammo": _("Ammo shortage")}
    return {kind: name for kind, name in names.items() if kind in battle.shortages}


def passes_on(battle: Battle, unit: str, kind: RollKind) -> str:
    """What the die of a test must show."""
    good_faces = roll_of(kind).good_faces
    assert good_faces, "a test is against a score"
    faces = good_faces(battle, unit)
    if FACES in faces:
        return _("Pass on {score}+").format(score=faces.start)
    return _("Pass on {score} or less").format(score=faces[-1])


def _cut_off(battle: Battle, unit: str) -> list[str]:
    """L6: the players need to know whom no supply unit may serve."""
    scenario = battle.scenario
    unserved = scenario.fighters[unit].isolated and not scenario.supporters[unit]
    said = battle.fighter(unit).in_need  # by `_relief`
    return [_("Isolated: no resupply")] if unserved and not said else []


def _relief(battle: Battle, unit: str) -> list[str]:
    """S7: what help a unit in need can expect."""
    if served := alongside(battle, unit):
        return served
    lacks = battle.fighter(unit).lacks
    coming = [stock for stock in lacks if supply.suppliers(battle, unit, stock)]
    if not coming and battle.scenario.fighters[unit].isolated:
        return [_("Isolated: no resupply")]
    if not coming:
        return [_("No supply unit left")]
    never = {"fuel": _("Nobody brings fuel"), "ammo": _("Nobody brings ammo")}
    return [_("Waiting for supply"), *(never[stock] for stock in lacks if stock not in coming)]


def _lack_in_a_word(battle: Battle, unit: Fighter) -> str:
    if not (unit.on_table or unit.fuel):
        word = _("dry, away")
    elif len(unit.lacks) > 1:
        word = _("dry, empty")
    else:
        word = _("no ammo") if unit.fuel else _("no fuel")
    return f"{word}, {step_name(battle, unit.step)}" if unit.step else word


def _stage_in_a_word(battle: Battle, id_: str) -> str:
    truck = battle.supplier(id_)
    if truck.target:
        return f"→ {card_name(truck.target, battle.scenario)}"
    if truck.stage == "restocking":
        return _("back in {turn}").format(turn=truck.restocks_until)
    if truck.stage == "empty":
        return _("unloaded")
    if truck.stage == "spent":
        return _("spent")
    if loads := _loads(battle, id_):
        return loads[0]
    return _("on table") if truck.on_table else _("off table")


def _stage(battle: Battle, id_: str) -> str:
    truck = battle.supplier(id_)
    if truck.target:
        return _("Resupplying {unit}").format(unit=card_name(truck.target, battle.scenario))
    if truck.stage == "empty":
        return _("Empty, must restock")
    if truck.stage == "restocking":
        return _("Restocking, ready in turn {turn}").format(turn=truck.restocks_until)
    if truck.stage == "spent":
        return _(STAGES["spent"])
    return _("Ready, on table") if truck.on_table else _("Ready, off table")


def _loads(battle: Battle, truck: str) -> list[str]:
    """S9: nothing is said of one that makes a single delivery."""
    n = battle.supplier(truck).loads
    return [load_count(n)] if n and max(n, battle.scenario.trucks[truck].loads) > 1 else []


def load_count(n: int) -> str:
    return ngettext("{n} load", "{n} loads", n).format(n=n)
