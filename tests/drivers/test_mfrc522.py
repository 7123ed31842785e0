import itertools
import random
from types import SimpleNamespace

import pytest

from quartermaster.drivers.emulators.mfrc522 import Card, Mfrc522Emulator
from quartermaster.drivers.emulators.pins import mock_factory
from quartermaster.drivers.gpio import Gpio
from quartermaster.drivers.readers.iso14443 import identify, with_crc
from quartermaster.drivers.settings import ButtonSettings, ReaderSettings
from quartermaster.drivers.signals import Health, Misread, MisreadReason, Part, Tapped, Trouble
from tests.drivers.support import CLASSIC, LONG, NTAG, PHONE, Reading

SETTINGS = ReaderSettings("mfrc522")
NO_ANSWER = Part.READER, Trouble.NO_ANSWER


@pytest.fixture
def chip(stand_in):
    chip = Mfrc522Emulator()
    stand_in("spidev", SimpleNamespace(SpiDev=lambda: chip))
    return chip


def test_the_crc_of_a_halt_frame_is_the_well_known_one():
    assert with_crc(b"\x50\x00") == b"\x50\x00\x57\xcd"


@pytest.mark.parametrize(
    ("cards", "signal"),
    [
        ([CLASSIC], Tapped(CLASSIC)),
        ([NTAG], Tapped(NTAG)),
        ([LONG], Tapped(LONG)),
        (["88123456"], Tapped("88123456")),
        ([PHONE], Misread(MisreadReason.RANDOM_ID)),
        ([CLASSIC, NTAG], Misread(MisreadReason.TWO_CARDS)),
        ([NTAG, "04A1B211223380"], Misread(MisreadReason.TWO_CARDS)),
    ],
)
def test_what_rests_on_the_reader_counts_once_a_visit(chip, cards, signal):
    with Reading(SETTINGS) as reading:
        for _ in range(2):
            chip.lay(*cards)
            reading.look(25)
            chip.lay()
            reading.until_field_is_empty()
    assert reading.inbox.drain() == [signal, signal]


def test_tags_that_begin_alike_are_different_cards(chip):
    with Reading(SETTINGS) as reading:
        for uid in ("04A1B2C3D4E580", "04A1B211223380"):
            chip.lay(uid)
            assert reading.inbox.next() == Tapped(uid)


@pytest.mark.parametrize("version", [0x91, 0x88, 0x12, 0xB2])
def test_clones_are_welcome(chip, version):
    chip.version = version
    chip.lay(NTAG)
    with Reading(SETTINGS) as reading:
        assert reading.inbox.next() == Tapped(NTAG)


def test_an_unsteady_version_is_no_answer(chip, monkeypatch):
    versions = itertools.cycle([0x92, 0x12])
    monkeypatch.setattr(chip, "xfer2", lambda _data: [0, next(versions)])
    with Reading(SETTINGS) as reading:
        assert reading.inbox.next_trouble() == NO_ANSWER


@pytest.mark.parametrize("level", [0x00, 0xFF])
def test_a_loose_wire_under_a_resting_card_is_shown_and_is_no_second_tap(chip, level):
    chip.lay(NTAG)
    with Reading(SETTINGS) as reading:
        assert reading.inbox.next() == Tapped(NTAG)
        chip.floating = level
        assert reading.inbox.next_trouble() == NO_ANSWER
        chip.floating = None
        reading.look(20)
    assert reading.inbox.drain() == [Health(Part.READER, None)]


def test_a_chip_that_lost_power_is_set_up_again(chip):
    with Reading(SETTINGS) as reading:
        reading.look()
        chip.reset()
        assert reading.inbox.next_trouble() == NO_ANSWER
        chip.lay(NTAG)
        assert {reading.inbox.next() for _ in "12"} == {Health(Part.READER, None), Tapped(NTAG)}


def test_the_port_and_reset_pin_are_the_configured_ones(chip):
    pins = mock_factory()
    settings = ReaderSettings("mfrc522", "/dev/spidev1.2", reset_pin=22)
    with Reading(settings, gpio=Gpio(ButtonSettings(), pins)) as reading:
        reading.look()
        assert (chip.opened_as, pins.pin(22).state) == ((1, 2), 1)


def test_it_works_without_a_gpio_library(chip, stand_in):
    stand_in("lgpio", None)
    chip.lay(NTAG)
    with Reading(SETTINGS, gpio=Gpio(ButtonSettings())) as reading:
        assert reading.inbox.next() == Tapped(NTAG)


def test_damaged_answers_never_make_another_card():
    rng, outcomes = random.Random(522), set()
    for _ in range(2000):
        card = Card(LONG)

        def exchange(frame, card=card):
            answer = bytearray(card.answer(frame, short=len(frame) == 1))
            if answer and rng.random() < 0.1:
                answer[rng.randrange(len(answer))] ^= rng.randrange(1, 256)
            return rng.randbytes(rng.randrange(1, 8)) if rng.random() < 0.05 else bytes(answer)

        outcomes.add(identify(exchange))
    assert outcomes == {(LONG,), None}
