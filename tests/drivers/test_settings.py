import tomllib

import msgspec
import pytest

from quartermaster.drivers import board
from quartermaster.drivers.settings import ButtonSettings, HardwareSettings, ReaderSettings


def load(text):
    return msgspec.convert(tomllib.loads(text), HardwareSettings)


def test_an_empty_config_is_the_default_pin_map():
    assert sorted(load("").pin_map()) == [2, 3, 5, 6, 12, 14, 15, 16, 26]


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("buttons.rol = 4", "unknown field `rol`"),
        ("buttons.roll = 28", "<= 27"),
        ("display.rotate = 90", "display.rotate"),
        ("reader.kind = 'pn533'", "reader.kind"),
        ("buttons.roll = 6", "GPIO 6 is used by both buttons.roll and buttons.up"),
        ("buzzer.pin = 15", "serial port and buzzer.pin"),
        ("buttons.back = 2", "I2C"),
        ("reader.kind = 'mfrc522'\ndisplay.bus = 'spi'", "GPIO 8"),
    ],
)
def test_a_bad_config_is_refused(text, complaint):
    with pytest.raises(msgspec.ValidationError, match=complaint):
        load(text)


def test_a_clash_in_code_is_a_value_error():
    with pytest.raises(ValueError, match="GPIO 12"):
        HardwareSettings(buttons=ButtonSettings(roll=12))


def test_an_spi_reader_and_panel_can_share_the_bus():
    settings = load(
        "reader.kind = 'mfrc522'\n"
        "display = {bus = 'spi', spi_port = '/dev/spidev0.1', reset_pin = 0}"
    )
    assert settings.pin_map()[10] == "the SPI bus"


def test_pins_that_are_not_in_use_are_free():
    text = "buzzer.enabled = false\nreader.kind = 'usb'\nbuttons = {roll = 12, up = 14}"
    assert load(text).pin_map()[12] == "buttons.roll"


def test_a_reader_is_named_with_or_without_its_port():
    assert ReaderSettings.parse("MFRC522").path == "/dev/spidev0.0"
    assert ReaderSettings.parse("usb:/by-path/0:1.2:1.0") == ReaderSettings(
        "usb", "/by-path/0:1.2:1.0"
    )
    with pytest.raises(ValueError, match="pn532, rdm6300, id12, mfrc522, usb"):
        ReaderSettings.parse("/dev/ttyUSB0")


@pytest.mark.parametrize(
    ("model", "port"),
    [
        ("Raspberry Pi 5 Model B Rev 1.0\0", "/dev/ttyAMA0"),
        ("Raspberry Pi 500 Rev 1.0\0", "/dev/ttyAMA0"),
        ("Raspberry Pi Zero 2 W Rev 1.0\0", "/dev/serial0"),
        (None, "/dev/serial0"),
    ],
)
def test_the_default_port_follows_the_model(model, port, tmp_path, monkeypatch):
    monkeypatch.setattr(board, "MODEL", tmp_path / "model")
    if model:
        board.MODEL.write_text(model)
    assert ReaderSettings().path == port


@pytest.mark.parametrize("other", ["buttons.roll = 25", "reader.kind = 'mfrc522'"])
@pytest.mark.parametrize("panel", ["display.kind = 'ssd1309'", "display.reset_pin = 25"])
def test_an_i2c_panels_reset_pin_gives_way(panel, other):
    assert (load(panel).panel.res, load(f"{panel}\n{other}").panel.res) == (25, 0)
