"""The bytes that a whole battle puts on the display's bus."""

from itertools import pairwise
from operator import ne
from typing import NamedTuple

from luma.oled.device import ssd1306

from quartermaster.drivers.display.frames import BLANK, WIDTH, pack
from quartermaster.drivers.emulators.oled import OledEmulator
from quartermaster.drivers.emulators.rig import Rig
from quartermaster.drivers.settings import DisplaySettings
from tests.bench import games, player
from tests.bench.table import Row

BANDS = {"title": range(2), "dice and text": range(2, 6), "hint": range(6, 8)}  # pages


class Bytes(NamedTuple):
    ours: int
    luma: int
    changed_in: dict[str, int]  # each band of the panel's RAM

    @property
    def changed(self):
        """The least that any driver could send, without addresses."""
        return sum(self.changed_in.values())


def count(data, shots=player.SHOTS):
    """Set-up is included. luma is not charged for a screen that stays the same."""
    panel, frames = OledEmulator(DisplaySettings()), [BLANK]
    luma = ssd1306(panel)
    luma.persist = True
    with Rig() as rig:
        hardware = rig.hardware(lambda _signal: None)

        def show(image, *first):
            hardware.show(image, *first)
            if not hardware.display.alive:
                hardware.display.start()
            rig.settle()
            luma.display(image)
            frames.append(pack(image))
            assert rig.pixels().tobytes() == panel.glass().tobytes() == image.tobytes()

        with games.unwired(games.save(data, games.bulge()), show) as daemon:
            for signal in games.gestures(daemon, shots):
                games.give(daemon, signal)
        changed = {band: _changed(frames, pages) for band, pages in BANDS.items()}
        return Bytes(rig.display.bytes_sent, panel.bytes_sent, changed)


def measure(run):
    ours, luma, changed_in = battle = count(run.folder())
    yield _row("display bytes of a battle", ours, luma, "a third", 3 * ours <= luma)
    yield _row("of those, bytes whose pixels change", battle.changed, luma)
    for band, changed in changed_in.items():
        yield _row(f"of those, in the {band}", changed, luma)
    yield _row("display bytes if no shot is rolled", *count(run.folder(), shots=0)[:2])
    yield _row("display bytes if every unit fires", *count(run.folder(), shots=1)[:2])


def _changed(frames, pages):
    bands = [frame[pages.start * WIDTH : pages.stop * WIDTH] for frame in frames]
    return sum(sum(map(ne, *pair)) for pair in pairwise(bands))


def _row(figure, ours, luma, *verdict):
    return Row(figure, f"{ours:,}", f"{luma:,}", f"{ours / luma:.3f}", *verdict)
