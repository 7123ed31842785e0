"""X1 to X4: what any roll of a battle is made of. Each kind is described beside its rule."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from quartermaster.rules.battle.state import Battle
from quartermaster.rules.commands import BattleCommand
from quartermaster.rules.dice import UNNAMED, Dice, RollKey, RollKind
from quartermaster.rules.events import Event, Rolled
from quartermaster.rules.scenario import BattleScenario

FACES = 10  # X1


class Duty(NamedTuple):
    """When the active unit owes a roll, and the command that makes it, or tells its outcome."""

    rule: str
    owed: Callable[[Battle, str], bool]
    command: Callable[[bool | None], BattleCommand]


class Roll(NamedTuple):
    kind: RollKind
    duty: Duty | None  # None: it is made whenever the players say so
    good_faces: Callable[[Battle, str], range] | None  # None: any, if no two are alike (A2)
    follows: Callable[[Battle, Rolled], Iterable[Event]]

    def is_owed(self, battle: Battle, unit: str) -> bool:
        return self.duty is not None and self.duty.owed(battle, unit)

    def make(
        self, battle: Battle, unit: str, told: bool | None, dice: Dice, how_many: int = 1
    ) -> Iterator[Event]:
        rolled = self.throw(battle, unit, told, dice, how_many)
        yield rolled
        yield from self.follows(battle, rolled)

    def throw(
        self, battle: Battle, unit: str, told: bool | None, dice: Dice, how_many: int = 1
    ) -> Rolled:
        turn, nth = battle.turn, next_count(battle, unit, self.kind)
        if told is not None:
            return Rolled(turn, unit, self.kind, nth, faces=(), good=told)  # X3
        out_of_turn = self.kind == "shot" and unit != battle.active
        reaction = next_count(battle, UNNAMED, self.kind) if out_of_turn else 0
        faces = dice.roll(RollKey(turn, unit, self.kind, nth, reaction), how_many)
        if self.good_faces is None:
            good = len(set(faces)) == len(faces)
        else:
            wanted = self.good_faces(battle, unit)
            good = all(face in wanted for face in faces)
        return Rolled(turn, unit, self.kind, nth, faces, good, reaction)


def or_less(score: int) -> range:
    """X2: a 1 always passes and a 10 always fails."""
    return range(1, min(max(score, 1), FACES - 1) + 1)


def passing_faces(scenario: BattleScenario, level: str) -> range:
    """X2: the faces that pass a test at this level of experience."""
    score = scenario.experience[level]
    return range(score, FACES + 1) if scenario.experience_test == "over" else or_less(score)


def next_count(battle: Battle, unit: str, kind: RollKind) -> int:
    return battle.rolls.get((unit, kind), 0) + 1
