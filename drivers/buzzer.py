"""An optional buzzer on one GPIO pin."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, NoReturn

from quartermaster.drivers.gpio import Gpio
from quartermaster.drivers.settings import BuzzerSettings
from quartermaster.drivers.signals import Emit, Part, Sound
from quartermaster.drivers.timing import Clock
from quartermaster.drivers.worker import Worker


class Note(NamedTuple):
    hertz: int
    seconds: float


REST_SECONDS = 0.03

# Each has its own rhythm, because an active buzzer has only one pitch.
TUNES = {
    Sound.CLICK: [Note(2000, 0.02)],
    Sound.GOOD: [Note(1500, 0.05), Note(2000, 0.08)],
    Sound.BAD: [Note(700, 0.12), Note(450, 0.3)],
    Sound.ERROR: [Note(400, 0.06)] * 3,
}


class Buzzer:
    def __init__(self, output: Any, passive: bool, sleep: Callable[[float], None]) -> None:
        self._output = output
        self._passive = passive
        self._sleep = sleep
        self._hush()

    def play(self, sound: Sound) -> None:
        for note in TUNES[sound]:
            if self._passive:
                self._output.frequency = note.hertz
            self._output.value = 0.5 if self._passive else 1
            try:
                self._sleep(note.seconds)
            finally:
                self._hush()
            self._sleep(REST_SECONDS)

    def _hush(self) -> None:
        if self._passive:
            self._output.frequency = None  # PWM is done in software, and costs CPU even at 0%
        self._output.off()


@contextmanager
def open_buzzer(
    settings: BuzzerSettings, gpio: Gpio, sleep: Callable[[float], None]
) -> Iterator[Buzzer]:
    passive = settings.kind == "passive"
    with gpio.pwm(settings.pin) if passive else gpio.output(settings.pin) as output:
        yield Buzzer(output, passive, sleep)


class BuzzerWorker(Worker):
    def __init__(self, settings: BuzzerSettings, gpio: Gpio, emit: Emit, clock: Clock) -> None:
        super().__init__(Part.BUZZER, emit, clock)
        self._settings = settings
        self._gpio = gpio
        self._waiting: deque[Sound] = deque(maxlen=2)  # a late beep is worse than none
        self._playing = False

    @property
    def quiet(self) -> bool:
        return not (self._playing or self._waiting)

    def beep(self, sound: Sound) -> None:
        if self._settings.enabled and not self.trouble:
            with self._progress:
                self._waiting.append(sound)
            self._waiter.wake()

    def _serve(self) -> NoReturn:
        with open_buzzer(self._settings, self._gpio, self._waiter.sleep) as buzzer:
            self._working()
            while True:
                if sound := self._next_sound():
                    buzzer.play(sound)
                else:
                    self._waiter.wait()

    def _next_sound(self) -> Sound | None:
        with self._progress:
            self._playing = bool(self._waiting)
            self._progress.notify_all()
            return self._waiting.popleft() if self._waiting else None
