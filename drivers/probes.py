"""Each part opened by itself, in the caller's thread, for a self-test.

There are no retries: whatever goes wrong on opening or inside the `with` comes out as a `Fault`.
"""

import time
from collections.abc import Iterator
from contextlib import closing, contextmanager

from quartermaster.drivers.buttons import Buttons, open_buttons
from quartermaster.drivers.buzzer import Buzzer, open_buzzer
from quartermaster.drivers.display.bus import open_bus
from quartermaster.drivers.display.frames import BLANK
from quartermaster.drivers.display.panel import Panel
from quartermaster.drivers.faults import Fault, as_fault
from quartermaster.drivers.gpio import Gpio
from quartermaster.drivers.readers import open_reader
from quartermaster.drivers.readers.worker import Reader
from quartermaster.drivers.settings import HardwareSettings
from quartermaster.drivers.signals import Brightness
from quartermaster.drivers.timing import Clock, Waiter


@contextmanager
def reader(settings: HardwareSettings) -> Iterator[Reader]:
    """`look(patient=True)` gives the ids in the field."""
    with (
        _probing(settings) as gpio,
        closing(Waiter(Clock())) as waiter,
        open_reader(settings.reader, gpio, waiter) as opened,
    ):
        yield opened


@contextmanager
def display(settings: HardwareSettings) -> Iterator[Panel]:
    """Lit and empty; `draw(pack(image))` shows a picture. It is blanked afterwards."""
    with _probing(settings) as gpio, open_bus(settings.display, gpio) as bus:
        panel = Panel(settings.display, bus)
        panel.set_up(BLANK)
        panel.set_brightness(Brightness.FULL)
        try:
            yield panel
        finally:
            panel.blank()


@contextmanager
def buttons(settings: HardwareSettings) -> Iterator[Buttons]:
    """`closed()` gives the buttons that are down."""
    with _probing(settings) as gpio, open_buttons(settings.buttons, gpio) as opened:
        yield opened


@contextmanager
def buzzer(settings: HardwareSettings) -> Iterator[Buzzer]:
    """`play(sound)` returns when the sound is over."""
    with _probing(settings) as gpio, open_buzzer(settings.buzzer, gpio, time.sleep) as opened:
        yield opened


@contextmanager
def _probing(settings: HardwareSettings) -> Iterator[Gpio]:
    try:
        with closing(Gpio(settings.buttons)) as gpio:
            yield gpio
    except Fault:
        raise
    except Exception as error:
        raise as_fault(error) from error
