"""A clock that can skip the waits, and the real time that a wire may be made to charge."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from quartermaster.drivers.timing import Clock

TICK_SECONDS = 1e-6  # added to each skip, so that rounding never leaves a deadline unmet
HURRY = 20_000  # not infinite: a thread that never really sleeps starves the others of the GIL


@dataclass(frozen=True)
class WireTime:
    """What the emulators charge in real time. The default is nothing."""

    serial: bool = False  # ten bits a byte at the reader's baud rate
    search_seconds: float = 0.0  # each of a PN532's tries to find a card
    i2c_khz: float | None = None
    spi_mhz: float | None = None

    def i2c_seconds(self, count: int) -> float:
        """One transfer: nine clocks a byte, a start and a stop."""
        return (9 * count + 2) / (self.i2c_khz * 1e3) if self.i2c_khz else 0


def spend(seconds: float) -> None:
    if seconds > 0:
        time.sleep(seconds)


class SkippingClock(Clock):
    """Runs in real time, except while it is hurried or frozen."""

    def __init__(self, hurried: bool = False) -> None:
        self._lock = threading.RLock()
        self._skipped = 0.0
        self._frozen_at: float | None = None
        self._hurries = int(hurried)
        self._sleepers: set[Callable[[], None]] = set()

    def now(self) -> float:
        with self._lock:
            return (self._frozen_at or time.monotonic()) + self._skipped

    def skip(self, seconds: float) -> None:
        with self._lock:
            self._skipped += seconds + TICK_SECONDS
            self._wake_sleepers()

    @contextmanager
    def hurried(self) -> Iterator[None]:
        """Meanwhile, every wait by this clock moves it forward instead of taking time."""
        with self._lock:
            self._hurries += 1
            self._wake_sleepers()
        try:
            yield
        finally:
            with self._lock:
                self._hurries -= 1

    @contextmanager
    def frozen(self) -> Iterator[None]:
        """Meanwhile only skips move the clock, however slow the machine is."""
        with self._lock:
            self._frozen_at = time.monotonic()
        try:
            yield
        finally:
            with self._lock:
                self._frozen_at = None

    @contextmanager
    def passing(self, seconds: float, wake: Callable[[], None]) -> Iterator[float]:
        with self._lock:
            if self._hurries:
                self._skipped += seconds + TICK_SECONDS
                seconds /= HURRY
            self._sleepers.add(wake)
        try:
            yield seconds
        finally:
            with self._lock:
                self._sleepers.discard(wake)

    def _wake_sleepers(self) -> None:
        for wake in self._sleepers:
            wake()
