import random

import pytest

from quartermaster.drivers.emulators.em4100 import Id12Emulator, Rdm6300Emulator, frame
from quartermaster.drivers.emulators.timing import SkippingClock
from quartermaster.drivers.readers.em4100 import Em4100Parser
from quartermaster.drivers.settings import ReaderSettings
from quartermaster.drivers.signals import Health, Part, Tapped, Trouble
from tests.drivers.support import Reading, pieces

FOB, OTHER = "1F00644BB6", "0A00112233"


@pytest.fixture
def clock():
    """It stands still, so only what a test sends makes a sighting."""
    clock = SkippingClock()
    with clock.frozen():
        yield clock


def until_listening(reading):
    with reading.clock.hurried():
        reading.look()


@pytest.mark.parametrize("data", [b"\x021F00644BB686\x03", b"\x021f00644bb686\r\n\x03"])
def test_both_frame_lengths_give_all_ten_digits(data):
    parser = Em4100Parser()
    assert [uid for byte in data for uid in parser.feed(bytes([byte]))] == [FOB]


@pytest.mark.parametrize(
    "data", [b"\x02000000000000\x03", b"\x021F00644BB687\x03", b"\x021F00644BB6 6\x03"]
)
def test_zeros_and_bad_checksums_are_no_card(data):
    assert Em4100Parser().feed(data) == []


def test_the_next_good_frame_is_found_after_any_rubbish():
    rng, parser = random.Random(125), Em4100Parser()
    for _ in range(3000):
        flipped = bytearray(frame(OTHER))
        flipped[rng.randrange(14)] ^= 1 << rng.choice([0, 1, 2, 3, 4, 6, 7])  # 5 only changes case
        scraps = [b"\x02", b"F" * 40, frame(OTHER)[: rng.randrange(12)], rng.randbytes(20), flipped]
        found = []
        for piece in pieces(b"".join(rng.choices(scraps, k=3)) + frame(FOB), rng):
            found += parser.feed(piece)
            assert len(parser.pending) <= 16
        assert found == [FOB]


def test_an_rdm6300s_phantoms_are_ignored_and_its_repeats_count_once(clock):
    with Rdm6300Emulator() as module, Reading(ReaderSettings("rdm6300", module.port), clock) as r:
        until_listening(r)
        module.send(b"\x02000000078F88\x03" + frame("0000000000") * 3)
        module.send(frame(FOB) * 30 + frame(OTHER) * 2)
        assert [r.inbox.next(), r.inbox.next()] == [Tapped(FOB), Tapped(OTHER)]


@pytest.mark.parametrize(
    ("kind", "emulator"), [("rdm6300", Rdm6300Emulator), ("id12", Id12Emulator)]
)
def test_a_card_counts_and_the_reader_survives_a_replug(kind, emulator, clock, tmp_path):
    link = tmp_path / "reader"
    with emulator(link) as module, Reading(ReaderSettings(kind, str(link)), clock) as reading:
        until_listening(reading)
        module.lay(FOB)
        assert reading.inbox.next() == Tapped(FOB)
        module.unplug()
        assert reading.inbox.next_trouble() == (Part.READER, Trouble.MISSING)
        module.lay()
        module.plug()
        with clock.hurried():
            assert reading.inbox.next() == Health(Part.READER, None)
            reading.until_field_is_empty()
        module.lay(FOB)
        assert reading.inbox.next() == Tapped(FOB)
