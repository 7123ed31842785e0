"""Runs inside the guest: the program itself, with the buttons and the panel that QEMU lacks.

A connection says "look", "demo", "freeze" or a button, and is told the screen after each input.
"""

import contextlib
import socket
import sys
import threading
import time
from functools import partial
from types import SimpleNamespace

import msgspec

from quartermaster.device.cli import main
from quartermaster.device.daemon.daemon import Daemon
from quartermaster.device.files import scenarios
from quartermaster.device.game.orders import StartGame
from quartermaster.device.present.kinds import summary
from quartermaster.drivers import gpio, hardware
from quartermaster.drivers.settings import ButtonSettings
from quartermaster.drivers.signals import Pressed, Tapped

PORT = 7000
box = SimpleNamespace(daemon=None, pins=None, lit=False, connection=socket.socket())


def mock_header(settings):
    from quartermaster.drivers.emulators.pins import mock_factory

    box.pins = mock_factory()
    return box.pins


def take_pixels(data):
    if not box.lit:
        box.lit = True
        print("first screen", time.monotonic(), flush=True)
        threading.Thread(target=serve, daemon=True).start()


def open_bus(settings, gpio):
    import luma.core.interface.serial  # noqa: F401 (the real one takes this time too)

    return contextlib.nullcontext(SimpleNamespace(command=lambda *_: None, data=take_pixels))


def run(daemon, plain=Daemon.run):
    box.daemon = daemon
    plain(daemon)


def sense(daemon, signal, plain=Daemon._sense):
    plain(daemon, signal)
    if isinstance(signal, Tapped | Pressed):
        tell(box.connection)


def tell(connection):
    """What the panel has just been given, and the game that it shows."""
    screen, game = box.daemon.screen, box.daemon.box.game
    state = summary(game.view("gm"))
    rows = sum(1 for _ in game.journal.read())
    told = {"text": screen.text(), "qr": screen.qr, "rows": rows, "state": state}
    told["missing"] = [card for card in game.scenario.cards if card not in game.cards.tags]
    with contextlib.suppress(OSError):
        connection.sendall(msgspec.json.encode(told) + b"\n")


def serve():
    with socket.create_server(("", PORT)) as server:
        while True:
            with contextlib.suppress(OSError), server.accept()[0] as connection:
                box.connection = connection
                for line in connection.makefile():
                    obey(line.strip(), partial(tell, connection))


def obey(word, answer):
    """A caller who gave up during the start still arrives. Its answer must not go to the next."""
    if word == "look":
        box.daemon.submit(answer)
    elif word == "demo":
        box.daemon.submit(lambda: box.daemon.act(StartGame(scenarios.locate("demo"))))
        box.daemon.submit(answer)
    elif word == "freeze":
        box.daemon.submit(threading.Event().wait)
    else:
        buttons = box.daemon._hardware.buttons
        while not buttons.listening:
            time.sleep(0.1)
        pin = box.pins.pin(getattr(ButtonSettings(), word))
        pin.drive_low()
        pin.drive_high()
        time.sleep(0.1)


gpio._open_factory = mock_header
hardware.open_bus = open_bus
Daemon.run, Daemon._sense = run, sense
sys.exit(main())
