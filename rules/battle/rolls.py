"""X1 to X3: the three rolls of a battle, and what counts as a good one."""

from quartermaster.rules.battle.state import Battle
from quartermaster.rules.dice import UNNAMED, Dice, Purpose, RollKey
from quartermaster.rules.events import Rolled
from quartermaster.rules.scenario import BattleScenario, Fuel

USUAL_FUEL = Fuel(from_turn=1)  # for a shortage that a correction started (D8)


def good_faces(battle: Battle, unit: str, purpose: Purpose) -> range:
    """The faces on which a fuel roll or an experience test goes well."""
    if purpose == "fuel":
        return range(1, (battle.scenario.fuel or USUAL_FUEL).runs_out_on)  # F3
    return passing_faces(battle.scenario, battle.profile(unit).experience)


def passing_faces(scenario: BattleScenario, level: str) -> range:
    """X2: the faces that pass a test at this level of experience."""
    score = scenario.experience[level]
    return range(score, 11) if scenario.experience_test == "over" else range(1, score + 1)


def next_count(battle: Battle, unit: str, purpose: Purpose) -> int:
    return battle.rolls.get((unit, purpose), 0) + 1


def roll(
    battle: Battle, unit: str, purpose: Purpose, told: bool | None, dice: Dice, how_many: int = 1
) -> Rolled:
    turn, nth = battle.turn, next_count(battle, unit, purpose)
    if told is not None:
        return Rolled(turn, unit, purpose, nth, faces=(), good=told)  # X3
    reaction = 0 if unit == battle.active else next_count(battle, UNNAMED, purpose)
    faces = dice.roll(RollKey(turn, unit, purpose, nth, reaction), how_many)
    if purpose == "shot":
        good = len(set(faces)) == len(faces)  # A2
    else:
        good = faces[0] in good_faces(battle, unit, purpose)
    return Rolled(turn, unit, purpose, nth, faces, good, reaction)
