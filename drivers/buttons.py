"""Four buttons on GPIO pins: by edges where the library can, else by polling."""

import logging
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from math import inf
from typing import Any, NoReturn

from quartermaster.drivers.gestures import Gesture
from quartermaster.drivers.gpio import Gpio
from quartermaster.drivers.settings import ButtonSettings
from quartermaster.drivers.signals import Button, Emit, Part
from quartermaster.drivers.timing import Clock
from quartermaster.drivers.worker import Worker

POLL_SECONDS = 0.01
OLDEST_EDGE_SECONDS = 5.0  # a stamp older than this is by some other clock

log = logging.getLogger(__name__)


class Buttons:
    """The pins themselves."""

    def __init__(self, inputs: dict[Button, Any]) -> None:
        self._inputs = inputs
        self._callbacks: list[object] = []  # gpiozero holds them only weakly

    def closed(self) -> set[Button]:
        return {button for button, device in self._inputs.items() if device.is_active}

    def watch(self, on_edge: Callable[[Button, bool, float], None]) -> bool:
        """Ask for a call with every edge and its age. False if the library cannot do that."""

        def changed(button: Button, ticks: float, level: int) -> None:
            factory = self._inputs[button].pin_factory
            age = factory.ticks_diff(factory.ticks(), ticks)
            on_edge(button, not level, age if 0 < age < OLDEST_EDGE_SECONDS else 0)

        try:
            for button, device in self._inputs.items():
                self._callbacks.append(partial(changed, button))
                device.pin.when_changed = self._callbacks[-1]
        except RuntimeError as error:  # RPi.GPIO, from kernel 6.6 on
            log.warning("buttons: %s; polling them instead. lgpio is the better choice", error)
            self.close()
            return False
        return True

    def close(self) -> None:
        for device in self._inputs.values():
            device.pin.when_changed = None


@contextmanager
def open_buttons(settings: ButtonSettings, gpio: Gpio) -> Iterator[Buttons]:
    with ExitStack() as stack:
        pins = settings.pins.items()
        inputs = {button: stack.enter_context(gpio.input(pin)) for button, pin in pins}
        yield stack.enter_context(closing(Buttons(inputs)))


class ButtonWorker(Worker):
    """Presses are emitted straight from the edge callback; this thread times the rest."""

    def __init__(self, settings: ButtonSettings, gpio: Gpio, emit: Emit, clock: Clock) -> None:
        super().__init__(Part.BUTTONS, emit, clock)
        self._settings = settings
        self._gpio = gpio
        self._buttons: Buttons | None = None
        self._gestures: dict[Button, Gesture] = {}
        self._polling = False

    @property
    def listening(self) -> bool:
        return self._buttons is not None

    def sample(self) -> float:
        """Read the pins and emit what is due. Returns when that is next needed."""
        with self._progress:
            if self._buttons is None:
                return inf
            closed, now = self._buttons.closed(), self._waiter.now()
            for button, gesture in self._gestures.items():
                look = gesture.update if self._polling else gesture.between_edges
                for press in look(button in closed, now):
                    self._emit(press)
            return min(gesture.deadline for gesture in self._gestures.values())

    def _serve(self) -> NoReturn:
        with open_buttons(self._settings, self._gpio) as buttons:
            debounce, closed = self._settings.debounce_ms / 1000, buttons.closed()
            self._gestures = {each: Gesture(each, debounce, each in closed) for each in Button}
            self._polling = not buttons.watch(self._on_edge)
            longest_doze = POLL_SECONDS if self._polling else inf
            self._working()
            self._listen_to(buttons)
            try:
                while True:
                    seconds = min(self.sample() - self._waiter.now(), longest_doze)
                    if seconds < inf:
                        self._waiter.doze(seconds)
                    else:
                        self._waiter.wait()
            finally:
                self._listen_to(None)

    def _listen_to(self, buttons: Buttons | None) -> None:
        with self._progress:
            self._buttons = buttons
            self._progress.notify_all()

    def _on_edge(self, button: Button, closed: bool, age: float) -> None:
        at = self._waiter.now() - age
        with self._progress:
            for press in self._gestures[button].update(closed, at):
                self._emit(press)
        self._waiter.wake()
