"""An optional buzzer on one GPIO pin."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import NamedTuple, NoReturn

from quartermaster.drivers.gpio import Gpio, import_lgpio
from quartermaster.drivers.settings import BuzzerSettings
from quartermaster.drivers.signals import Emit, Part, Sound
from quartermaster.drivers.timing import Clock
from quartermaster.drivers.worker import Worker


class Note(NamedTuple):
    hertz: int
    seconds: float


REST_SECONDS = 0.03
LGPIO_NAP_SECONDS = 0.02

# Each has its own rhythm, because an active buzzer has only one pitch.
TUNES = {
    Sound.CLICK: [Note(2000, 0.02)],
    Sound.GOOD: [Note(1500, 0.05), Note(2000, 0.08)],
    Sound.BAD: [Note(700, 0.12), Note(450, 0.3)],
    Sound.ERROR: [Note(400, 0.06)] * 3,
}


Sleep = Callable[[float], None]
Voice = Callable[[Note], None]  # returns once the note is over


class Buzzer:
    def __init__(self, voice: Voice, sleep: Sleep) -> None:
        self._voice = voice
        self._sleep = sleep

    def play(self, sound: Sound) -> None:
        for note in TUNES[sound]:
            self._voice(note)
            self._sleep(REST_SECONDS)


@contextmanager
def open_buzzer(settings: BuzzerSettings, gpio: Gpio, sleep: Sleep) -> Iterator[Buzzer]:
    chip = gpio.lgpio_chip
    opened = _timed(settings, gpio, sleep) if chip is None else _counted(settings, chip, sleep)
    with opened as voice:
        yield Buzzer(voice, sleep)


@contextmanager
def _counted(settings: BuzzerSettings, chip: int, sleep: Sleep) -> Iterator[Voice]:
    """lgpio starts a note only when its nap ends, so it must count the cycles too (T5)."""
    lgpio = import_lgpio()

    def voice(note: Note) -> None:
        hertz, duty = (note.hertz, 50) if settings.kind == "passive" else (1000, 100)
        lgpio.tx_pwm(handle, settings.pin, hertz, duty, 0, round(hertz * note.seconds))
        sleep(LGPIO_NAP_SECONDS + note.seconds)

    handle = lgpio.gpiochip_open(chip)
    try:
        lgpio.gpio_claim_output(handle, settings.pin)
        try:
            yield voice
        finally:  # a note that is cut short must not leave the transistor on
            lgpio.gpio_claim_input(handle, settings.pin, lgpio.SET_PULL_DOWN)
    finally:
        lgpio.gpiochip_close(handle)


@contextmanager
def _timed(settings: BuzzerSettings, gpio: Gpio, sleep: Sleep) -> Iterator[Voice]:
    passive = settings.kind == "passive"

    def hush() -> None:
        if passive:
            output.frequency = None  # PWM is done in software, and costs CPU even at 0%
        output.off()

    def voice(note: Note) -> None:
        if passive:
            output.frequency = note.hertz
        output.value = 0.5 if passive else 1
        try:
            sleep(note.seconds)
        finally:
            hush()

    with gpio.pwm(settings.pin) if passive else gpio.output(settings.pin) as output:
        hush()
        yield voice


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
