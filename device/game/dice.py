"""X4: dice that follow from the game's secret, so that undo gives no second chance."""

import hmac
from collections.abc import Iterable
from itertools import count

from quartermaster.rules.dice import RollKey
from quartermaster.rules.events import Event, Rolled


class SecretDice:
    def __init__(self, secret: bytes) -> None:
        self._secret = secret
        self._loaded: dict[RollKey, tuple[int, ...]] = {}  # undone rolls that a script had set
        self.forced: tuple[int, ...] = ()

    def roll(self, key: RollKey, dice: int) -> tuple[int, ...]:
        usual = self._loaded.get(key) or self._faces(key, dice)
        return (self.forced + usual[len(self.forced) :])[:dice]

    def pick(self, key: RollKey, cards: int) -> int:
        return self._uniform(key, 0, cards)

    def kept(self, events: Iterable[Event]) -> None:
        """Forced faces are used up only by a roll that was saved."""
        self.forced = self.forced[len(faces_of(events)) :]

    def undone(self, events: Iterable[Event]) -> None:
        for roll in events:
            if isinstance(roll, Rolled) and roll.faces:
                self._loaded.pop(roll.key, None)
                if roll.faces != self._faces(roll.key, len(roll.faces)):
                    self._loaded[roll.key] = roll.faces

    def _faces(self, key: RollKey, dice: int) -> tuple[int, ...]:
        return tuple(self._uniform(key, die, 10) + 1 for die in range(dice))

    def _uniform(self, key: RollKey, die: int, sides: int) -> int:
        whole_rounds = 2**32 - 2**32 % sides  # anything above would favour the low faces
        messages = ("{} {} {} {} {} {}".format(*key, die, attempt) for attempt in count())
        digests = (hmac.digest(self._secret, message.encode(), "sha256") for message in messages)
        numbers = (int.from_bytes(digest[:4]) for digest in digests)
        return next(number for number in numbers if number < whole_rounds) % sides


def faces_of(events: Iterable[Event]) -> list[int]:
    return [face for event in events if isinstance(event, Rolled) for face in event.faces]
