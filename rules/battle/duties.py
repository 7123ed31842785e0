"""Every kind of roll, and which of them the active unit owes."""

from collections.abc import Iterator
from typing import assert_never, get_args

from quartermaster.rules.battle import ammunition, arrival, experience, fuel, morale
from quartermaster.rules.battle.rolls import Roll
from quartermaster.rules.battle.state import Battle
from quartermaster.rules.dice import Dice, RollKind
from quartermaster.rules.events import Event
from quartermaster.rules.refusal import Reason, Refusal


def roll_of(kind: RollKind) -> Roll:
    match kind:
        case "arrival":
            return arrival.ARRIVAL
        case "test":
            return experience.TEST
        case "rally":
            return morale.RALLY
        case "fuel":
            return fuel.FUEL_ROLL
        case "shot":
            return ammunition.SHOT
        case "hits":
            return morale.HITS
    assert_never(kind)


ROLLS = [roll_of(kind) for kind in get_args(RollKind)]


def owed(battle: Battle) -> list[Roll]:
    """The rolls that the active unit has yet to make, in the order of play."""
    unit = battle.active
    return [] if unit is None else [roll for roll in ROLLS if roll.is_owed(battle, unit)]


def attempt(battle: Battle, kind: RollKind, told: bool | None, dice: Dice) -> Iterator[Event]:
    unit, roll = battle.acting(), roll_of(kind)
    if not roll.is_owed(battle, unit):
        raise Refusal(roll.duty.rule if roll.duty else None, Reason.NO_SUCH_ROLL, unit)
    return roll.make(battle, unit, told, dice)


def take_test(battle: Battle, told: bool | None, dice: Dice) -> Iterator[Event]:
    """Whichever test is due: to arrive (V6), to come back on (F6) or to deliver (S6)."""
    unit = battle.acting()
    for test in (arrival.ARRIVAL, experience.TEST):
        if test.is_owed(battle, unit):
            return test.make(battle, unit, told, dice)
    raise Refusal("S6" if unit in battle.scenario.trucks else "F6", Reason.NO_TEST_DUE, unit)
