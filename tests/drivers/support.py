"""What the drivers' tests share."""

import queue
from contextlib import contextmanager
from functools import partial

from PIL import Image

from quartermaster.drivers.emulators.pins import mock_factory
from quartermaster.drivers.emulators.timing import SkippingClock
from quartermaster.drivers.gpio import Gpio
from quartermaster.drivers.readers import open_reader
from quartermaster.drivers.readers.worker import ReaderWorker
from quartermaster.drivers.settings import ButtonSettings

CLASSIC, NTAG, LONG = "DEADBEEF", "04A1B2C3D4E580", "04112233445566778899"
PHONE = "08123456"


class Inbox(queue.SimpleQueue):
    """An `emit` that keeps what it is given."""

    def __call__(self, signal):
        self.put(signal)

    def next(self):
        return self.get(timeout=20)

    def next_trouble(self):
        health = self.next()
        return health.part, health.trouble

    def drain(self):
        return [self.get() for _ in range(self.qsize())]


@contextmanager
def running(worker):
    worker.start()
    try:
        yield worker
    finally:
        worker.stop()


class Reading:
    """A reader's real driver on a clock that skips every wait."""

    def __init__(self, settings, clock=None, gpio=None):
        self.inbox = Inbox()
        self.clock = clock or SkippingClock(hurried=True)
        gpio = gpio or Gpio(ButtonSettings(), mock_factory())
        opener = partial(open_reader, settings, gpio)
        self.worker = ReaderWorker(settings, opener, self.inbox, self.clock)

    def __enter__(self):
        self.worker.start()
        return self

    def __exit__(self, *_):
        self.worker.stop()

    def look(self, times=1):
        looks = self.worker.looks + times
        self.worker.wait_until(lambda: self.worker.looks >= looks)

    def until_field_is_empty(self):
        self.worker.wait_until(lambda: self.worker.taps.empty)


def noise_picture(rng):
    return Image.frombytes("1", (128, 64), rng.randbytes(1024))


def pieces(data, rng):
    """The data, cut at random places."""
    while data:
        size = rng.choice([1, 1, 2, 5, 40])
        yield data[:size]
        data = data[size:]
