"""Time, and waiting that another thread can cut short."""

import os
import select
import threading
import time
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext, suppress


class Clock:
    """Real time. The simulator and the tests bring a clock that can skip."""

    def now(self) -> float:
        return time.monotonic()

    def passing(self, seconds: float, wake: Callable[[], None]) -> AbstractContextManager[float]:
        """Surrounds a wait, and gives the real time that it should take."""
        return nullcontext(seconds)


class Stopped(BaseException):
    """Unwinds a thread from wherever it waits. No `except Exception` takes it for a fault."""


class Waiter:
    """Where one thread sleeps until time is up, a file is readable, or it is woken or stopped."""

    def __init__(self, clock: Clock) -> None:
        self.now = clock.now
        self.stopping = False
        self._clock = clock
        self._lock = threading.Lock()  # a closed descriptor's number may be someone else's
        self._closed = False
        self._bell, self._bell_push = os.pipe()
        os.set_blocking(self._bell_push, False)

    def wait(self, seconds: float | None = None, source: int | None = None) -> bool:
        """Wait in real time, as for a chip's answer. True if the source is readable."""
        sources = [self._bell] if source is None else [self._bell, source]
        timeout = None if seconds is None else max(seconds, 0)
        ready = [] if self.stopping else select.select(sources, [], [], timeout)[0]
        if self.stopping:
            raise Stopped
        if self._bell in ready:
            os.read(self._bell, 4096)
        return source in ready

    def doze(self, seconds: float, source: int | None = None) -> bool:
        """Like `wait`, but by the clock."""
        with self._clock.passing(max(seconds, 0), self.wake) as real_seconds:
            return self.wait(real_seconds, source)

    def sleep(self, seconds: float) -> None:
        """Let the whole time pass by the clock, woken or not."""
        end = self.now() + seconds
        while (left := end - self.now()) > 0:
            self.doze(left)

    def wake(self) -> None:
        with self._lock, suppress(BlockingIOError):
            if not self._closed:
                os.write(self._bell_push, b"!")

    def stop(self) -> None:
        self.stopping = True
        self.wake()

    def close(self) -> None:
        with self._lock:
            if not self._closed:
                self._closed = True
                os.close(self._bell)
                os.close(self._bell_push)
