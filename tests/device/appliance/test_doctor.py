import errno
import getpass
import shutil
import subprocess
import sys
from contextlib import contextmanager, nullcontext
from functools import partial
from types import SimpleNamespace

import pytest

from quartermaster.device.appliance import plan
from quartermaster.device.appliance.doctor import causes, parts
from quartermaster.device.appliance.doctor.examination import examine
from quartermaster.device.appliance.doctor.findings import Verdict
from quartermaster.device.appliance.doctor.system import System
from quartermaster.device.files.config import Config
from quartermaster.drivers import board
from quartermaster.drivers.emulators.em4100 import Rdm6300Emulator
from quartermaster.drivers.emulators.oled import OledEmulator
from quartermaster.drivers.emulators.pins import mock_factory
from quartermaster.drivers.emulators.pn532 import Pn532Emulator
from quartermaster.drivers.gpio import Gpio
from quartermaster.drivers.hardware import Wiring
from quartermaster.drivers.readers import open_reader, pn532
from quartermaster.drivers.settings import ButtonSettings, DisplaySettings, ReaderSettings
from quartermaster.drivers.signals import Trouble
from quartermaster.drivers.timing import Clock
from tests.device.appliance.pi import BOOT, system_with

PI_4 = {"/proc/device-tree/model": "Raspberry Pi 4 Model B\0", "/dev/serial0": "->ttyS0"}
PI_5 = {"/proc/device-tree/model": "Raspberry Pi 5 Model B\0", "/dev/serial0": "->ttyAMA10"}
NEWER_PI_5 = PI_5 | {"/dev/serial0": "->ttyAMA0"}  # firmware since February 2025, enable_uart=1
CONSOLE = {"/sys/class/tty/console/active": "ttyS0 tty1\n"}
GETTY = {"/etc/systemd/system/getty.target.wants/serial-getty@ttyS0.service": "->/lib/getty"}
INSTALL = "sudo quartermaster install && sudo reboot"


class Table(Clock):
    """Emulated parts, a person who does as told, and a clock that never keeps them waiting."""

    def __init__(self, folder, reader):
        self.folder, self.reader = folder, reader
        self.panel = OledEmulator(DisplaySettings())
        self.address, self.upside_down, self.bus_error = 0x3C, False, None
        self.card, self.hears = "DEADBEEF", True
        self.wires, self.stuck = {str(b): pin for b, pin in ButtonSettings().pins.items()}, None
        self._time, self._pressed = 0.0, None

    def examine(self, files=PI_4, attended=True, **tables):
        tables = {"reader": ReaderSettings(port=self.reader.port)} | tables
        system = System(system_with(self.folder, files))
        config = Config(data=str(self.folder), **tables)
        return dict(examine(config, system, self._wire, self if attended else None))

    def tell(self, what):
        if what.startswith("Tap") and self.card:
            self.reader.lay(self.card)
        elif pin := self.wires.get(what.split()[1].rstrip(".").lower()):
            self._pressed = self.pins.pin(pin)
            self._pressed.drive_low()

    def agrees(self, question):
        seen = self.panel.glass().rotate(180 * self.upside_down)
        upright = seen.tobytes() == parts.pattern().tobytes()
        if "clean arrow" in question:
            return upright or seen.rotate(180).tobytes() == parts.pattern().tobytes()
        return upright if "point up" in question else self.hears

    def now(self):
        return self._time

    def passing(self, seconds, wake):
        self._time += seconds + 1e-6
        if self._pressed:
            self._pressed.drive_high()
            self._pressed = None
        if self.stuck in [pin.info.name for pin in self.pins.pins.values()]:
            self.pins.pin(self.stuck).drive_low()
        return nullcontext(seconds if self.reader.cards and self.reader.baud == 9600 else 0)

    def _wire(self, settings):
        self.pins = mock_factory()
        gpio = Gpio(settings.buttons, self.pins)
        opener = partial(open_reader, settings.reader, gpio)
        return Wiring(gpio, opener, partial(self._open_bus, settings.display), lambda part: self)

    @contextmanager
    def _open_bus(self, display):
        if self.bus_error:
            raise OSError(self.bus_error, "/dev/i2c-1")
        self.panel.failing = display.address != self.address
        yield self.panel


@pytest.fixture
def table(tmp_path):
    with Pn532Emulator() as reader:
        yield Table(tmp_path, reader)


def failure(findings):
    """The text of the one part that fails."""
    [text] = [each.text(part) for part, each in findings.items() if each.verdict is Verdict.FAILS]
    return text


def test_a_sound_box_passes_and_is_left_dark(table):
    findings = table.examine()
    assert [*findings] == ["Games", "Display", "Reader", "Buttons", "Buzzer"]
    assert {each.verdict for each in findings.values()} == {Verdict.WORKS}
    assert "DEADBEEF" in findings["Reader"].seen
    assert not table.panel.lit


def test_alone_it_claims_only_what_it_can_know(table):
    findings = table.examine(attended=False)
    unproven = [part for part, each in findings.items() if each.verdict is not Verdict.WORKS]
    assert unproven == ["Display", "Buttons", "Buzzer"]
    assert {findings[part].verdict for part in unproven} == {Verdict.UNPROVEN}
    assert "panel type" in findings["Display"].seen


def test_the_wrong_panel_type(table):
    table.panel = OledEmulator(DisplaySettings("sh1106"))
    assert 'kind = "sh1106"' in failure(table.examine())
    assert table.examine(display=DisplaySettings("sh1106"))["Display"].verdict is Verdict.WORKS


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ({"upside_down": True}, "rotate = 180"),
        ({"address": 0x3D}, "address = 0x3D"),
        ({"address": None}, "SDA and SCL are swapped"),
        ({"bus_error": errno.EAGAIN}, "SDA and SCL are swapped"),
        ({"bus_error": errno.ENOENT}, f"I2C is turned off.\n    Fix: {INSTALL}"),
        ({"bus_error": errno.EACCES}, "sudo usermod -aG i2c"),
        ({"wires": {"roll": 6, "up": 5}}, "ROLL came in as UP"),
        ({"wires": {"roll": 5}}, "Wire UP between GPIO 6 and ground"),
        ({"stuck": "GPIO16"}, "DOWN is pressed all the time"),
        ({"hears": False}, 'kind = "active"'),
    ],
)
def test_one_fault_fails_one_part_and_is_named(table, fault, words):
    vars(table).update(fault)
    assert words in failure(table.examine())


def test_a_card_that_is_never_read(table, monkeypatch):
    monkeypatch.setattr(parts, "PATIENCE_SECONDS", 0.2)
    table.card = None
    assert "13.56 MHz" in failure(table.examine())


def test_swapped_reader_wires(table):
    table.reader.mute = True
    assert "TX and RX are swapped" in failure(table.examine())


def test_a_reader_that_only_talks_is_proven_only_by_a_tap(tmp_path):
    with Rdm6300Emulator() as reader:
        table, settings = Table(tmp_path, reader), ReaderSettings("rdm6300", reader.port)
        table.card = None
        assert table.examine(attended=False, reader=settings)["Reader"].verdict is Verdict.UNPROVEN
        assert "125 kHz" in failure(table.examine(reader=settings))
        table.card = "1F00644BB6"
        assert table.card in table.examine(reader=settings)["Reader"].seen


def test_a_reader_that_only_talks_is_found_by_a_tap(tmp_path, monkeypatch):
    monkeypatch.setattr(pn532, "ANSWER_SECONDS", 0.02)
    with Rdm6300Emulator() as reader:
        table = Table(tmp_path, reader)
        table.card = "1F00644BB6"
        assert table.card in table.examine()["Reader"].seen


def test_with_no_reader_named_or_found_it_says_how_to_name_one(table, monkeypatch):
    monkeypatch.setattr(board, "header_uart", lambda: table.reader.port)
    for library in ("spidev", "evdev"):
        monkeypatch.setitem(sys.modules, library, None)
    assert (
        "The pn532 answers" in table.examine(attended=False, reader=ReaderSettings())["Reader"].seen
    )
    table.reader.mute = True
    text = failure(table.examine(attended=False, reader=ReaderSettings()))
    assert "TX and RX are swapped" in text and "set kind under [reader]" in text


@pytest.mark.parametrize(
    ("files", "port", "words"),
    [
        (PI_4 | CONSOLE, "/dev/serial0", "serial console is using"),
        (PI_4 | GETTY, "/dev/serial0", "disable --now serial-getty@ttyS0.service"),
        (PI_4, "/dev/ttyAMA0", "Bluetooth"),
        (PI_5, "/dev/serial0", 'port = "/dev/ttyAMA0"'),
        (NEWER_PI_5 | {"/sys/class/tty/console/active": "ttyAMA0"}, "/dev/serial0", "console is"),
    ],
)
def test_a_port_that_would_open_but_never_work(table, files, port, words):
    assert words in failure(table.examine(files, reader=ReaderSettings(port=port)))


@pytest.mark.parametrize(
    ("files", "reader", "trouble", "words"),
    [
        (PI_5, "pn532:/dev/ttyAMA0", Trouble.MISSING, INSTALL),
        ({}, "pn532", Trouble.MISSING, "not a Raspberry Pi"),
        ({"/dev/ttyUSB1": ""}, "pn532:/dev/ttyUSB0", Trouble.MISSING, "/dev/ttyUSB1"),
        (PI_4, "id12", Trouble.NO_PERMISSION, "usermod -aG dialout"),
        (PI_4, "pn532", Trouble.BUSY, "systemctl stop quartermaster"),
        (PI_4, "mfrc522", Trouble.MISSING, "SPI is turned off"),
        (PI_4, "mfrc522", Trouble.NO_ANSWER, "MOSI and MISO"),
        (PI_4, "mfrc522", Trouble.NO_PERMISSION, "usermod -aG spi"),
        (PI_4 | {"/dev/spidev0.0": ""}, "mfrc522", Trouble.NO_PERMISSION, "usermod -aG gpio"),
        (PI_4, "usb", Trouble.NO_PERMISSION, "usermod -aG input"),
        (PI_4, "usb", Trouble.NO_LIBRARY, "install.sh"),
        ({"/etc/group": f"input:x:9:{getpass.getuser()}"}, "usb", Trouble.NO_PERMISSION, "joined"),
    ],
)
def test_a_readers_trouble_has_its_cause(tmp_path, files, reader, trouble, words):
    system = System(system_with(tmp_path, files))
    advice = causes.of_reader(system, ReaderSettings.parse(reader), trouble)
    assert words in advice.cause + advice.fix


@pytest.mark.parametrize("port", ["/dev/serial0", "/dev/ttyAMA0"])
def test_a_pi_5s_serial0_may_be_the_header(tmp_path, port):
    assert causes.of_serial_port(System(system_with(tmp_path, NEWER_PI_5)), port) is None


def test_after_an_install_the_fix_is_only_to_restart(table):
    root = system_with(table.folder, BOOT)
    plan.carry_out(root, list(plan.to_install(root, ["/bin/true"])))
    table.bus_error = errno.ENOENT
    assert failure(table.examine()).endswith("Fix: sudo reboot")
    assert "modprobe i2c-dev" in failure(table.examine({"/sys/bus/i2c/devices/i2c-1/name": ""}))


def test_a_running_service_is_left_undisturbed(table):
    assert "systemctl stop" in failure(table.examine({"/run/quartermaster/here": ""}))
    assert table.panel.transfers == 0


def test_a_disabled_service(table):
    assert "systemctl enable" in failure(table.examine({plan.UNIT: ""}))


def test_a_full_disk(table, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda place: SimpleNamespace(free=4096))
    assert "disk is full" in failure(table.examine())


def test_with_no_terminal_and_half_a_box_it_finishes_and_fails(table):
    config = table.folder / "box.toml"
    config.write_text(f'[reader]\nport = "{table.reader.port}"\n[display]\ni2c_bus = 999\n')
    done = subprocess.run(
        [sys.executable, "-m", "quartermaster.device.cli", "doctor", "--config", config],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
        timeout=60,
    )
    assert (done.returncode, done.stderr) == (1, "")
    assert "[ok] Reader" in done.stdout
    assert "[FAILED] Display" in done.stdout
    assert done.stdout.count("[FAILED]") == done.stdout.count("Fix:")
