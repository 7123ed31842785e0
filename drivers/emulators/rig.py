"""A whole box without the box: the real drivers, wired to the emulators."""

import threading
from collections import deque
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from typing import Any, Self

from PIL import Image

from quartermaster.drivers.buzzer import Note
from quartermaster.drivers.emulators.cards import checked_uid
from quartermaster.drivers.emulators.oled import OledEmulator
from quartermaster.drivers.emulators.pins import BEEPS_KEPT, BuzzerPin, mock_factory
from quartermaster.drivers.emulators.pn532 import Pn532Emulator
from quartermaster.drivers.emulators.timing import SkippingClock, WireTime
from quartermaster.drivers.gestures import HOLD_SECONDS
from quartermaster.drivers.gpio import Gpio
from quartermaster.drivers.hardware import Hardware, Wiring
from quartermaster.drivers.readers import reader_worker
from quartermaster.drivers.readers.pn532 import open_pn532
from quartermaster.drivers.readers.worker import Reader
from quartermaster.drivers.settings import HardwareSettings, ReaderSettings
from quartermaster.drivers.signals import Button, Emit, Part
from quartermaster.drivers.timing import Waiter

DEFAULT_SETTINGS = HardwareSettings()


class Rig:
    """`tap`, `press` and `hold` return once the driver has emitted and is ready for more.

    The emulated reader is always a PN532. A `real_reader` runs beside it, so `tap` still works.
    """

    def __init__(
        self,
        settings: HardwareSettings = DEFAULT_SETTINGS,
        real_reader: ReaderSettings | None = None,
        wire: WireTime | None = None,
    ) -> None:
        self.clocks = {part: SkippingClock(hurried=part is Part.BUZZER) for part in Part}
        self.reader = Pn532Emulator(clock=self.clocks[Part.READER], wire=wire)
        self.display = OledEmulator(settings.display, wire)
        self.beeps: deque[Note] = deque(maxlen=BEEPS_KEPT)
        self.on_change: Callable[[], None] | None = None  # called on the display thread
        self._settings = settings
        self._real_reader = real_reader
        self._hand = threading.Lock()  # one gesture at a time
        self._hardware: Hardware | None = None
        self._pins: Any = None

    def __enter__(self) -> Self:
        self.reader.plug()
        return self

    def __exit__(self, *_: object) -> None:
        self.on_change = None
        if self._hardware:
            self._hardware.stop()
        self.reader.unplug()

    def hardware(self, emit: Emit) -> Hardware:
        """The drivers, not yet started. Asking again stops the last lot, like a restart."""
        if self._hardware:
            self._hardware.stop()
        buttons, buzzer = self._settings.buttons, self._settings.buzzer
        self._pins = mock_factory(self.clocks[Part.BUTTONS])
        if buzzer.enabled:
            self._pins.pin(buzzer.pin, BuzzerPin, clock=self.clocks[Part.BUZZER], beeps=self.beeps)
        wiring = Wiring(
            gpio=Gpio(buttons, self._pins),
            open_reader=self._open_reader,
            open_bus=lambda: nullcontext(self.display),
            clock=self.clocks.__getitem__,
            on_drawn=self._drawn,
        )
        settings = HardwareSettings(
            buttons, ReaderSettings("pn532", self.reader.port), self._settings.display, buzzer
        )
        self._hardware = Hardware(settings, emit, wiring)
        if self._real_reader:
            self._hardware.workers.append(reader_worker(self._real_reader, emit))
        return self._hardware

    def tap(self, uid: str) -> None:
        """Lay a card by itself and lift it. Nothing comes of that if the reader is dead."""
        uid = checked_uid(uid).hex().upper()
        worker = self._running().reader
        with self._hand, self.clocks[Part.READER].hurried():
            if self.reader.plugged and not self.reader.mute:
                self._clear_field()
                self.reader.lay(uid)
                worker.wait_until(lambda: not worker.taps.empty)
                self._clear_field()

    def press(self, button: Button) -> None:
        self._push(button, 0)

    def hold(self, button: Button) -> None:
        """UP and DOWN give a press and one repeat, BACK its hold, and ROLL a plain press."""
        self._push(button, HOLD_SECONDS.get(button, 0))

    def pin(self, button: Button) -> Any:
        """The button's mock pin: `drive_low()` closes the contact and `drive_high()` opens it."""
        worker = self._running().buttons
        worker.wait_until(lambda: worker.listening)
        return self._pins.pin(self._settings.buttons.pins[button])

    def settle(self) -> None:
        """Wait until the latest frame is in RAM (or its bus has failed) and the beeps are over."""
        display, buzzer = self._running().display, self._running().buzzer
        with self.clocks[Part.DISPLAY].hurried():
            display.wait_until(
                lambda: display.up_to_date or (self.display.failing and display.trouble)
            )
        buzzer.wait_until(lambda: buzzer.quiet)

    def pixels(self) -> Image.Image:
        """What a player sees, on a panel mounted the way that the settings say."""
        return self.display.glass().rotate(self._settings.display.rotate)

    def _clear_field(self) -> None:
        worker = self._running().reader
        # Word of a card that was lying there may still be on its way to the driver.
        looks = worker.looks + 2 if self.reader.cards else 0
        self.reader.lay()
        self.clocks[Part.READER].skip(ReaderSettings().gone_ms / 1000)
        worker.wait_until(lambda: worker.taps.empty and worker.looks >= looks)

    def _push(self, button: Button, seconds: float) -> None:
        pin, worker, clock = self.pin(button), self._running().buttons, self.clocks[Part.BUTTONS]
        with self._hand, clock.frozen():
            pin.drive_low()
            clock.skip(seconds)
            pin.drive_high()
            clock.skip(self._settings.buttons.debounce_ms / 1000)
            worker.sample()

    def _running(self) -> Hardware:
        if self._hardware is None:
            raise RuntimeError("the rig has no drivers yet: call hardware() and start it")
        return self._hardware

    def _open_reader(self, waiter: Waiter) -> AbstractContextManager[Reader]:
        return open_pn532(self.reader.port, waiter)

    def _drawn(self) -> None:
        if on_change := self.on_change:
            on_change()
