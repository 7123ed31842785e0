"""F3 to F7: moving in a fuel shortage, leaving the table and coming back."""

from collections.abc import Iterator

from quartermaster.rules import events as ev
from quartermaster.rules.battle import calls, supply
from quartermaster.rules.battle.rolls import Duty, Roll
from quartermaster.rules.battle.state import Battle, Fighter
from quartermaster.rules.commands import Move
from quartermaster.rules.dice import Dice
from quartermaster.rules.refusal import Reason, Refusal


def must_roll(battle: Battle, unit: str) -> bool:
    """F3: whether a move needs a fuel roll. None does in the activation of its return (F6)."""
    terms = battle.scenario.fuel
    every_move = terms is not None and terms.roll == "move"
    return (
        battle.scenario.fighters[unit].motorised
        and battle.hit_by("fuel", unit)
        and not battle.came_on
        and (every_move or "fuel" not in battle.made)
    )


def move(battle: Battle, told: bool | None, dice: Dice) -> Iterator[ev.Event]:
    unit = _fighter_on_table(battle, rule="S5")
    if not battle.fighter(unit).fuel:
        raise Refusal("F4", Reason.NO_FUEL, unit)
    if must_roll(battle, unit):
        return FUEL_ROLL.make(battle, unit, told, dice)
    if told is not None:
        raise Refusal("F3", Reason.NO_ROLL_DUE, unit)
    return _moved(battle, unit)


def leave(battle: Battle) -> Iterator[ev.Event]:
    """F4, F5: a unit that is out of fuel leaves the table, and its player keeps its card."""
    unit = _fighter_on_table(battle, rule="F4")
    if battle.fighter(unit).fuel:
        raise Refusal("F4", Reason.HAS_FUEL, unit)
    yield ev.Left(unit)
    yield from calls.leaving(battle, unit)
    yield from supply.release(battle, unit)
    yield ev.ActivationEnded()


def come_back(test: ev.Rolled) -> Iterator[ev.Event]:
    """F6: a unit that passes is back on, with fuel but no new ammunition."""
    yield ev.Returned(test.unit, restored=("fuel",)) if test.good else ev.ActivationEnded()


def _fighter_on_table(battle: Battle, rule: str) -> str:
    unit = battle.acting()
    fighter = battle.surviving_fighter(unit, rule)
    if not fighter.on_table:
        raise Refusal("V6" if fighter.arriving else "F6", Reason.OFF_TABLE, unit)
    return unit


def _moved(battle: Battle, unit: str) -> Iterator[ev.Event]:
    yield ev.Moved(unit)
    yield from supply.release(battle, unit)


def _owed(battle: Battle, id_: str) -> bool:
    unit = battle.units[id_]
    return isinstance(unit, Fighter) and unit.on_table and unit.fuel and must_roll(battle, id_)


def _good_faces(battle: Battle, unit: str) -> range:
    return range(1, battle.scenario.runs_out_on(unit))


def _follows(battle: Battle, rolled: ev.Rolled) -> Iterator[ev.Event]:
    if rolled.good:
        yield from _moved(battle, rolled.unit)
    else:
        yield ev.RanDry(rolled.unit)


FUEL_ROLL = Roll("fuel", Duty("F3", _owed, Move), _good_faces, _follows)
