"""The exact odds of a battle, for when its shortages are in force."""

from fractions import Fraction
from math import perm

from msgspec import Struct
from msgspec.structs import replace

from quartermaster.rules.battle import morale
from quartermaster.rules.battle.duties import roll_of
from quartermaster.rules.battle.fuel import must_roll
from quartermaster.rules.battle.rolls import FACES, passing_faces
from quartermaster.rules.battle.state import Battle, before_play
from quartermaster.rules.dice import RollKind
from quartermaster.rules.scenario import SHORTAGE_CARDS, BattleScenario, Shortage


class Odds(Struct, frozen=True, omit_defaults=True):
    dry_per_move: float
    empty_per_shot: float
    turns_to_return: float
    turns_to_deliver: float | None = None  # supply units only
    turns_to_resupply: float | None = None  # fighting units that can run out and be served
    turns_to_arrive: float | None = None  # V6, counting the first in which it may
    fails_per_hit: float | None = None  # G5, while it is steady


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


def goes_well(battle: Battle, unit: str, kind: RollKind, dice: int = 1) -> Fraction:
    """The chance that a roll of so many dice does."""
    good_faces = roll_of(kind).good_faces
    if good_faces is None:
        return no_double(dice)
    return Fraction(len(good_faces(battle, unit)), FACES) ** dice


def no_double(dice: int) -> Fraction:
    """A2: the chance that no two are alike."""
    return Fraction(perm(FACES, dice), FACES**dice)


def turns_to_draw(scenario: BattleScenario) -> Fraction:
    """D5, V2: a card misses its turn when it lies under all the cards that end the turn."""
    stops = len(scenario.stops)
    return Fraction(stops + 1, stops) if stops else Fraction(1)


def _fighter(battle: Battle, unit: str) -> Odds:
    scenario, spec = battle.scenario, battle.scenario.fighters[unit]
    dry = 1 - goes_well(battle, unit, "fuel") if must_roll(battle, unit) else 0
    empty = 1 - no_double(spec.fire_dice) if battle.hit_by("ammo", unit) else 0
    back = _turns_to_pass(scenario, spec.experience)  # F5, F6
    odds = Odds(float(dry), float(empty), float(back))
    if spec.arrives_on:
        turns = turns_to_draw(scenario) / goes_well(battle, unit, "arrival")
        odds = replace(odds, turns_to_arrive=float(turns))
    if morale.is_tested(battle, unit):
        odds = replace(odds, fails_per_hit=float(1 - goes_well(battle, unit, "hits")))
    return odds


def can_lack(scenario: BattleScenario, unit: str, odds: Odds) -> list[Shortage]:
    """What it can run out of, or starts without (F7)."""
    spec = scenario.fighters[unit]
    lacks: dict[Shortage, bool] = {
        "fuel": bool(odds.dry_per_move) or not spec.fuel,
        "ammo": bool(odds.empty_per_shot) or not spec.ammo,
    }
    return [stock for stock, so in lacks.items() if so]


def _resupplied(scenario: BattleScenario, unit: str, odds: Odds) -> Odds:
    """S2, S6: by the quickest supply unit that carries something which it can run out of."""
    trucks = {t for stock in can_lack(scenario, unit, odds) for t in scenario.carriers(unit, stock)}
    levels = {scenario.profile(truck, serving=unit).experience for truck in trucks}
    turns = min((_turns_to_deliver(scenario, level) for level in levels), default=None)
    return replace(odds, turns_to_resupply=turns)


def _truck(scenario: BattleScenario, truck: str) -> Odds:
    away = scenario.supply.restock_turns + turns_to_draw(scenario)  # S8
    return Odds(
        dry_per_move=0.0,  # F3
        empty_per_shot=0.0,  # S3
        turns_to_return=float(away)
        if scenario.trucks[truck].refills
        else 0.0,  # S9: it never leaves
        turns_to_deliver=_turns_to_deliver(scenario, scenario.profile(truck).experience),
    )


def _turns_to_deliver(scenario: BattleScenario, level: str) -> float:
    """S4 to S6: one activation to get there, and then its tests."""
    return float(turns_to_draw(scenario) + _turns_to_pass(scenario, level))


def _turns_to_pass(scenario: BattleScenario, level: str) -> Fraction:
    """One test each time that the card is drawn, from the next turn on."""
    return turns_to_draw(scenario) * FACES / len(passing_faces(scenario, level))
