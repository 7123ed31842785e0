import random

import pytest
import serial

from quartermaster.drivers.emulators.pn532 import FOR_EVER, Pn532Emulator
from quartermaster.drivers.emulators.timing import SkippingClock
from quartermaster.drivers.readers import pn532, reader_worker, serial_port
from quartermaster.drivers.readers.pn532_frames import ACK, encode
from quartermaster.drivers.settings import ReaderSettings
from quartermaster.drivers.signals import Health, Misread, MisreadReason, Part, Tapped, Trouble
from tests.drivers.support import CLASSIC, LONG, NTAG, PHONE, Reading, pieces, running

SEARCH = encode(b"\xd4\x4a\x01\x00")


@pytest.fixture
def clock():
    return SkippingClock(hurried=True)


@pytest.fixture
def chip(tmp_path, clock):
    with Pn532Emulator(tmp_path / "reader", clock) as chip:
        yield chip


@pytest.fixture
def impatient(monkeypatch):
    """Silence is timed in real seconds, so the tests of it shorten them."""
    for name in ("ANSWER_SECONDS", "PATIENT_SECONDS", "MID_FRAME_SECONDS"):
        monkeypatch.setattr(pn532, name, 0.03)


def driver(chip, clock):
    return Reading(ReaderSettings("pn532", chip.port), clock)


def without_health(signals):
    return [signal for signal in signals if not isinstance(signal, Health)]


@pytest.mark.parametrize(
    ("cards", "signal"),
    [
        ([CLASSIC], Tapped(CLASSIC)),
        ([NTAG], Tapped(NTAG)),
        ([LONG], Tapped(LONG)),
        (["0000FF00"], Tapped("0000FF00")),
        ([PHONE], Misread(MisreadReason.RANDOM_ID)),
        ([CLASSIC, NTAG], Misread(MisreadReason.TWO_CARDS)),
        ([PHONE, NTAG], Misread(MisreadReason.TWO_CARDS)),
    ],
)
def test_what_rests_on_the_reader_counts_once_a_visit(chip, clock, cards, signal):
    with driver(chip, clock) as reading:
        for _ in range(2):
            chip.lay(*cards)
            reading.look(50)
            chip.lay()
            reading.until_field_is_empty()
    assert reading.inbox.drain() == [signal, signal]


def test_the_emulated_card_flaps_unless_the_field_is_cycled(chip):
    chip.lay(NTAG)
    with serial.Serial(chip.port, timeout=20) as port:

        def ask(frame):
            port.write(frame)
            header = port.read(len(ACK) + 5)
            return port.read(header[-2] + 2)

        ask(encode(b"\xd4\x32\x05\xff\x01\x02"))
        assert [ask(SEARCH)[2] for _ in range(5)] == [1, 0, 1, 0, 1]
        ask(encode(b"\xd4\x32\x01\x00"))
        assert ask(SEARCH)[2] == 1
        assert ask(encode(b"\xd4\x99")) == b"\x7f\x81\x00"


def test_an_endless_search_left_by_a_crash_is_cleared_up(chip, clock):
    with serial.Serial(chip.port, timeout=20) as crashed:
        crashed.write(SEARCH)
        assert crashed.read(len(ACK)) == ACK
        crashed.write(SEARCH[:6])
    with driver(chip, clock) as reading:
        reading.look()
        chip.lay(NTAG)
        assert reading.inbox.next() == Tapped(NTAG)
    assert chip.retries != FOR_EVER


def test_the_baud_rate_is_left_alone(chip, clock):
    chip.commands = []
    with driver(chip, clock) as reading:
        chip.lay(NTAG)
        reading.look(3)
    assert {command[0] for command in chip.commands} == {0x14, 0x32, 0x4A}


def test_a_replug_under_a_resting_card_is_shown_and_is_no_second_tap(chip, clock):
    chip.lay(NTAG)
    with driver(chip, clock) as reading:
        assert reading.inbox.next() == Tapped(NTAG)
        chip.unplug()
        assert reading.inbox.next_trouble() == (Part.READER, Trouble.MISSING)
        clock.skip(3)
        chip.plug()
        reading.look(20)
        assert reading.inbox.drain() == [Health(Part.READER, None)]
        chip.lay(CLASSIC)
        assert reading.inbox.next() == Tapped(CLASSIC)


def test_a_silent_chip_is_reported_and_picked_up_again(chip, clock, impatient):
    with driver(chip, clock) as reading:
        reading.look()
        chip.mute = True
        assert reading.inbox.next_trouble() == (Part.READER, Trouble.NO_ANSWER)
        chip.mute = False
        assert reading.inbox.next() == Health(Part.READER, None)


def test_a_port_in_use_is_reported_with_the_likely_holders(chip, clock):
    with driver(chip, clock) as first:
        first.look()
        with driver(chip, clock) as second:
            health = second.inbox.next()
            assert health.trouble is Trouble.BUSY
            assert "second instance" in health.detail and "serial console" in health.detail
            first.worker.stop()
            assert second.inbox.next() == Health(Part.READER, None)


def test_the_serial_console_is_left_alone(chip, clock, tmp_path, monkeypatch):
    monkeypatch.setattr(serial_port, "ACTIVE_CONSOLES", tmp_path / "active")
    serial_port.ACTIVE_CONSOLES.write_text(f"tty1 {(tmp_path / 'reader').resolve().name}\n")
    with driver(chip, clock) as reading:
        detail = f"{chip.port} is the serial console"
        assert reading.inbox.next() == Health(Part.READER, Trouble.BUSY, detail)


def test_a_reader_can_run_by_itself(inbox):
    with Pn532Emulator() as chip:
        chip.lay(NTAG)
        with running(reader_worker(ReaderSettings.parse(f"pn532:{chip.port}"), inbox)):
            assert inbox.next() == Tapped(NTAG)


class GivesUpAtOnce(Pn532Emulator):
    def _end_of_tries(self):
        return 0


class NeverGivesUp(Pn532Emulator):
    def _end_of_tries(self):
        return float("inf")


class DribblesNoise(Pn532Emulator):
    rng = random.Random(1)

    def send(self, data):
        noise = [self.rng.randbytes(5), b"\0\xff", b"\0\xff\x03\xfd\xd5\x4b\x01\x00"]
        for piece in pieces(self.rng.choice(noise) + data + noise[0], self.rng):
            super().send(piece)


class RepliesBeforeItsAck(Pn532Emulator):
    def send(self, data):
        if data != ACK:
            super().send(data + ACK)


class RepeatsAnOldReply(Pn532Emulator):
    def send(self, data):
        super().send(encode(b"\xd5\x53\x00") + data)


class SpoilsSomeReplies(Pn532Emulator):
    count = 0

    def send(self, data):
        self.count += data != ACK
        spoilt = [data[:-3], data[:-3] + b"\x99" + data[-2:], b""][self.count % 3]
        super().send(spoilt if data != ACK and self.count % 8 == 0 else data)


@pytest.mark.parametrize(
    "quirk",
    [
        GivesUpAtOnce,
        NeverGivesUp,
        DribblesNoise,
        RepliesBeforeItsAck,
        RepeatsAnOldReply,
        SpoilsSomeReplies,
    ],
)
def test_a_quirky_chip_gives_the_same_taps(quirk, clock, impatient):
    with quirk(clock=clock) as chip, driver(chip, clock) as reading:
        for uid in (NTAG, NTAG, CLASSIC):
            chip.lay(uid)
            reading.look(8)
            chip.lay()
            clock.skip(1)
            reading.until_field_is_empty()
    assert without_health(reading.inbox.drain()) == [Tapped(NTAG), Tapped(NTAG), Tapped(CLASSIC)]


@pytest.mark.parametrize(("quirk", "seconds_a_look"), [(GivesUpAtOnce, 0.05), (Pn532Emulator, 0.4)])
def test_an_idle_driver_seldom_wakes(quirk, seconds_a_look, clock):
    with quirk(clock=clock) as chip, driver(chip, clock) as reading:
        began = clock.now()
        reading.look(30)
        assert clock.now() - began >= 28 * seconds_a_look


def test_a_chip_that_refuses_everything_is_reported(clock, impatient):
    class Refuses(Pn532Emulator):
        def _result(self, code, parameters):
            return None

    with Refuses(clock=clock) as chip, driver(chip, clock) as reading:
        assert reading.inbox.next_trouble() == (Part.READER, Trouble.FAILED)


@pytest.mark.parametrize("spoil", [lambda data: data[:-2] + b"\x99\0", lambda data: b""])
def test_a_card_whose_reply_was_spoilt_is_found_by_the_next_search(spoil, clock, impatient):
    replies = []

    class SpoilsTheFirstCard(Pn532Emulator):
        def send(self, data):
            if data[5:7] == b"\xd5\x4b":
                replies.append(data[7])
                data = spoil(data) if len(replies) == 1 else data
            super().send(data)

    with SpoilsTheFirstCard(clock=clock) as chip:
        chip.lay(NTAG)
        with driver(chip, clock) as reading:
            reading.look(3)
    assert replies[:3] == [1, 1, 1]


@pytest.mark.parametrize(("wanted", "found_again"), [(1, True), (2, False)])
def test_an_endless_search_for_two_misses_a_card_just_read(wanted, found_again, chip):
    chip.lay(NTAG)
    with serial.Serial(chip.port, timeout=20) as port:
        for reply_comes in (True, found_again):
            port.write(encode(bytes([0xD4, 0x4A, wanted, 0])))
            assert port.read(len(ACK)) == ACK
            port.timeout = 20 if reply_comes else 0.1
            assert bool(port.read(22)) == reply_comes
