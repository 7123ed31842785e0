"""The exact odds of a battle, for when its shortages are in force."""

from fractions import Fraction
from math import perm

from msgspec import Struct
from msgspec.structs import replace

from quartermaster.rules.battle.fuel import must_roll
from quartermaster.rules.battle.rolls import good_faces, passing_faces
from quartermaster.rules.battle.state import Battle, before_play
from quartermaster.rules.dice import Purpose
from quartermaster.rules.scenario import SHORTAGE_CARDS, BattleScenario, Shortage

FACES = 10  # X1


class Odds(Struct, frozen=True, omit_defaults=True):
    dry_per_move: float
    empty_per_shot: float
    turns_to_return: float
    turns_to_deliver: float | None = None  # supply units only
    turns_to_resupply: float | None = None  # fighting units that can run out and be served


def exact(scenario: BattleScenario) -> dict[str, Odds]:
    fighters = {unit: _resupplied(scenario, unit, odds) for unit, odds in risks(scenario).items()}
    return fighters | {truck: _truck(scenario, truck) for truck in scenario.trucks}


def risks(scenario: BattleScenario) -> dict[str, Odds]:
    """The fighting units' odds, leaving supply units aside."""
    battle = in_shortage(scenario)
    return {unit: _fighter(battle, unit) for unit in scenario.fighters}


def in_shortage(scenario: BattleScenario) -> Battle:
    """The battle with every shortage that its scenario has in force."""
    shortages = frozenset(kind for kind in SHORTAGE_CARDS.values() if scenario.shortage(kind))
    return replace(before_play(scenario), shortages=shortages)


def goes_well(battle: Battle, unit: str, purpose: Purpose) -> Fraction:
    """The chance that the unit keeps its fuel, passes its test, or fires without a double."""
    if purpose == "shot":
        return no_double(battle.scenario.fighters[unit].fire_dice)
    return Fraction(len(good_faces(battle, unit, purpose)), FACES)


def no_double(dice: int) -> Fraction:
    """A2: the chance that no two are alike."""
    return Fraction(perm(FACES, dice), FACES**dice)


def turns_to_draw(scenario: BattleScenario) -> Fraction:
    """D5, V2: a card misses its turn when it lies under all the cards that end the turn."""
    stops = len(scenario.stops)
    return Fraction(stops + 1, stops) if stops else Fraction(1)


def _fighter(battle: Battle, unit: str) -> Odds:
    scenario = battle.scenario
    dry = 1 - goes_well(battle, unit, "fuel") if must_roll(battle, unit) else 0
    empty = 1 - goes_well(battle, unit, "shot") if battle.hit_by("ammo", unit) else 0
    back = _turns_to_pass(scenario, scenario.profile(unit).experience)  # F5, F6
    return Odds(float(dry), float(empty), float(back))


def _resupplied(scenario: BattleScenario, unit: str, odds: Odds) -> Odds:
    """S2, S6: by the quickest supply unit that carries something which it can run out of."""
    chances: dict[Shortage, float] = {"fuel": odds.dry_per_move, "ammo": odds.empty_per_shot}
    trucks = {t for stock, p in chances.items() if p for t in scenario.carriers(unit, stock)}
    levels = {scenario.profile(truck, serving=unit).experience for truck in trucks}
    turns = min((_turns_to_deliver(scenario, level) for level in levels), default=None)
    return replace(odds, turns_to_resupply=turns)


def _truck(scenario: BattleScenario, truck: str) -> Odds:
    return Odds(
        dry_per_move=0.0,  # F3
        empty_per_shot=0.0,  # S3
        turns_to_return=float(scenario.supply.restock_turns + turns_to_draw(scenario)),  # S8
        turns_to_deliver=_turns_to_deliver(scenario, scenario.profile(truck).experience),
    )


def _turns_to_deliver(scenario: BattleScenario, level: str) -> float:
    """S4 to S6: one activation to get there, and then its tests."""
    return float(turns_to_draw(scenario) + _turns_to_pass(scenario, level))


def _turns_to_pass(scenario: BattleScenario, level: str) -> Fraction:
    """One test each time that the card is drawn, from the next turn on."""
    return turns_to_draw(scenario) * FACES / len(passing_faces(scenario, level))
