import atexit
import errno
import random
import sys
import threading
from types import SimpleNamespace

import pytest
from PIL import Image, ImageDraw

from quartermaster.drivers.display.bus import open_bus
from quartermaster.drivers.display.frames import BLANK, pack, window_over
from quartermaster.drivers.display.panel import Panel
from quartermaster.drivers.display.worker import DisplayWorker
from quartermaster.drivers.emulators import oled
from quartermaster.drivers.emulators.oled import OledEmulator
from quartermaster.drivers.emulators.pins import ForgetfulPin, mock_factory
from quartermaster.drivers.emulators.rig import Rig
from quartermaster.drivers.emulators.timing import SkippingClock, WireTime
from quartermaster.drivers.faults import EREMOTEIO
from quartermaster.drivers.gpio import Gpio
from quartermaster.drivers.settings import ButtonSettings, DisplaySettings, HardwareSettings
from quartermaster.drivers.signals import Brightness, Health, Part, Trouble
from tests.drivers.support import noise_picture, running

KINDS = ["ssd1306", "ssd1309", "sh1106"]
DARK = Image.new("1", (128, 64))
PICTURE, ANOTHER = noise_picture(random.Random(1)), noise_picture(random.Random(2))

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="luma's I2C needs Linux")


def lit_panel(settings, wire=None):
    controller = OledEmulator(settings, wire)
    panel = Panel(settings, controller)
    panel.set_up(BLANK)
    panel.set_brightness(Brightness.FULL)
    controller.bytes_sent = controller.wire_seconds = 0
    return panel, controller


def with_box(box, onto=DARK):
    image = onto.copy()
    image.paste(1, box)
    return image


def same(one, other):
    return one.tobytes() == other.tobytes()


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize(
    "options", [{}, {"rotate": 180}, {"column_offset": 2}, {"column_offset": 4}]
)
def test_any_run_of_changes_leaves_the_right_pixels(kind, options):
    """An SSD1306 has no columns to spare, so there an offset moves the picture."""
    moved = options.get("column_offset", 0) if kind == "ssd1306" else 0
    settings = DisplaySettings(kind, **options)
    panel, controller = lit_panel(settings)
    rng, image, upside_down = random.Random(6), DARK.copy(), settings.rotate == 180

    def any_box():
        left, top = rng.randrange(-20, 140), rng.randrange(-20, 70)
        return left, top, left + rng.randrange(60), top + rng.randrange(40)

    for _ in range(80):
        for _ in range(rng.randrange(4)):
            ImageDraw.Draw(image).ellipse(any_box(), fill=rng.randrange(2), outline=1)
        panel.draw(pack(image, upside_down), window_over(any_box(), upside_down))
        panel.draw(pack(image, upside_down))
        assert same(
            controller.glass().rotate(settings.rotate), image.crop((-moved, 0, 128 - moved, 64))
        )


@pytest.mark.parametrize("kind", ["ssd1306", "ssd1309"])
def test_the_emulated_column_range_has_seven_bits(kind):
    _, controller = lit_panel(DisplaySettings(kind))
    controller.command(0x21, 128, 129, 0x22, 0, 1)
    controller.data([0xFF] * 4)
    assert same(controller.glass(), with_box((0, 0, 2, 16)))


@pytest.mark.parametrize(
    ("kind", "box", "cost"),
    [
        ("ssd1306", (0, 0, 0, 0), 0),
        ("ssd1306", (5, 5, 6, 6), 11),
        ("ssd1306", (8, 16, 24, 48), 74),
        ("ssd1306", (0, 0, 128, 64), 1034),
        ("sh1106", (5, 5, 6, 6), 8),
        ("sh1106", (0, 0, 128, 64), 1080),
    ],
)
def test_only_what_changed_is_sent(kind, box, cost):
    panel, controller = lit_panel(DisplaySettings(kind))
    panel.draw(pack(with_box(box)))
    assert controller.bytes_sent == cost


@pytest.mark.parametrize(("gap", "cost"), [(3, 15), (100, 22)])
def test_a_gap_is_bridged_only_when_that_is_cheaper(gap, cost):
    panel, controller = lit_panel(DisplaySettings())
    panel.draw(pack(with_box((gap + 1, 0, gap + 2, 1), onto=with_box((0, 0, 1, 1)))))
    assert controller.bytes_sent == cost


def test_the_emulator_can_charge_the_buses_time(monkeypatch):
    charged = []
    panel, controller = lit_panel(DisplaySettings(), WireTime(i2c_khz=400))
    monkeypatch.setattr(oled, "spend", charged.append)
    panel.draw(pack(PICTURE))
    assert sum(charged) == controller.wire_seconds == pytest.approx(0.0233, abs=2e-4)


@pytest.mark.parametrize("rotate", [0, 180])
def test_the_first_boxes_go_out_in_order_before_the_rest(rotate, inbox):
    die, verdict, steps = (96, 32, 128, 64), (0, 16, 40, 32), []
    with Rig(HardwareSettings(display=DisplaySettings(rotate=rotate))) as rig:
        hardware = rig.hardware(inbox)
        hardware.start()
        rig.settle()
        write = rig.display.data
        rig.display.data = lambda data: (write(data), steps.append(rig.pixels()))
        hardware.show(pack(with_box((0, 0, 128, 64))), die, verdict)
        rig.settle()
        assert same(steps[0], with_box(die))
        assert same(steps[1], with_box(verdict, onto=with_box(die)))
        assert same(steps[-1], with_box((0, 0, 128, 64)))


def test_frames_that_were_overtaken_are_never_drawn(rig, hardware):
    rig.settle()
    write, writing, go_on, written = rig.display.data, threading.Event(), threading.Event(), []
    rig.display.data = lambda data: (writing.set(), go_on.wait(), written.append(write(data)))
    hardware.show(pack(with_box((0, 0, 1, 1))))
    writing.wait()
    for width in range(2, 50):
        hardware.show(pack(with_box((0, 0, width, 1))))
    go_on.set()
    rig.settle()
    assert len(written) == 2
    assert same(rig.pixels(), with_box((0, 0, 49, 1)))


def test_a_frame_that_is_overtaken_stops_after_the_box_in_hand(rig, hardware):
    die, verdict, steps = (0, 16, 32, 48), (32, 16, 128, 48), []
    rig.settle()
    write, writing, go_on = rig.display.data, threading.Event(), threading.Event()

    def held(data):
        writing.set()
        go_on.wait()
        write(data)
        steps.append(rig.pixels())

    rig.display.data = held
    hardware.show(pack(with_box((0, 0, 128, 64))), die, verdict)
    writing.wait()
    hardware.show(pack(with_box(die)), die, verdict)
    go_on.set()
    rig.settle()
    assert [same(step, with_box(die)) for step in steps] == [True]


def test_the_same_picture_again_costs_nothing(rig, hardware):
    hardware.show(pack(PICTURE))
    rig.settle()
    sent = rig.display.bytes_sent
    hardware.show(pack(PICTURE.copy()), (0, 0, 8, 8))
    hardware.set_brightness(Brightness.FULL)
    rig.settle()
    assert rig.display.bytes_sent == sent


def test_a_picture_of_the_wrong_shape_is_the_callers_mistake(hardware):
    with pytest.raises(ValueError, match="mode L"):
        hardware.show(pack(Image.new("L", (128, 64))))


def test_it_dims_sleeps_and_wakes_even_after_losing_power_asleep(rig, hardware):
    def at(brightness):
        hardware.set_brightness(brightness)
        rig.settle()
        return rig.pixels()

    hardware.show(pack(PICTURE))
    assert same(at(Brightness.DIM), PICTURE) and rig.display.contrast == 1
    assert same(at(Brightness.OFF), DARK)
    rig.display.reset()
    assert same(at(Brightness.FULL), PICTURE) and rig.display.contrast == 207


def test_stopping_blanks_the_panel(rig, hardware):
    hardware.show(pack(PICTURE))
    rig.settle()
    hardware.stop()
    assert not rig.display.lit
    rig.display.command(0xAF)
    assert same(rig.pixels(), DARK)


class I2cBus:
    """Stands in for smbus2.SMBus, under luma's own I2C code."""

    def __init__(self, controller):
        self.controller, self.refused, self.addresses = controller, set(), set()
        self.error = EREMOTEIO

    def write_i2c_block_data(self, address, control, data):
        self.write(address, control, data)

    def i2c_rdwr(self, message):
        control, *data = list(message)
        self.write(message.addr, control, data)

    def write(self, address, control, data):
        self.addresses.add(address)
        if control in self.refused:
            raise OSError(self.error, "refused")
        if control == 0x40:
            self.controller.data(data)
        else:
            self.controller.command(*data)

    def close(self):
        pass


def display_worker(settings, inbox, gpio=None):
    clock = SkippingClock(hurried=True)
    return running(
        DisplayWorker(settings, lambda: open_bus(settings, gpio), inbox, clock, lambda: None)
    )


def draw(worker, image):
    worker.show(pack(image))
    worker.wait_until(lambda: worker.up_to_date)


@on_linux
@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("refused", [{0x00}, {0x40}], ids=["command", "data"])
@pytest.mark.parametrize("error", [EREMOTEIO, errno.EAGAIN], ids=["no ack", "lost arbitration"])
def test_after_i2c_errors_the_panel_is_set_up_and_redrawn(kind, refused, error, inbox, monkeypatch):
    settings = DisplaySettings(kind, address=0x3D, reset_pin=0)
    bus = I2cBus(OledEmulator(settings))
    bus.error = error
    monkeypatch.setattr("smbus2.SMBus", lambda _port: bus)
    with display_worker(settings, inbox) as worker:
        draw(worker, PICTURE)
        hooks = atexit._ncallbacks()
        bus.refused = refused
        worker.show(pack(ANOTHER))
        assert inbox.next_trouble() == (Part.DISPLAY, Trouble.NO_ANSWER)
        bus.controller.reset()
        bus.refused = set()
        worker.wait_until(lambda: worker.up_to_date)
        assert inbox.drain() == [Health(Part.DISPLAY, None)]
        assert same(bus.controller.glass(), ANOTHER)
        assert (bus.addresses, atexit._ncallbacks()) == ({0x3D}, hooks)


@on_linux
@pytest.mark.parametrize(
    ("number", "trouble"), [(errno.ENOENT, Trouble.MISSING), (errno.EACCES, Trouble.NO_PERMISSION)]
)
def test_a_bus_that_will_not_open_says_why(number, trouble, inbox, monkeypatch):
    def refuse(port):
        raise OSError(number, "no", f"/dev/i2c-{port}")

    monkeypatch.setattr("smbus2.SMBus", refuse)
    with display_worker(DisplaySettings(), inbox):
        health = inbox.next()
    assert health.trouble is trouble and "/dev/i2c-1" in health.detail


@pytest.mark.parametrize("kind", KINDS)
def test_an_spi_panel_is_reset_and_told_commands_from_data(kind, inbox, stand_in):
    settings, pins = DisplaySettings(kind, bus="spi"), mock_factory()
    controller = OledEmulator(settings)

    def writebytes(data):
        assert pins.pin(25).state, "still in reset"
        if pins.pin(24).state:
            controller.data(data)
        else:
            controller.command(*data)

    spi = SimpleNamespace(open=lambda *_: None, close=lambda: None, writebytes=writebytes)
    stand_in("spidev", SimpleNamespace(SpiDev=lambda: spi))
    with display_worker(settings, inbox, Gpio(ButtonSettings(), pins)) as worker:
        draw(worker, PICTURE)
        assert same(controller.glass(), PICTURE)
    assert inbox.drain() == []


@on_linux
@pytest.mark.parametrize(
    ("settings", "pin", "lights"),
    [
        (DisplaySettings("ssd1309"), 25, True),
        (DisplaySettings("ssd1306", reset_pin=23), 23, True),
        (DisplaySettings("ssd1309", reset_pin=0), 25, False),
        (DisplaySettings("ssd1306"), 25, False),
    ],
)
def test_an_i2c_board_with_a_res_pin_needs_its_pulse(settings, pin, lights, inbox, monkeypatch):
    controller, pins = OledEmulator(settings), mock_factory()
    controller.awaits_reset = True

    class Res(ForgetfulPin):
        def _change_state(self, value):
            if value and not self.state:
                controller.reset()
            return super()._change_state(value)

    pins.pin(pin, Res)
    monkeypatch.setattr("smbus2.SMBus", lambda _port: I2cBus(controller))
    with display_worker(settings, inbox, Gpio(ButtonSettings(), pins)) as worker:
        draw(worker, PICTURE)
        assert same(controller.glass(), PICTURE if lights else DARK)
        assert pins.pin(pin).state == lights


@on_linux
def test_an_i2c_panel_is_tried_even_without_a_gpio_library(inbox, monkeypatch, stand_in):
    settings = DisplaySettings("ssd1309")
    controller = OledEmulator(settings)
    stand_in("lgpio", None)
    monkeypatch.setattr("smbus2.SMBus", lambda _port: I2cBus(controller))
    with display_worker(settings, inbox, Gpio(ButtonSettings())) as worker:
        draw(worker, PICTURE)
        assert same(controller.glass(), PICTURE)
