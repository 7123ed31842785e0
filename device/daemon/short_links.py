"""Stand-ins for the seats' links, short enough to type and to make a coarse QR code."""

import secrets
from collections.abc import Callable
from typing import NamedTuple

from quartermaster.device.game.links import same

PREFIX = "/q"
LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that could be read as another
LENGTH = 8  # a thousand guesses a second would hit one in 3 million of them before it lapses
MINUTES = 5


def letters(count: int) -> str:
    return "".join(secrets.choice(LETTERS) for _ in range(count))


class _Shown(NamedTuple):
    short: str
    until: float


class ShortLinks:
    """Each leads to a link, and so opens nothing once that link is revoked."""

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._shown: dict[str, _Shown] = {}  # by the link's path

    def shorten(self, path: str) -> str:
        """It is the same for as long as the OLED goes on showing it."""
        self._forget_lapsed()
        short = self._shown[path].short if path in self._shown else PREFIX + letters(LENGTH)
        self._shown[path] = _Shown(short, self._now() + 60 * MINUTES)
        return short

    def follow(self, typed: str) -> str | None:
        self._forget_lapsed()
        short = "".join(typed.lower().split()).rstrip("/")
        return next((path for path, shown in self._shown.items() if same(short, shown.short)), None)

    def _forget_lapsed(self) -> None:
        now = self._now()
        self._shown = {path: shown for path, shown in self._shown.items() if now < shown.until}
