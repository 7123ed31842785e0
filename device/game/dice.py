"""X4: dice that follow from the game's secret, so that undo gives no second chance."""

import hmac
from collections.abc import Iterable
from itertools import count

from quartermaster.rules.dice import UNNAMED, RollKey
from quartermaster.rules.events import Event, Rolled, ShotNamed

Faces = tuple[int, ...]


class SecretDice:
    def __init__(self, secret: bytes) -> None:
        self._secret = secret
        self._seen: dict[RollKey, Faces] = {}  # undone rolls
        self._seen_unnamed: dict[RollKey, Faces] = {}
        self.forced: Faces = ()

    def roll(self, key: RollKey, dice: int) -> Faces:
        """A shot that was undone is the same shot, whether it is named this time or not (A4)."""
        seen = self._seen.get(_named(key)) or self._seen_unnamed.get(_unnamed(key), ())
        usual = tuple(self._uniform(key, die, 10) + 1 for die in range(dice))
        return _over(self.forced, _over(seen, usual))[:dice]

    def pick(self, key: RollKey, cards: int) -> int:
        return self._uniform(key, 0, cards)

    def kept(self, events: Iterable[Event]) -> None:
        """Forced faces are used up only by a roll that was saved."""
        self.forced = self.forced[len(faces_of(events)) :]

    def undone(self, events: Iterable[Event]) -> None:
        for event in events:
            roll = event.roll if isinstance(event, ShotNamed) else event
            if isinstance(roll, Rolled) and roll.faces:
                for key in (_named(roll.key), _unnamed(roll.key)):
                    self._seen[key] = _over(roll.faces, self._seen.get(key, ()))
                if roll.unit == UNNAMED:
                    self._seen_unnamed[key] = self._seen[key]

    def _uniform(self, key: RollKey, die: int, sides: int) -> int:
        whole_rounds = 2**32 - 2**32 % sides  # anything above would favour the low faces
        messages = ("{} {} {} {} {} {}".format(*key[:4], die, attempt) for attempt in count())
        digests = (hmac.digest(self._secret, message.encode(), "sha256") for message in messages)
        numbers = (int.from_bytes(digest[:4]) for digest in digests)
        return next(number for number in numbers if number < whole_rounds) % sides


def _named(key: RollKey) -> RollKey:
    return key._replace(reaction=0)


def _unnamed(key: RollKey) -> RollKey:
    """The unnamed shot that could have been made in this one's place."""
    return RollKey(key.turn, UNNAMED, key.purpose, key.reaction) if key.reaction else key


def _over(first: Faces, rest: Faces) -> Faces:
    return first + rest[len(first) :]


def faces_of(events: Iterable[Event]) -> list[int]:
    return [face for event in events if isinstance(event, Rolled) for face in event.faces]
