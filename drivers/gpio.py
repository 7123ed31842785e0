"""The GPIO header through gpiozero, on the one library that the settings name."""

import contextlib
import importlib
import importlib.util
import os
import sys
import threading
from pathlib import Path
from typing import Any

from quartermaster.drivers.faults import Fault
from quartermaster.drivers.settings import ButtonSettings
from quartermaster.drivers.signals import Trouble

DEVICES = Path("/dev")


class Gpio:
    """Hands out gpiozero devices from one pin factory, which opens on first use."""

    def __init__(self, settings: ButtonSettings, factory: Any = None) -> None:
        self._settings = settings
        self._factory = factory
        self._lock = threading.Lock()

    def preload(self) -> None:
        """Import lgpio before there are threads, since that briefly changes directory."""
        if self._factory is None and self._settings.library == "lgpio":
            with contextlib.suppress(Exception):  # the part that needs it will report it
                import_lgpio()

    def input(self, pin: int) -> Any:
        return self._device("InputDevice", pin, pull_up=True)

    def output(self, pin: int, high: bool = False) -> Any:
        return self._device("OutputDevice", pin, initial_value=high)

    def pwm(self, pin: int) -> Any:
        return self._device("PWMOutputDevice", pin)

    @property
    def lgpio_chip(self) -> int | None:
        """The header's number, if lgpio is what drives it."""
        with self._lock:
            return getattr(self._opened(), "chip", None)

    def close(self) -> None:
        with self._lock, contextlib.suppress(Exception):  # nothing is left to do about it
            factory, self._factory = self._factory, None
            if factory is not None:
                factory.close()

    def _device(self, kind: str, pin: int, **options: bool) -> Any:
        with self._lock:
            factory = self._opened()
            import gpiozero

            return getattr(gpiozero, kind)(pin, pin_factory=factory, **options)

    def _opened(self) -> Any:
        if self._factory is None:
            self._factory = _open_factory(self._settings)
        return self._factory


def import_lgpio() -> Any:
    """Importing lgpio makes and opens a FIFO in the working directory, so lend it one."""
    if "lgpio" in sys.modules or importlib.util.find_spec("lgpio") is None:
        return importlib.import_module("lgpio")
    import tempfile

    with tempfile.TemporaryDirectory() as scratch, contextlib.chdir(scratch):
        return importlib.import_module("lgpio")


def _open_factory(settings: ButtonSettings) -> Any:
    # Left to choose, gpiozero would fall through four libraries and hide the real error.
    if settings.library == "rpi-gpio":
        from gpiozero.pins.rpigpio import RPiGPIOFactory

        return RPiGPIOFactory()
    lgpio = import_lgpio()
    from gpiozero.pins.lgpio import LGPIOFactory

    return LGPIOFactory(_header_chip(lgpio) if settings.chip is None else settings.chip)


def _header_chip(lgpio: Any) -> int:
    """Find the header by its label: on a Pi 5 its number depends on the kernel."""
    for path in sorted(DEVICES.glob("gpiochip*")):
        os.close(os.open(path, os.O_RDWR))  # unlike lgpio, this says why a chip will not open
        number = int(path.name.removeprefix("gpiochip"))
        handle = lgpio.gpiochip_open(number)
        try:
            *_, label = lgpio.gpio_get_chip_info(handle)
        finally:
            lgpio.gpiochip_close(handle)
        if label.startswith("pinctrl-"):
            return number
    raise Fault(Trouble.MISSING, f"no {DEVICES}/gpiochip* is a Raspberry Pi header")
