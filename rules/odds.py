"""The exact odds of a battle, for when its shortages are in force."""

from fractions import Fraction
from math import perm

from msgspec import Struct
from msgspec.structs import replace

from quartermaster.rules.battle.fuel import must_roll
from quartermaster.rules.battle.rolls import good_faces
from quartermaster.rules.battle.state import Battle, before_play
from quartermaster.rules.dice import Purpose
from quartermaster.rules.scenario import SHORTAGE_CARDS, BattleScenario

FACES = 10  # X1


class Odds(Struct, frozen=True, omit_defaults=True):
    dry_per_move: float
    empty_per_shot: float
    turns_to_return: float
    turns_to_deliver: float | None = None  # supply units only


def exact(scenario: BattleScenario) -> dict[str, Odds]:
    battle = in_shortage(scenario)
    fighters = {unit: _fighter(battle, unit) for unit in scenario.fighters}
    return fighters | {truck: _truck(scenario, truck) for truck in scenario.trucks}


def in_shortage(scenario: BattleScenario) -> Battle:
    """The battle with every shortage that its scenario has in force."""
    shortages = frozenset(kind for kind in SHORTAGE_CARDS.values() if scenario.shortage(kind))
    return replace(before_play(scenario), shortages=shortages)


def goes_well(scenario: BattleScenario, unit: str, purpose: Purpose) -> Fraction:
    """The chance that the unit keeps its fuel, passes its test, or fires without a double."""
    if purpose == "shot":
        dice = scenario.fighters[unit].fire_dice
        return Fraction(perm(FACES, dice), FACES**dice)  # A2: no two alike
    return Fraction(len(good_faces(scenario, unit, purpose)), FACES)


def turns_to_draw(scenario: BattleScenario) -> Fraction:
    """D5, V2: a card misses its turn when it lies under all the cards that end the turn."""
    stops = len(scenario.stops)
    return Fraction(stops + 1, stops) if stops else Fraction(1)


def _fighter(battle: Battle, unit: str) -> Odds:
    scenario = battle.scenario
    dry = 1 - goes_well(scenario, unit, "fuel") if must_roll(battle, unit) else 0
    empty = 1 - goes_well(scenario, unit, "shot") if battle.hit_by("ammo", unit) else 0
    return Odds(float(dry), float(empty), float(_turns_to_pass(scenario, unit)))  # F5, F6


def _truck(scenario: BattleScenario, truck: str) -> Odds:
    drive = turns_to_draw(scenario)  # S4, S5
    return Odds(
        dry_per_move=0.0,  # F3
        empty_per_shot=0.0,  # S3
        turns_to_return=float(scenario.supply.restock_turns + drive),  # S8, if it is called for
        turns_to_deliver=float(drive + _turns_to_pass(scenario, truck)),  # S6
    )


def _turns_to_pass(scenario: BattleScenario, unit: str) -> Fraction:
    """One test each time that the card is drawn, from the next turn on."""
    return turns_to_draw(scenario) / goes_well(scenario, unit, "test")
