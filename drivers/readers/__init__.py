"""Card readers. Each kind only reports what it sees; `taps` decides what counts."""

from collections.abc import Collection
from contextlib import AbstractContextManager
from functools import partial

from quartermaster.drivers.gpio import Gpio
from quartermaster.drivers.readers.worker import Reader, ReaderWorker
from quartermaster.drivers.settings import ButtonSettings, ReaderSettings
from quartermaster.drivers.signals import Emit
from quartermaster.drivers.timing import Clock, Waiter


def reader_worker(settings: ReaderSettings, emit: Emit) -> ReaderWorker:
    """A reader by itself, to start() and stop()."""
    opener = partial(open_reader, settings, Gpio(ButtonSettings()))
    return ReaderWorker(settings, opener, emit, Clock())


def open_reader(
    settings: ReaderSettings, gpio: Gpio, waiter: Waiter, taken: Collection[int] = ()
) -> AbstractContextManager[Reader]:
    """Only the kind in use is imported."""
    match settings.kind:
        case "auto":
            from quartermaster.drivers.readers.search import open_any

            return open_any(settings.candidates(taken), gpio, waiter)
        case "pn532":
            from quartermaster.drivers.readers.pn532 import open_pn532

            return open_pn532(settings.path, waiter)
        case "rdm6300" | "id12":
            from quartermaster.drivers.readers.em4100 import open_em4100

            return open_em4100(settings.path, waiter)
        case "mfrc522":
            from quartermaster.drivers.readers.mfrc522 import open_mfrc522

            return open_mfrc522(settings, gpio, waiter)
        case "usb":
            from quartermaster.drivers.readers.usb import open_usb

            return open_usb(settings.path, waiter)
