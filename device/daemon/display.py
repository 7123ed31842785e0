"""What the OLED shows, and how brightly."""

from collections.abc import Callable

from quartermaster.device.oled.screen.layout import urgent
from quartermaster.device.oled.screen.model import Screen
from quartermaster.device.oled.screen.paint import frame
from quartermaster.drivers.hardware import Hardware
from quartermaster.drivers.signals import Brightness

# Seconds.
DIM_AFTER = 5 * 60
SLEEP_AFTER = 30 * 60


class Display:
    def __init__(self, hardware: Hardware, now: Callable[[], float]) -> None:
        self.screen = Screen("")
        self._hardware = hardware
        self._now = now
        self._changed = now()
        self._brightness = Brightness.FULL

    @property
    def asleep(self) -> bool:
        return self._brightness is Brightness.OFF

    def show(self, screen: Screen) -> None:
        if screen != self.screen:
            self.screen, self._changed = screen, self._now()
            self._hardware.show(frame(screen), *urgent(screen))

    def light(self, touched: float) -> None:
        """It dims and then sleeps, once neither the box is touched nor the screen changes."""
        idle = self._now() - max(touched, self._changed)
        brightness = Brightness.FULL
        if idle >= DIM_AFTER:
            brightness = Brightness.DIM if idle < SLEEP_AFTER else Brightness.OFF
        if brightness is not self._brightness:
            self._brightness = brightness
            self._hardware.set_brightness(brightness)
