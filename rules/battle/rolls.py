"""X1 to X3: the three rolls of a battle, and what counts as a good one."""

from quartermaster.rules.battle.state import Battle
from quartermaster.rules.dice import Dice, Purpose, RollKey
from quartermaster.rules.events import Rolled
from quartermaster.rules.scenario import BattleScenario, Fuel

USUAL_FUEL = Fuel(from_turn=1)  # for a shortage that a correction started (D8)


def good_faces(scenario: BattleScenario, unit: str, purpose: Purpose) -> range:
    """The faces on which a fuel roll or an experience test goes well."""
    if purpose == "fuel":
        return range(1, (scenario.fuel or USUAL_FUEL).runs_out_on)  # F3
    level = scenario.profile(unit).experience
    score = scenario.experience[level]  # X2
    return range(score, 11) if scenario.experience_test == "over" else range(1, score + 1)


def roll(battle: Battle, unit: str, purpose: Purpose, told: bool | None, dice: Dice) -> Rolled:
    key = RollKey(battle.turn, unit, purpose, battle.rolls.get((unit, purpose), 0) + 1)
    if told is not None:
        return Rolled(*key, faces=(), good=told)  # X3
    if purpose == "shot":
        faces = dice.roll(key, battle.scenario.fighters[unit].fire_dice)
        return Rolled(*key, faces=faces, good=len(set(faces)) == len(faces))  # A2
    faces = dice.roll(key, 1)
    return Rolled(*key, faces=faces, good=faces[0] in good_faces(battle.scenario, unit, purpose))
