"""Other people's drivers read from our emulators, so the two sides cannot share a mistake."""

import os
import random
import shutil
import subprocess
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import MagicMock

import luma.oled.device
import pytest
import serial

from quartermaster.drivers.emulators.mfrc522 import Mfrc522Emulator
from quartermaster.drivers.emulators.oled import OledEmulator
from quartermaster.drivers.emulators.pn532 import Pn532Emulator
from quartermaster.drivers.emulators.usb import KEY_CODES, UsbReaderEmulator
from quartermaster.drivers.readers import usb
from quartermaster.drivers.settings import DisplaySettings
from tests.drivers.support import CLASSIC, LONG, NTAG, PHONE, noise_picture

TRACES = Path(__file__).parents[3] / "shared" / "pn532-traces"


@pytest.fixture
def chip():
    with Pn532Emulator() as chip:
        yield chip


def test_adafruit_reads_from_the_pn532(chip):
    uart = pytest.importorskip("adafruit_pn532.uart")
    with serial.Serial(chip.port, 115200, timeout=0.1) as port:
        client = uart.PN532_UART(port)
        assert client.firmware_version == (0x32, 1, 6, 7)
        for uid in (CLASSIC, NTAG):
            chip.lay(uid)
            assert client.read_passive_target(timeout=20).hex().upper() == uid


def test_nfcpy_reads_from_the_pn532(chip):
    nfc = pytest.importorskip("nfc")
    from nfc.clf import pn532, transport

    with nfc.ContactlessFrontend() as client:
        client.device = pn532.init(transport.TTY(chip.port))
        assert client.sense(nfc.clf.RemoteTarget("106A")) is None
        for uid in (CLASSIC, NTAG, LONG, PHONE):
            chip.lay(uid)
            assert client.sense(nfc.clf.RemoteTarget("106A")).sdd_res.hex().upper() == uid


@pytest.mark.skipif(not shutil.which("nfc-list"), reason="libnfc's nfc-list is not installed")
@pytest.mark.parametrize("cards", [[], [LONG], [PHONE], [CLASSIC, NTAG]])
def test_libnfc_reads_from_the_pn532(chip, cards):
    chip.lay(*cards)
    env = os.environ | {"LIBNFC_DEVICE": f"pn532_uart:{chip.port}", "LIBNFC_AUTO_SCAN": "false"}
    output = subprocess.check_output(["nfc-list", "-t", "1"], env=env, text=True, timeout=20)
    uids = [line.partition(":")[2] for line in output.splitlines() if "UID (" in line]
    assert "opened" in output
    assert [bytes.fromhex(uid).hex().upper() for uid in uids] == cards


@pytest.mark.skipif(not TRACES.is_dir(), reason="the recorded traces are not beside the checkout")
@pytest.mark.parametrize("client", ["adafruit", "libnfc", "nfcpy"])
def test_the_pn532_matches_another_emulators_recording(chip, client):
    chip.lay(NTAG)
    with serial.Serial(chip.port, timeout=20) as port:
        for line in (TRACES / f"{client}.txt").read_text().splitlines():
            if line.startswith(">"):
                port.write(bytes.fromhex(line[1:]))
            elif line.startswith("<"):
                expected = bytes.fromhex(line[1:])
                assert port.read(len(expected)) == expected


@pytest.mark.parametrize("uid", [CLASSIC, NTAG])
def test_pi_rc522_reads_from_the_mfrc522(uid, stand_in):
    chip = Mfrc522Emulator()
    stand_in("spidev", SimpleNamespace(SpiDev=lambda: chip))
    stand_in("RPi.GPIO", MagicMock())
    client = pytest.importorskip("pirc522").RFID(pin_irq=None)
    assert client.read_id() is None
    chip.lay(uid)
    assert bytes(client.read_id()).hex().upper() == uid


def test_evdev_reads_from_the_usb_reader_and_agrees_on_the_keys():
    evdev = pytest.importorskip("evdev")
    reader, client = UsbReaderEmulator("reader", "IC Reader"), evdev.eventio.EventIO()
    client.fd = reader.fd
    reader.tap("09AF")
    keys = [event.code for event in client.read() if (event.type, event.value) == (1, 1)]
    names = [evdev.ecodes.KEY[code] for code in keys]
    assert names == ["KEY_0", "KEY_9", "KEY_A", "KEY_F", "KEY_ENTER"]
    codes = evdev.ecodes.ecodes
    assert all(codes[f"KEY_{key}"] == code for key, code in KEY_CODES.items())
    assert all(usb.CHARACTERS[codes[f"KEY_{key}"]] == key for key in "0123456789ABCDEF")
    assert all(usb.CHARACTERS[codes[f"KEY_KP{key}"]] == key for key in "0123456789")


@pytest.mark.parametrize("kind", ["ssd1306", "ssd1309", "sh1106"])
def test_stock_luma_frames_come_out_right(kind):
    controller, rng = OledEmulator(DisplaySettings(kind)), random.Random(9)
    client = getattr(luma.oled.device, kind)(controller)
    assert controller.lit and controller.glass().getbbox() is None
    for picture in (noise_picture(rng), noise_picture(rng)):
        client.display(picture)
        assert controller.glass().tobytes() == picture.tobytes()
    client.hide()
    assert controller.glass().getbbox() is None


def test_the_wrong_panel_type_comes_out_wrong():
    controller = OledEmulator(DisplaySettings("sh1106"))
    picture = noise_picture(random.Random(9))
    luma.oled.device.ssd1306(controller).display(picture)
    assert controller.glass().tobytes() != picture.tobytes()
