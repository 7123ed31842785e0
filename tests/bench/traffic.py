"""The bytes that a whole battle puts on the display's bus."""

from itertools import pairwise
from operator import ne
from typing import NamedTuple

from luma.oled.device import ssd1306

from quartermaster.drivers.display.frames import BLANK, pack
from quartermaster.drivers.emulators.oled import OledEmulator
from quartermaster.drivers.emulators.rig import Rig
from quartermaster.drivers.settings import DisplaySettings
from tests.bench import games
from tests.bench.table import Row


class Bytes(NamedTuple):
    ours: int
    luma: int
    changed: int  # the least that any driver could send, without addresses


def count(data):
    """Set-up is included. luma is not charged for a screen that stays the same."""
    panel, frames = OledEmulator(DisplaySettings()), [BLANK]
    luma = ssd1306(panel)
    luma.persist = True
    with Rig() as rig:
        hardware = rig.hardware(lambda _signal: None)

        def show(frame, *first):
            hardware.show(frame, *first)
            if not hardware.display.alive:
                hardware.display.start()
            rig.settle()
            luma.display(rig.pixels())
            frames.append(frame)
            assert pack(rig.pixels()) == pack(panel.glass()) == frame

        with games.unwired(games.save(data, games.bulge()), show) as daemon:
            for signal in games.gestures(daemon):
                games.give(daemon, signal)
        changed = sum(sum(map(ne, *pair)) for pair in pairwise(frames))
        return Bytes(rig.display.bytes_sent, panel.bytes_sent, changed)


def measure(run):
    ours, luma, _changed = count(run.folder())
    yield Row("display bytes of a battle", f"{ours:,}", f"{luma:,}", f"{ours / luma:.3f}")
