"""With no kind in the config, the reader is found."""

import time
import tomllib
from types import SimpleNamespace

import msgspec
import pytest

from quartermaster.drivers import board
from quartermaster.drivers.emulators.em4100 import Id12Emulator, Rdm6300Emulator, frame
from quartermaster.drivers.emulators.mfrc522 import Mfrc522Emulator
from quartermaster.drivers.emulators.pn532 import Pn532Emulator
from quartermaster.drivers.emulators.timing import SkippingClock
from quartermaster.drivers.readers import pn532, search
from quartermaster.drivers.settings import HardwareSettings, ReaderSettings
from quartermaster.drivers.signals import Health, Misread, MisreadReason, Part, Tapped, Trouble
from tests.drivers.support import NTAG, PHONE, Reading

FOB = "1F00644BB6"
WORKS = Health(Part.READER, None)


@pytest.fixture
def box(tmp_path, monkeypatch, stand_in, plug_in):
    """A header with nothing on it."""
    box = SimpleNamespace(uart=tmp_path / "serial0", spi=Mfrc522Emulator(), plug_in=plug_in)
    box.spi.floating = 0
    monkeypatch.setattr(board, "header_uart", lambda: str(box.uart))
    monkeypatch.setattr(pn532, "ANSWER_SECONDS", 0.05)
    stand_in("spidev", SimpleNamespace(SpiDev=lambda: box.spi))
    return box


def searching(hurried=True):
    return Reading(ReaderSettings(), SkippingClock(hurried))


def test_a_pn532_is_found_before_anything_else_is_touched(box):
    usb = box.plug_in("usb-event-kbd", "RFID Reader")
    with Pn532Emulator(box.uart) as chip, searching() as reading:
        chip.lay(PHONE)
        assert reading.inbox.next() == Misread(MisreadReason.RANDOM_ID)
        assert not usb.grabbed and not hasattr(box.spi, "opened_as")


@pytest.mark.parametrize("uart_is_on", [True, False])
def test_an_mfrc522_is_found_with_no_fault_shown(box, uart_is_on):
    box.spi.floating = None
    box.spi.lay(NTAG)
    with Rdm6300Emulator(box.uart if uart_is_on else None), searching() as reading:
        assert reading.inbox.next() == Tapped(NTAG)


def test_a_usb_reader_is_found_later_but_a_keyboard_or_another_spi_chip_is_not(box):
    keyboard, box.spi.floating = box.plug_in("a-event-kbd", "Logitech K120"), 0x42
    with searching() as reading:
        assert reading.inbox.next_trouble() == (Part.READER, Trouble.MISSING)
        reader = box.plug_in("b-event-kbd", "IC Reader")
        assert reading.inbox.next() == WORKS
        reader.tap("08065729")
        assert reading.inbox.next() == Tapped("08065729")  # only an NFC id is random for its 08
        assert not keyboard.grabbed


@pytest.mark.parametrize("emulator", [Rdm6300Emulator, Id12Emulator])
def test_the_tap_that_finds_a_125_khz_reader_counts(box, emulator):
    with emulator(box.uart) as module, searching(hurried=False) as reading:
        assert reading.inbox.next_trouble() == (Part.READER, Trouble.NO_ANSWER)
        module.lay(FOB)
        assert [reading.inbox.next(), reading.inbox.next()] == [WORKS, Tapped(FOB)]


def test_a_found_rdm6300s_phantoms_are_ignored(box):
    with Rdm6300Emulator(box.uart) as module, searching(hurried=False) as reading:
        reading.inbox.next()
        module.send(frame("0000000787"))
        assert reading.inbox.next() == WORKS
        module.lay(FOB)
        assert reading.inbox.next() == Tapped(FOB)


def test_a_pn532_that_comes_goes_and_comes_back_under_a_card_gives_one_tap(box):
    with Pn532Emulator(box.uart) as chip:
        chip.mute = True
        chip.lay(NTAG)
        with searching() as reading:
            for taps in ([Tapped(NTAG)], []):
                assert reading.inbox.next_trouble() == (Part.READER, Trouble.NO_ANSWER)
                chip.mute = False
                reading.look(10)
                assert reading.inbox.drain() == [WORKS, *taps]
                chip.mute = True


def test_a_pn532_behind_a_slow_adapter_is_found_with_no_fault_shown(box, monkeypatch):
    class Slow(Pn532Emulator):
        def _take(self, frame):
            time.sleep(0.03)
            super()._take(frame)

    monkeypatch.setattr(pn532, "ANSWER_SECONDS", 0.5)
    monkeypatch.setattr(pn532, "HASTY_SECONDS", 0.001)
    with Slow(box.uart) as chip, searching() as reading:
        chip.lay(NTAG)
        assert reading.inbox.next() == Tapped(NTAG)


def test_a_named_kind_is_the_only_one_tried(box, monkeypatch):
    monkeypatch.setattr(search, "open_any", None)
    box.spi.floating = None
    with Reading(ReaderSettings("pn532")) as reading:
        assert reading.inbox.next_trouble() == (Part.READER, Trouble.MISSING)


@pytest.mark.parametrize(
    ("config", "asked", "reset_pin"),
    [
        ("", "pn532 mfrc522 usb", 25),
        ("buttons.roll = 25", "pn532 mfrc522 usb", 0),
        ("display.kind = 'ssd1309'", "pn532 mfrc522 usb", 0),
        ("display = {bus = 'spi', spi_port = '/dev/spidev0.1'}", "pn532 mfrc522 usb", 0),
        ("display.bus = 'spi'", "pn532 usb", None),
        ("buzzer.pin = 10", "pn532 usb", None),
        ("reader.port = '/dev/ttyUSB0'", "pn532", None),
        ("reader.port = '/dev/spidev0.1'", "mfrc522", 25),
        ("reader.port = '/dev/input/event3'", "usb", None),
    ],
)
def test_the_search_keeps_to_a_named_port_and_off_other_parts_pins(config, asked, reset_pin):
    settings = msgspec.convert(tomllib.loads(config), HardwareSettings)
    candidates = {each.kind: each for each in settings.reader.candidates(settings.taken)}
    assert list(candidates) == asked.split()
    assert getattr(candidates.get("mfrc522"), "reset_pin", None) == reset_pin
