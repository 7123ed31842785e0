"""The thread that keeps one part working, whatever happens to it."""

import logging
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from typing import NoReturn

from quartermaster.drivers.faults import Fault, as_fault
from quartermaster.drivers.signals import Emit, Health, Part, Trouble
from quartermaster.drivers.timing import Clock, Stopped, Waiter

FIRST_RETRY_SECONDS = 0.05
SLOWEST_RETRY_SECONDS = 1.0
JOIN_SECONDS = 2.0

log = logging.getLogger(__name__)


class Worker(ABC):
    """Opens and serves a part; on any error reports it, backs off and opens the part afresh."""

    def __init__(self, part: Part, emit: Emit, clock: Clock) -> None:
        self.part = part
        self.trouble: Trouble | None = None
        self._emit = emit
        self._waiter = Waiter(clock)
        self._progress = threading.Condition()  # guards what other threads look at
        self._thread: threading.Thread | None = None
        self._retry_seconds = FIRST_RETRY_SECONDS

    @abstractmethod
    def _serve(self) -> NoReturn:
        """Open the part, call `_working` once it has answered, and run it until it raises."""

    def start(self) -> None:
        self._thread = threading.Thread(target=self._run, name=self.part, daemon=True)
        self._thread.start()

    def stop(self) -> None:
        """End the thread for good."""
        self._waiter.stop()
        if self._thread:
            self._thread.join(JOIN_SECONDS)
        if not self.alive:
            self._waiter.close()
        with self._progress:
            self._progress.notify_all()

    @property
    def alive(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def revive(self) -> None:
        if self._thread and not self.alive and not self._waiter.stopping:
            log.error("the %s thread died and is being restarted", self.part)
            self.start()

    def wait_until(self, condition: Callable[[], object], seconds: float = 20) -> None:
        """Block until the worker has made the condition true, or is stopped."""
        with self._progress:
            if not self._progress.wait_for(lambda: condition() or self._waiter.stopping, seconds):
                raise TimeoutError(f"the {self.part} driver made no progress")

    def _run(self) -> None:
        with suppress(Stopped):
            while True:
                try:
                    self._serve()
                except Exception as error:
                    self._failed(as_fault(error))
                self._waiter.sleep(self._retry_seconds)
                self._retry_seconds = min(self._retry_seconds * 2, SLOWEST_RETRY_SECONDS)

    def _working(self) -> None:
        self._retry_seconds = FIRST_RETRY_SECONDS
        if self.trouble:
            log.info("%s: working again", self.part)
            self._report(Health(self.part, None))

    def _failed(self, fault: Fault) -> None:
        if fault.trouble != self.trouble:
            log.warning("%s: %s: %s", self.part, fault.trouble, fault.detail)
            self._report(Health(self.part, fault.trouble, fault.detail))

    def _report(self, health: Health) -> None:
        with self._progress:
            self._emit(health)
            self.trouble = health.trouble
            self._progress.notify_all()
