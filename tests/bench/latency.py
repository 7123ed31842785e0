"""From a card or a button to the glass."""

from contextlib import ExitStack

from tests.bench import games, stopwatch
from tests.bench.boxes import SEARCH, Box
from tests.bench.table import Row, faster, ms, within

SLOW_DISKS = 0.01, 0.05


def measure(run):
    def ours(**options):
        return Box(run.scratch, games.save(run.folder(), games.bulge()), **options)

    def stock(**options):
        return Box(run.scratch, **options)

    with ExitStack() as stack:
        kinds = [(ours, {"slower_disk": seconds}) for seconds in SLOW_DISKS] + [
            (kind, options)
            for options in ({}, {"khz": 100}, {"search": 2 * SEARCH})
            for kind in (ours, stock)
        ]
        boxes = [stack.enter_context(kind(**options)) for kind, options in kinds]
        moments = games.script(run.folder())
        times = stopwatch.play(boxes, moments, run.samples, run.samples, rollers=boxes[:6])
    *cards, fast, fast_stock, slow, slow_stock, far, far_stock = times.values()

    yield faster("card to id known", fast["id"], fast_stock["id"])
    yield faster("card to the unit's name", fast["name"], fast_stock["name"], 8)
    yield from _rows("400 kHz", fast, fast_stock, die_goal=2)
    yield from _rows("100 kHz", slow, slow_stock)
    search = f"{2e3 * SEARCH:g} ms a search"
    yield faster(f"card to id known, {search}", far["id"], far_stock["id"])
    yield faster(f"card to last pixel, {search}", far["pixel"], far_stock["pixel"])
    for seconds, card in zip(SLOW_DISKS, cards, strict=True):
        disk = f"fsync {1e3 * seconds:g} ms slower"
        yield faster(f"card to last pixel, {disk}", card["pixel"], fast_stock["pixel"])
        yield faster(f"ROLL to die, {disk}", card["die"], fast_stock["die"], 2)
    yield Row("of a tap: waiting for the fsync", ms(fast["disk"]))
    yield Row("of a tap: I2C at 400 kHz", ms(fast["i2c"]), ms(fast_stock["i2c"]))
    yield Row("of a tap: CPU, all threads", ms(fast["cpu"]), ms(fast_stock["cpu"]))


def _rows(bus, ours, stock, die_goal=None):
    yield faster(f"card to last pixel, {bus}", ours["pixel"], stock["pixel"])
    yield within("the same, against wire and fsync alone", ours["pixel"], ours["wire"])
    yield faster(f"ROLL to die, {bus}", ours["die"], stock["die"], die_goal)
    yield faster(f"ROLL to die and verdict, {bus}", ours["verdict"], stock["verdict"])
