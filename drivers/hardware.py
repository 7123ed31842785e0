"""The whole box behind one object. Once started, no call hangs or raises for a failing part."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import dataclass
from functools import partial

from quartermaster.drivers.buttons import ButtonWorker
from quartermaster.drivers.buzzer import BuzzerWorker
from quartermaster.drivers.display.bus import Bus, open_bus
from quartermaster.drivers.display.frames import Box, Frame
from quartermaster.drivers.display.worker import DisplayWorker
from quartermaster.drivers.gpio import Gpio
from quartermaster.drivers.readers import open_reader
from quartermaster.drivers.readers.worker import OpenReader, ReaderWorker
from quartermaster.drivers.settings import HardwareSettings
from quartermaster.drivers.signals import Brightness, Emit, Part, Sound
from quartermaster.drivers.timing import Clock
from quartermaster.drivers.worker import Worker

HEAD_START_SECONDS = 2.0


@dataclass(frozen=True)
class Wiring:
    """What is on the far side of each wire: the one seam between drivers and emulators."""

    gpio: Gpio
    open_reader: OpenReader
    open_bus: Callable[[], AbstractContextManager[Bus]]
    clock: Callable[[Part], Clock] = lambda _part: Clock()
    on_drawn: Callable[[], None] = lambda: None


def real_wiring(settings: HardwareSettings) -> Wiring:
    gpio = Gpio(settings.buttons)
    reader = partial(open_reader, settings.reader, gpio, taken=settings.taken)
    return Wiring(gpio, reader, partial(open_bus, settings.panel, gpio))


class Hardware:
    def __init__(self, settings: HardwareSettings, emit: Emit, wiring: Wiring | None = None):
        wiring = wiring or real_wiring(settings)
        gpio, clock = wiring.gpio, wiring.clock
        self._gpio = gpio
        self.display = DisplayWorker(
            settings.display, wiring.open_bus, emit, clock(Part.DISPLAY), wiring.on_drawn
        )
        self.reader = ReaderWorker(settings.reader, wiring.open_reader, emit, clock(Part.READER))
        self.buttons = ButtonWorker(settings.buttons, gpio, emit, clock(Part.BUTTONS))
        self.buzzer = BuzzerWorker(settings.buzzer, gpio, emit, clock(Part.BUZZER))
        self.workers: list[Worker] = [self.display, self.reader, self.buttons]
        if settings.buzzer.enabled:
            self.workers.append(self.buzzer)

    def start(self) -> None:
        self._gpio.preload()
        self.display.start()
        # Importing gpiozero meanwhile would halve its speed, and make nothing else ready sooner.
        with suppress(TimeoutError):
            self.display.wait_until(
                lambda: self.display.up_to_date or self.display.trouble, HEAD_START_SECONDS
            )
        for worker in self.workers[1:]:
            worker.start()

    def stop(self) -> None:
        """Blank the panel and let go of everything, for good."""
        for worker in [*self.workers, self.buzzer]:  # an unused buzzer has a pipe to close too
            worker.stop()
        self._gpio.close()

    def revive(self) -> None:
        """Restart any worker whose thread has died."""
        for worker in self.workers:
            worker.revive()

    def show(self, frame: Frame, *first: Box) -> None:
        """Changes inside the boxes go out first, in order."""
        self.display.show(frame, *first)

    def hand_over(self) -> None:
        """Says that another frame is about to follow the last."""
        self.display.hand_over()

    def set_brightness(self, brightness: Brightness) -> None:
        self.display.set_brightness(brightness)

    def beep(self, sound: Sound) -> None:
        self.buzzer.beep(sound)


class NoHardware(Hardware):
    """For a daemon that only serves the page."""

    def __init__(self, _emit: Emit) -> None:
        self.workers = []

    def start(self) -> None:
        pass

    def stop(self) -> None:
        pass

    def show(self, frame: Frame, *first: Box) -> None:
        pass

    def hand_over(self) -> None:
        pass

    def set_brightness(self, brightness: Brightness) -> None:
        pass

    def beep(self, sound: Sound) -> None:
        pass
