"""The luck of one simulated game."""

from collections import defaultdict
from collections.abc import Hashable
from random import Random

from quartermaster.rules.battle.rolls import FACES
from quartermaster.rules.dice import RollKey


class Luck:
    """Each chance is remembered by name, so a game's variants meet the same cards and dice."""

    def __init__(self, seed: int, game: int) -> None:
        self._chance: dict[Hashable, float] = defaultdict(Random(f"{seed} {game}").random)

    def roll(self, key: RollKey, dice: int) -> tuple[int, ...]:
        own = key[:4]  # not its place among other units' shots, which a variant may change
        return tuple([int(FACES * self._chance[own, die]) + 1 for die in range(dice)])

    def pick(self, key: RollKey, cards: int) -> int:
        return int(cards * self._chance[key])

    def shuffled(self, turn: int, cards: list[str]) -> list[str]:
        return sorted(cards, key=lambda card: self._chance[turn, card])

    def times(self, turn: int, unit: str, what: str, mean: float) -> int:
        """A whole number with that mean: 1.3 is once, and again three times in ten."""
        return int(mean + self._chance[turn, unit, what])
