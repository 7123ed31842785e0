"""What each saved game was started from and how it stands, so that a list need not open hundreds.

It is only a cache: an entry counts while its journal's file is unchanged, and the whole may be
lost or deleted at any time.
"""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import cached_property
from pathlib import Path

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from quartermaster.device.game.deck import unnumbered
from quartermaster.device.store.records import FORMAT, Started
from quartermaster.rules.scenario import Scenario


class Standing(Struct, frozen=True, array_like=True):
    """As the table sees it."""

    turn: int
    last_turn: int | None
    over: bool
    played: date | None


class Origin(Struct, frozen=True, array_like=True):
    stamp: tuple[int, int]
    name: str
    kind: str
    source: str
    digest: str
    numbered: bool
    standing: Standing | None = None


def digest(scenario: Scenario) -> str:
    """Equal for equal scenarios, whichever cards they are played with."""
    text = msgspec.json.encode(unnumbered(scenario), order="deterministic")
    return hashlib.sha256(text).hexdigest()[:32]


class Index:
    def __init__(self, data: Path) -> None:
        self._file = data / f".games-{FORMAT}.json"
        self._changed = False

    @cached_property
    def _origins(self) -> dict[int, Origin]:
        try:
            return msgspec.json.decode(self._file.read_bytes(), type=dict[int, Origin])
        except (OSError, msgspec.MsgspecError, UnicodeError):
            return {}

    def origin(self, number: int, file: str, read: Callable[[int], Started]) -> Origin:
        """`read` is asked only if the game is new to the index, or its file has changed."""
        stamp = 0, 0
        with suppress(OSError):  # `read` says what is wrong
            status = os.stat(file)  # noqa: PTH116 (a Path costs more than the call)
            stamp = status.st_size, status.st_mtime_ns
        known = self._origins.get(number)
        if known is None or known.stamp != stamp:
            first = read(number)
            scenario = first.scenario
            facts = scenario.name, scenario.kind, first.source, digest(scenario)
            known = self._origins[number] = Origin(stamp, *facts, bool(scenario.numbers))
            self._changed = True
        return known

    def standing(self, number: int, file: str, replay: Callable[[int], Standing]) -> Standing:
        """Of a game whose `origin` has just been asked for."""
        if os.path.lexists(f"{file}-wal"):  # moves go there, and leave the file as it is
            return replay(number)
        known = self._origins[number]
        standing = known.standing or replay(number)
        if not known.standing:
            self._origins[number], self._changed = replace(known, standing=standing), True
        return standing

    def save(self) -> None:
        if self._changed:
            with suppress(OSError):
                self._file.unlink(missing_ok=True)  # it may be another user's
                self._file.touch(0o660)
                self._file.write_bytes(msgspec.json.encode(self._origins))
                self._changed = False
