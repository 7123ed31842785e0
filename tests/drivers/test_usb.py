import random

import pytest

from quartermaster.drivers.emulators.timing import SkippingClock
from quartermaster.drivers.readers import usb
from quartermaster.drivers.readers.usb import EV_KEY, KeyParser
from quartermaster.drivers.settings import ReaderSettings
from quartermaster.drivers.signals import Health, Part, Tapped, Trouble
from tests.drivers.support import Reading

FOB, FOB_KEYS = "0006572982", [11, 11, 11, 7, 6, 8, 3, 10, 9, 3, 28]
ANY_READER = ReaderSettings("usb")
SHIFT, CONTROL, VOLUME_KEYS = 42, 29, [113, 114, 115]


def typed(parser, codes, at=0.0):
    events = [(EV_KEY, code, value, at) for code in codes for value in (1, 2, 0)]
    return [uid for event in events if (uid := parser.feed(*event))]


@pytest.mark.parametrize(
    ("codes", "uids"),
    [
        (FOB_KEYS, [FOB]),
        ([82, 79, 80, 73, 96], ["0129"]),
        ([SHIFT, 2, SHIFT, 3, 16, 33, 28, 28], ["12AF"]),
        ([2, 3, 50, 4, 5, 6, 28], []),
        ([2, 28], []),
        ([2] * 100 + [28], []),
    ],
)
def test_key_codes_become_ids(codes, uids):
    assert typed(KeyParser(), codes) == uids


def test_half_an_id_is_dropped_after_a_pause():
    parser = KeyParser()
    assert typed(parser, [2, 3, 4]) + typed(parser, FOB_KEYS, at=0.6) == [FOB]


def test_an_id_with_lost_keys_is_dropped():
    parser = KeyParser()
    parser.feed(usb.EV_SYN, usb.SYN_DROPPED, 0, 0.0)
    assert typed(parser, FOB_KEYS[3:] + FOB_KEYS) == [FOB]


def test_the_next_id_is_found_after_any_rubbish():
    rng, parser = random.Random(3), KeyParser()
    for second in range(1000):
        for _ in range(rng.randrange(120)):
            event = rng.choice([0, 1, 1, 4]), rng.randrange(128), rng.randrange(3)
            assert parser.feed(*event, second) is None
            assert len(parser.line) <= 33
        assert typed(parser, FOB_KEYS, at=second + 0.6) == [FOB]


def test_nothing_depends_on_a_removal_being_reported(plug_in):
    reader, clock = plug_in("usb-a-event-kbd", "Sycreader RFID"), SkippingClock()
    with clock.frozen(), Reading(ANY_READER, clock) as reading:
        reader.type(FOB_KEYS * 2)
        reader.tap("00AB12CD")
        assert [reading.inbox.next() for _ in "12"] == [Tapped(FOB), Tapped("00AB12CD")]
        with clock.hurried():
            reading.until_field_is_empty()
        reader.tap(FOB)
        assert reading.inbox.next() == Tapped(FOB)


@pytest.mark.parametrize("suffix", ["-event-kbd", ""])
def test_the_reader_is_picked_by_its_keys_and_name_and_is_grabbed(plug_in, suffix):
    sound_card = plug_in(f"a{suffix}", "USB Audio", keys=VOLUME_KEYS)
    keyboard = plug_in(f"b{suffix}", "Office Keyboard")
    media_node = plug_in(f"c{suffix}", "IC Reader", keys=VOLUME_KEYS)
    reader = plug_in(f"d{suffix}", "IC Reader")
    with Reading(ANY_READER) as reading:
        reading.look()
        grabs = [device.grabbed for device in (sound_card, keyboard, media_node, reader)]
    assert grabs == [False, False, False, True]
    assert not reader.grabbed


def test_between_two_keyboards_it_asks_instead_of_guessing(plug_in):
    first, second = plug_in("a-event-kbd", "One"), plug_in("b-event-kbd", "Two")
    with Reading(ANY_READER) as reading:
        health = reading.inbox.next()
    assert health.trouble is Trouble.MISSING
    assert first.path in health.detail and second.path in health.detail
    with Reading(ReaderSettings("usb", second.path)) as reading:
        second.tap(FOB)
        assert reading.inbox.next() == Tapped(FOB)


def test_a_persons_keyboard_taken_for_the_reader_is_given_back_at_ctrl(plug_in):
    keyboard = plug_in("a-event-kbd", "Office Keyboard")
    with Reading(ANY_READER) as reading:
        keyboard.type([CONTROL, 28, *FOB_KEYS])
        assert reading.inbox.next() == Tapped(FOB)
        assert not keyboard.grabbed


def test_a_failed_grab_is_reported_and_tried_again(plug_in):
    reader = plug_in("a-event-kbd", "IC Reader")
    reader.held_elsewhere = True
    with Reading(ANY_READER) as reading:
        assert reading.inbox.next_trouble() == (Part.READER, Trouble.BUSY)
        reader.held_elsewhere = False
        assert reading.inbox.next() == Health(Part.READER, None)
        assert reader.grabbed


def test_a_replugged_reader_is_picked_up_again(plug_in):
    reader, clock = plug_in("a-event-kbd", "IC Reader"), SkippingClock()
    reader.unplug()
    with Reading(ANY_READER, clock) as reading:
        assert reading.inbox.next_trouble() == (Part.READER, Trouble.MISSING)
        plug_in("a-event-kbd", "IC Reader").tap(FOB)
        assert [reading.inbox.next() for _ in "12"] == [Health(Part.READER, None), Tapped(FOB)]
