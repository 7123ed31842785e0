"""Readers that cannot be asked, and only announce ids: silence stands for an empty field."""

from collections import deque
from collections.abc import Callable

from quartermaster.drivers.readers.taps import Sighting
from quartermaster.drivers.timing import Waiter

PATIENT_SECONDS, BRIEF_SECONDS = 2.0, 0.04


class Listener:
    def __init__(self, fd: int, read_ids: Callable[[], list[str]], waiter: Waiter) -> None:
        self._fd = fd
        self._read_ids = read_ids
        self._waiter = waiter
        self._heard: deque[str] = deque()

    def look(self, patient: bool) -> Sighting:
        heard = self.hears(PATIENT_SECONDS if patient else BRIEF_SECONDS)
        return (self._heard.popleft(),) if heard else ()

    def hears(self, seconds: float) -> bool:
        """Wait for an id, and keep it for the next look."""
        end = self._waiter.now() + seconds
        while not self._heard and (left := end - self._waiter.now()) > 0:
            if self._waiter.doze(left, self._fd):
                self._heard.extend(self._read_ids())
        return bool(self._heard)
