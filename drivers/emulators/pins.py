"""gpiozero's mock pins, without their endless history."""

from collections import deque
from typing import Any

from gpiozero.pins.mock import MockFactory, MockPWMPin
from gpiozero.pins.pi import PiPin

from quartermaster.drivers.buzzer import Note
from quartermaster.drivers.timing import Clock

BEEPS_KEPT = 64


class ForgetfulPin(MockPWMPin):  # type: ignore[misc]
    def clear_states(self) -> None:
        super().clear_states()
        self.states: deque[Any] = deque(maxlen=8)

    def _call_when_changed(self) -> None:
        PiPin._call_when_changed(self, self.factory.ticks(), self.state)


class BuzzerPin(ForgetfulPin):
    """Notes down each sound. A steady level, which an active buzzer takes, is 0 Hz."""

    def __init__(self, factory: Any, info: Any, clock: Clock, beeps: deque[Note]) -> None:
        super().__init__(factory, info)
        self._clock = clock
        self._beeps = beeps
        self._hertz, self._began = 0, 0.0

    def _change_state(self, value: float) -> Any:
        if value and not self.state:
            self._hertz, self._began = self.frequency or 0, self._clock.now()
        elif self.state and not value:
            self._beeps.append(Note(self._hertz, self._clock.now() - self._began))
        return super()._change_state(value)


def mock_factory(clock: Clock | None = None) -> Any:
    """A Pi 3's header of its own, whatever gpiozero's environment variables say."""
    factory = MockFactory(revision="a02082", pin_class=ForgetfulPin)
    factory.ticks = (clock or Clock()).now  # it stamps the edges
    return factory
