"""F3 to F6: moving in a fuel shortage, leaving the table and coming back."""

from collections.abc import Iterator

from quartermaster.rules import events as ev
from quartermaster.rules.battle import supply
from quartermaster.rules.battle.rolls import USUAL_FUEL, roll
from quartermaster.rules.battle.state import Battle
from quartermaster.rules.dice import Dice
from quartermaster.rules.refusal import Reason, Refusal


def must_roll(battle: Battle, unit: str) -> bool:
    """F3: whether a move needs a fuel roll. None does in the activation of its return (F6)."""
    every_move = (battle.scenario.fuel or USUAL_FUEL).roll == "move"
    return (
        battle.scenario.fighters[unit].motorised
        and battle.hit_by("fuel", unit)
        and not battle.came_on
        and (every_move or not battle.fuel_rolled)
    )


def move(battle: Battle, told: bool | None, dice: Dice) -> Iterator[ev.Event]:
    unit = _fighter_on_table(battle, rule="S5")
    if not battle.units[unit].fuel:
        raise Refusal("F4", Reason.NO_FUEL, unit)
    if must_roll(battle, unit):
        yield (rolled := roll(battle, unit, "fuel", told, dice))
        if not rolled.good:
            yield ev.RanDry(unit)  # F3
            return
    elif told is not None:
        raise Refusal("F3", Reason.NO_ROLL_DUE, unit)
    yield ev.Moved(unit)
    yield from supply.release(battle, unit)


def leave(battle: Battle) -> Iterator[ev.Event]:
    """F4, F5: a unit that is out of fuel leaves the table, and its player keeps its card."""
    unit = _fighter_on_table(battle, rule="F4")
    if battle.units[unit].fuel:
        raise Refusal("F4", Reason.HAS_FUEL, unit)
    yield ev.Left(unit)
    yield from supply.release(battle, unit)
    yield ev.ActivationEnded()


def refuel(battle: Battle, unit: str, told: bool | None, dice: Dice) -> Iterator[ev.Event]:
    """F6: a unit that has left tests to come back on, with fuel but no new ammunition."""
    if battle.units[unit].on_table:
        raise Refusal("F6", Reason.NO_TEST_DUE, unit)
    yield (rolled := roll(battle, unit, "test", told, dice))
    yield ev.Returned(unit, restored=("fuel",)) if rolled.good else ev.ActivationEnded()


def _fighter_on_table(battle: Battle, rule: str) -> str:
    unit = battle.acting()
    if unit in battle.scenario.trucks:
        raise Refusal(rule, Reason.FIGHTING_ONLY, unit)
    if not battle.units[unit].on_table:
        raise Refusal("F6", Reason.OFF_TABLE, unit)
    return unit
