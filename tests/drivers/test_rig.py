import gc
import logging
import os
import threading
import tracemalloc
from collections import Counter
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from quartermaster.drivers.buzzer import TUNES
from quartermaster.drivers.display.frames import pack
from quartermaster.drivers.emulators.pn532 import Pn532Emulator
from quartermaster.drivers.emulators.rig import Rig
from quartermaster.drivers.emulators.timing import WireTime
from quartermaster.drivers.settings import BuzzerSettings, HardwareSettings, ReaderSettings
from quartermaster.drivers.signals import (
    Button,
    Health,
    Misread,
    MisreadReason,
    Part,
    Pressed,
    Sound,
    Tapped,
    Trouble,
)
from tests.drivers.support import CLASSIC, NTAG, PHONE, Inbox

WHITE = Image.new("1", (128, 64), 1)


def test_each_tap_has_been_emitted_when_it_returns(rig, hardware, inbox):
    for _ in range(50):
        rig.tap(NTAG.lower())
        assert inbox.drain() == [Tapped(NTAG)]
    rig.tap(PHONE)
    assert inbox.drain() == [Misread(MisreadReason.RANDOM_ID)]


def test_a_tap_first_clears_away_a_resting_card(rig, hardware, inbox):
    for _ in range(20):
        rig.reader.lay(CLASSIC)
        rig.tap(NTAG)
        assert inbox.drain()[-1] == Tapped(NTAG)


@pytest.mark.parametrize("uid", ["", "DEAD", "not hex!", "DE AD BE EF"])
def test_only_an_id_that_a_card_could_have_can_be_tapped(rig, hardware, uid):
    with pytest.raises(ValueError, match="hex"):
        rig.tap(uid)


@pytest.mark.parametrize(
    ("button", "held"),
    [
        (Button.ROLL, [False]),
        (Button.UP, [False, True]),
        (Button.DOWN, [False, True]),
        (Button.BACK, [True]),
    ],
)
def test_presses_and_holds(rig, hardware, inbox, button, held):
    for _ in range(50):
        rig.press(button)
        assert inbox.drain() == [Pressed(button)]
        rig.hold(button)
        assert inbox.drain() == [Pressed(button, each) for each in held]


def test_bounces_count_once_and_the_drivers_own_thread_times_a_hold(rig, hardware, inbox):
    pin, clock = rig.pin(Button.UP), rig.clocks[Part.BUTTONS]
    with clock.frozen():
        for _ in range(5):
            pin.drive_high()
            pin.drive_low()
            clock.skip(0.001)
        assert inbox.drain() == [Pressed(Button.UP)]
        clock.skip(0.5)
        assert inbox.next() == Pressed(Button.UP, held=True)


def test_gestures_may_come_from_many_threads(rig, hardware, inbox):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: (rig.tap(NTAG), rig.press(Button.BACK)), range(40)))
    assert Counter(inbox.drain()) == {Tapped(NTAG): 40, Pressed(Button.BACK): 40}


def test_two_rigs_do_not_meet(rig, hardware, inbox):
    with Rig() as other:
        other.hardware(others := Inbox()).start()
        other.press(Button.UP)
        rig.tap(NTAG)
    rig.press(Button.ROLL)
    assert others.drain() == [Pressed(Button.UP)]
    assert inbox.drain() == [Tapped(NTAG), Pressed(Button.ROLL)]


def test_the_drivers_can_be_restarted_on_the_same_rig(rig, hardware):
    rig.tap(NTAG)
    rig.hardware(inbox := Inbox()).start()
    rig.tap(NTAG)
    rig.press(Button.ROLL)
    assert inbox.drain() == [Tapped(NTAG), Pressed(Button.ROLL)]


def test_a_rig_leaves_no_thread_or_file_open():
    def use_a_rig():
        with Rig() as rig:
            rig.hardware(Inbox()).start()
            rig.tap(NTAG)
            rig.settle()
        return threading.active_count(), len(os.listdir("/dev/fd"))  # noqa: PTH208

    gc.collect()
    first = use_a_rig()
    assert all(now <= before for now, before in zip(use_a_rig(), first, strict=True))


def test_memory_stays_flat(rig):
    hardware = rig.hardware(lambda _signal: None)
    hardware.start()

    def memory_after(presses):
        for _ in range(presses):
            rig.press(Button.ROLL)
            hardware.beep(Sound.CLICK)
        rig.settle()
        only_ours = [tracemalloc.Filter(True, name) for name in ("*/drivers/*", "*/gpiozero/*")]
        return sum(t.size for t in tracemalloc.take_snapshot().filter_traces(only_ours).traces)

    rig.press(Button.ROLL)
    rig.settle()
    tracemalloc.start()
    try:
        assert memory_after(1500) < 30_000  # a pin's history alone would be 70,000
    finally:
        tracemalloc.stop()


def test_play_goes_on_with_what_is_left(rig, hardware, inbox):
    rig.tap(NTAG)
    inbox.drain()
    rig.reader.unplug()
    assert inbox.next_trouble() == (Part.READER, Trouble.MISSING)
    rig.display.failing = True
    hardware.show(pack(WHITE))
    rig.settle()
    assert inbox.next_trouble() == (Part.DISPLAY, Trouble.NO_ANSWER)
    rig.tap(NTAG)
    rig.press(Button.ROLL)
    assert inbox.drain() == [Pressed(Button.ROLL)]

    rig.clocks[Part.DISPLAY].skip(5)
    rig.display.reset()
    rig.display.failing = False
    rig.settle()
    rig.reader.plug()
    rig.tap(NTAG)
    assert inbox.drain() == [Health(Part.DISPLAY, None), Health(Part.READER, None), Tapped(NTAG)]
    assert rig.pixels().histogram()[0] == 0


def test_on_change_follows_a_written_frame(rig, hardware):
    drawn = threading.Event()
    rig.on_change = lambda: rig.pixels().getbbox() and drawn.set()
    hardware.show(pack(WHITE))
    assert drawn.wait(20)


def test_a_real_reader_joins_in(inbox):
    with Pn532Emulator() as chip, Rig(real_reader=ReaderSettings(port=chip.port)) as rig:
        rig.hardware(inbox).start()
        chip.lay(CLASSIC)
        assert inbox.next() == Tapped(CLASSIC)


def test_the_reader_can_charge_the_wires_time(inbox, monkeypatch):
    charged = []
    monkeypatch.setattr("quartermaster.drivers.emulators.serial_device.spend", charged.append)
    with Rig(wire=WireTime(serial=True, search_seconds=0.003)) as rig:
        rig.hardware(inbox).start()
        rig.tap(NTAG)
    assert inbox.drain() == [Tapped(NTAG)]
    assert 22 * 10 / 115_200 in charged  # the reply that names the card


@pytest.mark.parametrize("sound", Sound)
@pytest.mark.parametrize("kind", ["passive", "active"])
def test_the_buzzer_plays_each_sound(sound, kind, inbox):
    with Rig(HardwareSettings(buzzer=BuzzerSettings(kind=kind))) as rig:
        hardware = rig.hardware(inbox)
        hardware.start()
        hardware.beep(sound)
        rig.settle()
        for beep, note in zip(rig.beeps, TUNES[sound], strict=True):
            assert beep.hertz == (note.hertz if kind == "passive" else 0)
            assert beep.seconds >= note.seconds


def test_the_buzzer_is_optional(inbox):
    with Rig(HardwareSettings(buzzer=BuzzerSettings(enabled=False))) as rig:
        hardware = rig.hardware(inbox)
        hardware.start()
        hardware.beep(Sound.GOOD)
        rig.settle()
        assert not rig.beeps


def test_the_log_never_says_which_card_or_button(rig, hardware, inbox, caplog):
    with caplog.at_level(logging.DEBUG):
        rig.tap(NTAG)
        rig.hold(Button.BACK)
        assert caplog.text == ""
        inbox.drain()
        rig.reader.lay(CLASSIC)
        assert inbox.next() == Tapped(CLASSIC)
        rig.reader.unplug()
        inbox.next()
    assert "reader" in caplog.text and CLASSIC not in caplog.text.upper()
