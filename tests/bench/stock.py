"""The baseline: stock parts, as their manuals show them. It has no rules, fonts or journal."""

import threading
from contextlib import suppress

import serial
from adafruit_pn532.uart import PN532_UART
from gpiozero import Button
from luma.core.interface.serial import i2c
from luma.oled.device import ssd1306
from PIL import Image

from quartermaster.drivers.emulators.pins import mock_factory
from quartermaster.drivers.settings import ButtonSettings
from tests.bench import probe

pins = mock_factory()
oled = ssd1306(i2c(port=1, address=0x3C))
reader = PN532_UART(serial.Serial(probe.options["port"], baudrate=115200, timeout=0.1))
roll = Button(ButtonSettings().roll, pin_factory=pins)
coming = {}  # the picture that the next "card" or "roll" leads to


def picture(digits):
    return Image.frombytes("1", oled.size, bytes.fromhex(digits))


def show(cause):
    oled.display(coming.pop(cause))
    probe.drawn.set()


def read_cards():
    while True:
        with suppress(RuntimeError):  # a reply that crossed the next command
            if reader.read_passive_target(timeout=0.5) and "card" in coming:
                probe.note("known")
                show("card")


def ready(cause, digits):
    coming[cause] = picture(digits)


def skip(_names, before):
    if before:
        oled.display(picture(before))


roll.when_pressed = lambda: show("roll")
threading.Thread(target=read_cards, daemon=True).start()
probe.serve(lambda: pins, lambda: None, skip=skip, ready=ready)
