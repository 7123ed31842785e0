"""What the drivers tell the daemon, and the few words that it says back."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum, auto


class Button(StrEnum):
    ROLL = auto()
    UP = auto()
    DOWN = auto()
    BACK = auto()


class MisreadReason(StrEnum):
    RANDOM_ID = auto()  # a phone or a bank card, whose id changes at every tap
    TWO_CARDS = auto()


class Part(StrEnum):
    READER = auto()
    DISPLAY = auto()
    BUTTONS = auto()
    BUZZER = auto()


class Trouble(StrEnum):
    MISSING = auto()  # no such port, bus or device
    BUSY = auto()  # something else holds it
    NO_PERMISSION = auto()
    NO_ANSWER = auto()  # the port or bus opens, but the chip is silent
    NO_LIBRARY = auto()
    FAILED = auto()


class Sound(StrEnum):
    CLICK = auto()
    GOOD = auto()
    BAD = auto()
    ERROR = auto()


class Brightness(StrEnum):
    FULL = auto()
    DIM = auto()
    OFF = auto()


@dataclass(frozen=True, slots=True)
class Pressed:
    button: Button
    held: bool = False


@dataclass(frozen=True, slots=True)
class Tapped:
    uid: str  # upper-case hex


@dataclass(frozen=True, slots=True)
class Misread:
    reason: MisreadReason


@dataclass(frozen=True, slots=True)
class Health:
    """A part's trouble has changed. Parts start out presumed to work."""

    part: Part
    trouble: Trouble | None  # None: it works again
    detail: str = ""  # technical and untranslated


Signal = Pressed | Tapped | Misread | Health

# Called from the drivers' threads, so it must only enqueue.
Emit = Callable[[Signal], None]
