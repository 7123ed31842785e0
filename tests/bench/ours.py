"""`quartermaster run`, with mock pins, the probe's I2C bus, and stopwatches."""

import os
import random
import sys
import threading
import time
from dataclasses import replace
from functools import cache
from itertools import islice

from quartermaster.device.cli import main
from quartermaster.device.daemon.daemon import Daemon
from quartermaster.device.oled.games import saved_games
from quartermaster.device.store.journal import Journal
from quartermaster.drivers import gpio, hardware
from quartermaster.drivers.emulators.timing import spend
from quartermaster.drivers.signals import Button, Health, Pressed, Tapped
from tests.bench import player, probe

DRAW_EVERY = 10  # actions of a soak; drawing them all would take minutes

real_wiring, real_append = hardware.real_wiring, Journal.append
real_emit, real_run = Daemon.emit, Daemon.run


@cache
def pins():
    from quartermaster.drivers.emulators.pins import mock_factory

    return mock_factory()


def emit(daemon, signal):
    probe.note("fault" if isinstance(signal, Health) else "known", repr(signal))
    real_emit(daemon, signal)


def append(journal, record):
    """Notes the wait for the disk. The CPU time of a commit, the kernel's too, is left as ours."""
    began, cpu = time.monotonic(), time.thread_time()
    number = real_append(journal, record)
    spend(probe.options["slower_disk"])
    if probe.options["khz"]:  # a box that is not timed keeps no log, which would be memory
        probe.note("disk", time.monotonic() - began - (time.thread_time() - cpu))
    return number


def run(daemon):
    threading.Thread(target=attend, args=[daemon], daemon=True).start()
    real_run(daemon)


def attend(daemon):
    display, buttons = daemon._hardware.display, daemon._hardware.buttons

    def settle():
        daemon.submit(lambda: None).result()
        display.wait_until(lambda: display.up_to_date)
        buttons.wait_until(lambda: buttons.listening)

    def skip(names, _picture):
        for name in names:
            real_emit(daemon, Pressed(Button(name)) if name.islower() else Tapped(name))

    def play(actions):
        for n, command in enumerate(islice(commands, actions)):
            daemon.box.perform(daemon.game, command)
            if n % DRAW_EVERY == 0:
                daemon.refresh()

    def soak(actions):
        daemon.submit(lambda: play(actions)).result()

    def list_games():
        probe.note("pressed")
        daemon.submit(lambda: daemon.ask(daemon.game, saved_games)).result()

    commands = player.commands(lambda: daemon.box.game.view("gm").battle, random.Random(1))
    try:
        probe.serve(pins, settle, skip=skip, soak=soak, list_games=list_games)
    except Exception:
        sys.excepthook(*sys.exc_info())
        os._exit(1)
    daemon.stop()


hardware.real_wiring = lambda settings: replace(real_wiring(settings), on_drawn=probe.drawn.set)
gpio._open_factory = lambda _settings: pins()
Daemon.emit, Daemon.run, Journal.append = emit, run, append
main(["run", "--lang", "en", "--reader", f"pn532:{probe.options['port']}", *sys.argv[2:]])
