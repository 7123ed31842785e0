"""The reader thread."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import NoReturn, Protocol

from quartermaster.drivers.faults import Fault
from quartermaster.drivers.readers.taps import Sighting, TapFilter
from quartermaster.drivers.settings import ReaderSettings
from quartermaster.drivers.signals import Emit, Part
from quartermaster.drivers.timing import Clock, Waiter
from quartermaster.drivers.worker import Worker


class Reader(Protocol):
    def look(self, patient: bool) -> Sighting | None:
        """What is in the field, or None if this look was spoilt and shows nothing either way.

        It returns as soon as it sees a card. With none there it takes some tens of
        milliseconds, or if `patient` up to a second or two.
        """


class Search(ABC):
    """Stands in for a reader of unknown kind, and is that reader once it is `found`."""

    found: ReaderSettings | None = None
    fault: Fault  # until then, what is wrong with the likeliest kind

    @abstractmethod
    def go_on(self) -> None:
        """Search for a few seconds more."""


OpenReader = Callable[[Waiter], AbstractContextManager[Reader]]


class ReaderWorker(Worker):
    def __init__(
        self, settings: ReaderSettings, open_reader: OpenReader, emit: Emit, clock: Clock
    ) -> None:
        super().__init__(Part.READER, emit, clock)
        self.taps = TapFilter(settings)  # outlives the link, so a resting card does too
        self.looks = 0
        self._open_reader = open_reader

    def _serve(self) -> NoReturn:
        with self._open_reader(self._waiter) as reader:
            if isinstance(reader, Search):
                while reader.found is None:
                    self._failed(reader.fault)
                    reader.go_on()
                self.taps.suit(reader.found)
            self.taps.resume(self._waiter.now())
            sighting = reader.look(patient=False)
            self._working()
            while True:
                if sighting is not None:
                    self._take(sighting)
                sighting = reader.look(patient=self.taps.empty)

    def _take(self, sighting: Sighting) -> None:
        with self._progress:
            if signal := self.taps.see(sighting, self._waiter.now()):
                self._emit(signal)
            self.looks += 1
            self._progress.notify_all()
