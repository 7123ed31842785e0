"""USB readers that pose as keyboards, through evdev."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from math import inf
from pathlib import Path
from typing import Any

from quartermaster.drivers.faults import Fault
from quartermaster.drivers.readers.listener import Listener
from quartermaster.drivers.signals import Trouble
from quartermaster.drivers.timing import Waiter

STABLE_PATHS = Path("/dev/input/by-id")  # unlike eventN, these survive a replug or a reboot
READER_NAME = re.compile(r"rfid|reader|nfc|hxgcoltd|ffff.0035", re.IGNORECASE)

EV_SYN, EV_KEY, SYN_DROPPED, KEY_DOWN, BUS_USB = 0, 1, 3, 1, 3

# Key codes name places on the keyboard, so the layout and Shift make no difference to them.
DIGIT_ROW = dict(zip(range(2, 12), "1234567890", strict=True))
KEYPAD = dict(zip((82, 79, 80, 81, 75, 76, 77, 71, 72, 73), "0123456789", strict=True))
LETTERS = dict(zip((30, 48, 46, 32, 18, 33), "ABCDEF", strict=True)) | {16: "A"}  # 16: AZERTY
CHARACTERS = DIGIT_ROW | KEYPAD | LETTERS
ENTER = {28, 96}
CONTROL = {29, 97}
IGNORED = {42, 54, 58, 69}  # both Shifts, Caps Lock, Num Lock

WHOLE_ID = re.compile(r"[0-9A-F]{4,32}")
LONGEST_LINE = 33
IDLE_SECONDS = 0.5


class KeyParser:
    """Collects a line of keys. One stray or lost key spoils the line, rather than shorten it."""

    def __init__(self) -> None:
        self.line = ""
        self._last_key_at = -inf

    def feed(self, kind: int, code: int, value: int, at: float) -> str | None:
        if (kind, code) == (EV_SYN, SYN_DROPPED):
            self.line, self._last_key_at = "?", at
        if (kind, value) != (EV_KEY, KEY_DOWN) or code in IGNORED:
            return None
        line = self.line if abs(at - self._last_key_at) < IDLE_SECONDS else ""
        self._last_key_at = at
        if code in ENTER:
            self.line = ""
            return line if WHOLE_ID.fullmatch(line) else None
        self.line = (line + CHARACTERS.get(code, "?"))[:LONGEST_LINE]
        return None


class Keyboard:
    """Grabbed, so that ids are not also typed into the console."""

    def __init__(self, device: Any, guessed: bool) -> None:
        self._device = device
        self._may_be_a_persons = guessed
        self._parser = KeyParser()
        try:
            device.grab()
        except OSError as error:
            raise Fault(Trouble.BUSY, f"cannot grab {device.path}: {error}") from error

    def read_ids(self) -> list[str]:
        ids = []
        with suppress(BlockingIOError):
            for event in self._device.read():
                if self._may_be_a_persons and event.type == EV_KEY and event.code in CONTROL:
                    self._may_be_a_persons = False
                    self._device.ungrab()  # somebody is reaching for Ctrl-C
                if uid := self._parser.feed(event.type, event.code, event.value, event.timestamp()):
                    ids.append(uid)
        return ids


@contextmanager
def open_usb(path: str, waiter: Waiter, any_keyboard: bool = True) -> Iterator[Listener]:
    import evdev

    with closing(evdev.InputDevice(path or _find_reader(evdev, any_keyboard))) as device:
        if not _types_ids(device):
            raise Fault(Trouble.MISSING, f"{device.path} ({device.name}) has no digit keys")
        keyboard = Keyboard(device, guessed=not path and not READER_NAME.search(device.name))
        yield Listener(device.fd, keyboard.read_ids, waiter)


def _find_reader(evdev: Any, any_keyboard: bool) -> str:
    """The USB keyboard that calls itself a reader, or else, with `any_keyboard`, the only one."""
    names = {}
    for path in sorted(map(str, STABLE_PATHS.glob("*-event-kbd"))) or evdev.list_devices():
        with closing(evdev.InputDevice(path)) as device:
            if device.info.bustype == BUS_USB and _types_ids(device):
                names[path] = device.name
    readers = [path for path, name in names.items() if READER_NAME.search(name)]
    only_one = len(set(names.values())) == 1  # one reader may be several nodes of one name
    if readers or (any_keyboard and only_one):
        return next(iter(readers or names))
    if names:
        raise Fault(Trouble.MISSING, f"set the reader's port to one of {', '.join(names)}")
    raise Fault(Trouble.MISSING, f"no USB keyboard or reader in {STABLE_PATHS}")


def _types_ids(device: Any) -> bool:
    keys = set(device.capabilities().get(EV_KEY, ()))
    return bool(keys & ENTER) and (keys >= DIGIT_ROW.keys() or keys >= KEYPAD.keys())
