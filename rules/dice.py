"""The dice that the rules ask for. Whoever calls the rules brings them."""

from typing import Literal, NamedTuple, Protocol

Attempted = Literal["rally"]  # the rolls that `Attempt` asks for by name
# In the order in which an activation owes them.
RollKind = Literal["arrival", "test", Attempted, "fuel", "shot", "hits"]
Purpose = Literal[RollKind, "draw"]
UNNAMED = ""  # the unit of a shot that is rolled before anyone says whose it is (A4)


class RollKey(NamedTuple):
    """X4: what makes a roll the same roll when it is made again."""

    turn: int
    unit: str
    purpose: Purpose
    nth: int
    reaction: int = 0  # for a shot out of turn, named or not: its place among this turn's


class Dice(Protocol):
    def roll(self, key: RollKey, dice: int) -> tuple[int, ...]:
        """X1: that many faces from 1 to 10."""

    def pick(self, key: RollKey, cards: int) -> int:
        """V1: a place in a deck of that many cards, from 0."""


class NoDice:
    """For asking whether a command is legal, which never depends on the faces."""

    def roll(self, key: RollKey, dice: int) -> tuple[int, ...]:
        return (1,) * dice

    def pick(self, key: RollKey, cards: int) -> int:
        return 0
