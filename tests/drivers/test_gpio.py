"""The buttons on gpiozero's real lgpio and RPi.GPIO factories, over stand-ins for those two."""

import importlib.util
import logging
import subprocess
import sys
import textwrap
import time
from pathlib import Path

import pytest
from gpiozero import Device

from quartermaster.drivers import gpio as gpio_module
from quartermaster.drivers.buttons import ButtonWorker
from quartermaster.drivers.emulators.timing import SkippingClock
from quartermaster.drivers.gpio import Gpio
from quartermaster.drivers.settings import ButtonSettings
from quartermaster.drivers.signals import Button, Health, Part, Pressed, Trouble
from tests.drivers.support import running

PI_5 = 0xD04170


class StandIn:
    """Pins that float high, and call back on an edge if asked to."""

    def __init__(self):
        self.low, self.callbacks = set(), {}

    def __getattr__(self, name):
        if name.isupper():
            return sum(name.encode())
        if name.startswith("_"):
            raise AttributeError(name)
        return lambda *_, **__: 0

    def close_contact(self, pin):
        self.low.add(pin)
        self.callbacks.get(pin, lambda: None)()


class RpiGpio(StandIn):
    edges_work = True

    def input(self, pin):
        return int(pin not in self.low)

    def gpio_function(self, pin):
        return self.IN

    def add_event_detect(self, pin, edge, callback, bouncetime):
        if not self.edges_work:
            raise RuntimeError("Failed to add edge detection")
        assert bouncetime < 0, "the library's own debounce loses releases"
        self.callbacks[pin] = lambda: callback(pin)


class Lgpio(StandIn):
    def __init__(self, labels):
        super().__init__()
        self.labels, self.chips_read, self.busy = labels, set(), False

    def gpiochip_open(self, chip):
        return chip

    def gpio_get_chip_info(self, chip):
        return [0, 54, f"gpiochip{chip}", self.labels[chip]]

    def gpio_claim_input(self, chip, pin, flags=0):
        if self.busy:
            raise Exception("'GPIO busy'")

    def gpio_read(self, chip, pin):
        self.chips_read.add(chip)
        return int(pin not in self.low)

    def callback(self, chip, pin, edges, call):
        self.callbacks[pin] = lambda level=0, at=0: call(chip, pin, level, at * 1e9)
        return self


@pytest.fixture
def buttons(inbox, monkeypatch, tmp_path):
    monkeypatch.setattr("gpiozero.pins.local.get_pi_revision", lambda: PI_5)
    monkeypatch.setattr(gpio_module, "DEVICES", tmp_path)
    opened = []

    def buttons(**options):
        settings = ButtonSettings(**options)
        opened.append(Gpio(settings))
        return running(ButtonWorker(settings, opened[-1], inbox, SkippingClock()))

    yield buttons
    for gpio in opened:
        gpio.close()
    assert Device.pin_factory is None


@pytest.fixture
def lgpio(stand_in, tmp_path):
    def with_chips(labels):
        for number in labels:
            (tmp_path / f"gpiochip{number}").touch()
        return stand_in("lgpio", Lgpio(labels))

    return with_chips


@pytest.mark.parametrize(
    ("labels", "header"),
    [
        ({0: "gpio-brcmstb@107d508500", 4: "pinctrl-rp1"}, 4),
        ({0: "pinctrl-rp1", 4: "some-expander", 10: "gpio-brcmstb@107d508500"}, 0),
        ({0: "pinctrl-bcm2835", 1: "raspberrypi-exp-gpio"}, 0),
    ],
)
def test_lgpio_finds_the_header_whatever_its_number(labels, header, lgpio, buttons, inbox):
    library = lgpio(labels)
    with buttons() as worker:
        worker.wait_until(lambda: worker.listening)
        library.close_contact(5)
        assert inbox.drain() == [Pressed(Button.ROLL)]
    assert library.chips_read == {header}


def test_a_release_bounce_that_is_handed_over_late_is_no_second_press(lgpio, buttons, inbox):
    library = lgpio({0: "pinctrl-rp1"})
    with buttons() as worker:
        worker.wait_until(lambda: worker.listening)
        edge, released = library.callbacks[5], time.monotonic() - 0.1
        edge(0, released - 0.1)
        edge(1, released)
        worker.sample()
        edge(0, released + 0.002)
        edge(1, released + 0.003)
        assert inbox.drain() == [Pressed(Button.ROLL)]
        edge(0, released + 0.05)
        assert inbox.drain() == [Pressed(Button.ROLL)]


def test_pins_in_use_are_reported_and_claimed_once_free(lgpio, buttons, inbox):
    library = lgpio({0: "pinctrl-rp1"})
    library.busy = True
    with buttons():
        assert inbox.next_trouble() == (Part.BUTTONS, Trouble.BUSY)
        library.busy = False
        assert inbox.next() == Health(Part.BUTTONS, None)


def test_a_computer_without_a_header_is_reported(lgpio, buttons, inbox):
    lgpio({})
    with buttons():
        assert inbox.next_trouble() == (Part.BUTTONS, Trouble.MISSING)


def test_without_lgpio_no_other_library_is_tried(stand_in, buttons, inbox):
    stand_in("lgpio", None)
    stand_in("RPi.GPIO", RpiGpio())
    with buttons():
        assert inbox.next_trouble() == (Part.BUTTONS, Trouble.NO_LIBRARY)


@pytest.mark.parametrize("edges_work", [True, False])
def test_rpi_gpio_is_polled_if_it_cannot_see_edges(edges_work, stand_in, buttons, inbox, caplog):
    library = stand_in("RPi.GPIO", RpiGpio())
    library.edges_work = edges_work
    with caplog.at_level(logging.WARNING), buttons(library="rpi-gpio") as worker:
        worker.wait_until(lambda: worker.listening)
        library.close_contact(16)
        assert inbox.next() == Pressed(Button.DOWN)
    assert ("lgpio" in caplog.text) != edges_work


def test_lgpio_is_imported_in_a_directory_of_its_own(tmp_path, monkeypatch):
    (tmp_path / "lgpio.py").write_text("import os\nos.mkfifo('.lgd-nfy0')\nos.chdir('/')\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "lgpio", None)  # so that it is taken out again afterwards
    del sys.modules["lgpio"]
    Gpio(ButtonSettings()).preload()
    assert "lgpio" in sys.modules
    assert Path.cwd() == tmp_path.resolve()
    assert not (tmp_path / ".lgd-nfy0").exists()


@pytest.mark.skipif(not importlib.util.find_spec("lgpio"), reason="lgpio is not installed")
def test_the_real_lgpio_loads_in_a_directory_that_takes_no_files():
    script = """
        import os
        from quartermaster.drivers.gpio import import_lgpio
        os.chdir("/proc")  # unwritable even for root
        print(import_lgpio().__name__, os.getcwd())
    """
    command = [sys.executable, "-c", textwrap.dedent(script)]
    assert subprocess.check_output(command, text=True) == "lgpio /proc\n"
