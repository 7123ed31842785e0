"""Finds which reader is wired, where the config does not say."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from msgspec.structs import replace

from quartermaster.drivers.faults import as_fault
from quartermaster.drivers.gpio import Gpio
from quartermaster.drivers.readers.em4100 import Em4100Listener, open_em4100
from quartermaster.drivers.readers.mfrc522 import open_mfrc522
from quartermaster.drivers.readers.pn532 import open_pn532
from quartermaster.drivers.readers.taps import Sighting
from quartermaster.drivers.readers.usb import open_usb
from quartermaster.drivers.readers.worker import Reader, Search
from quartermaster.drivers.settings import ReaderSettings
from quartermaster.drivers.signals import Trouble
from quartermaster.drivers.timing import Waiter

LISTEN_SECONDS = 3.0
PATIENT_ROUNDS = 20  # one in so many waits for a slow PN532, deaf meanwhile to 125 kHz readers

log = logging.getLogger(__name__)


class AnyReader(Search):
    """Asks those that can answer. Between rounds it listens for one that only ever talks."""

    def __init__(self, candidates: list[ReaderSettings], gpio: Gpio, waiter: Waiter) -> None:
        self._candidates = candidates
        self._likeliest = candidates[0]
        self._gpio = gpio
        self._waiter = waiter
        self._open = ExitStack()
        self._reader: Reader | None = None
        self._listener: Em4100Listener | None = None
        self._rounds = 0

    def look(self, patient: bool) -> Sighting | None:
        return self._reader.look(patient) if self._reader else None

    def go_on(self) -> None:
        if self._listener and self._listener.hears(LISTEN_SECONDS):
            self._take(self._listener, replace(self._likeliest, kind=self._listener.kind))
            return
        if not self._listener:
            self._waiter.sleep(LISTEN_SECONDS)
        self.ask_round()

    def ask_round(self) -> None:
        self.close()
        if any(self._answers(each, hasty=True) for each in self._candidates):
            return
        port_opens = self.fault.trouble in (Trouble.NO_ANSWER, Trouble.FAILED)
        if self._likeliest.kind == "pn532" and port_opens:
            patient = self._rounds % PATIENT_ROUNDS == 0
            self._rounds += 1
            if not (patient and self._answers(self._likeliest, hasty=False)):
                listening = open_em4100(self._likeliest.path, self._waiter)
                self._listener = self._open.enter_context(listening)

    def close(self) -> None:
        self._listener = None
        self._open.close()

    def _answers(self, candidate: ReaderSettings, hasty: bool) -> bool:
        try:
            self._take(self._opened(candidate, hasty), candidate)
        except Exception as error:
            self._open.close()
            if candidate is self._likeliest:
                self.fault = as_fault(error)
        return self.found is not None

    def _opened(self, candidate: ReaderSettings, hasty: bool) -> Reader:
        enter, waiter = self._open.enter_context, self._waiter
        if candidate.kind == "pn532":
            return enter(open_pn532(candidate.path, waiter, hasty))
        if candidate.kind == "usb":
            return enter(open_usb(candidate.path, waiter, any_keyboard=False))
        chip = enter(open_mfrc522(candidate, self._gpio, waiter))
        chip.look(patient=False)  # any chip on that bus might pass for it, until it must act
        return chip

    def _take(self, reader: Reader, settings: ReaderSettings) -> None:
        log.info("reader: found %s %s", settings.kind, settings.path)
        self._reader, self.found = reader, settings


@contextmanager
def open_any(candidates: list[ReaderSettings], gpio: Gpio, waiter: Waiter) -> Iterator[AnyReader]:
    with closing(AnyReader(candidates, gpio, waiter)) as search:
        search.ask_round()
        yield search
