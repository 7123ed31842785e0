"""A box that is never restarted: a new battle with new names each evening, and phones on it."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from quartermaster.device.daemon import right_of_way
from tests.bench import games, phones
from tests.bench.boxes import Box
from tests.bench.table import Row
from tests.device.web.site import fetch

BETWEEN_PUSHES = 10  # actions; pushing them all would take many minutes


def measure(run):
    """On a RAM disk, as for the other figures of memory."""
    with TemporaryDirectory(dir="/dev/shm") as folder:
        data = Path(folder)
        for evening in range(1, run.evenings + 1):
            games.save(data, _battle(evening), seed=evening)
        with Box(run.scratch, data, "--web", "127.0.0.1:0"):
            pass  # compiling takes memory that an installed box never needs
        with Box(run.scratch, data, "--web", "127.0.0.1:0", khz=None) as box:
            sizes = [_play(run, box, evening) for evening in range(1, run.evenings + 1)]
    first, last = sizes[0], sizes[-1]
    figure = f"memory after {run.evenings} evenings, against after the first"
    shown = f"{last:.1f} MiB", f"{first:.1f} MiB", f"{last / first:.3f}x"
    yield Row(figure, *shown, "within 5%", last <= 1.05 * first)


def _play(run, box, evening):
    assert fetch(f"{phones.gm_link(box.data)}/setup/resume", {"game": evening}).status == 200
    with phones.crowd(run, box.data) as pushes:
        for action in range(4 * run.samples):
            box.ask("soak", 1)
            if action % BETWEEN_PUSHES == 0:
                time.sleep(2 * right_of_way.SECONDS)
        for page in ("", "links", "report"):
            assert fetch(f"{phones.gm_link(box.data)}/{page}").status == 200
        size = box.mebibytes("VmRSS")
    assert min(pushes) > 1, f"the phones did not follow the game: {pushes}"
    return size


def _battle(evening):
    usual = games.endless()

    def renamed(units):
        return tuple(replace(unit, name=f"{evening}/{unit.name}") for unit in units)

    return replace(usual, units=renamed(usual.units), supply_units=renamed(usual.supply_units))
