"""The luck of one simulated game."""

from hashlib import blake2b

from quartermaster.rules.dice import RollKey

_BYTES = 16
_SPAN = 256**_BYTES  # so far above twenty dice's 10**20 that a remainder has no bias to speak of


class Luck:
    """Each chance has a name, so a game and its variants meet the same cards and dice."""

    def __init__(self, seed: int, game: int) -> None:
        self._game = f"{seed} {game}"

    def roll(self, key: RollKey, dice: int) -> tuple[int, ...]:
        number = self._number(key.turn, key.unit, f"{key.purpose} {key.nth}")
        return tuple(number // 10**place % 10 + 1 for place in range(dice))

    def pick(self, key: RollKey, cards: int) -> int:
        return self._number(key.turn, key.unit, f"{key.purpose} {key.nth}") % cards

    def shuffled(self, turn: int, cards: list[str]) -> list[str]:
        return sorted(cards, key=lambda card: self._number(turn, card, "shuffle"))

    def times(self, turn: int, unit: str, what: str, mean: float) -> int:
        """A whole number with that mean: 1.3 is once, and again three times in ten."""
        return int(mean + self._number(turn, unit, what) / _SPAN)

    def _number(self, turn: int, card: str, what: str) -> int:
        name = f"{self._game} {turn} {card} {what}".encode()
        return int.from_bytes(blake2b(name, digest_size=_BYTES).digest())
