"""The latencies again, with both boxes' processors slowed to something like a Pi's."""

import time
from contextlib import ExitStack, closing
from urllib.parse import urlsplit

from tests.bench import arm, games, phones, stopwatch
from tests.bench.boxes import Box
from tests.bench.table import Row, faster, ms, within
from tests.device.web.site import connect

PHONES = 10
WEB = "--web", "127.0.0.1:0"


def measure(run):
    if lacking := arm.lacking():
        yield Row("slowed", f"not measured, for want of {' and '.join(lacking)}")
        return
    yield from _bulge(run)
    yield from _platoon(run)
    yield _odds(run)


def _ours(run, scenario, *flags, slowed=True):
    return Box(run.scratch, games.save(run.folder(), scenario), *flags, slowed=slowed)


def _bulge(run):
    with (
        _ours(run, games.bulge()) as ours,
        Box(run.scratch, slowed=True) as stock,
        _ours(run, games.bulge(), slowed=False) as unslowed,
    ):
        boxes = [ours, stock, unslowed]
        times = stopwatch.play(boxes, games.script(run.folder()), run.samples, run.samples, boxes)
    ours, stock, unslowed = times.values()
    yield within(
        "the slowdown: our CPU for a tap, slowed against not", ours["cpu"], unslowed["cpu"]
    )
    yield Row("slowed: CPU for a tap", ms(ours["cpu"]), ms(stock["cpu"]))
    yield faster("slowed: card to the unit's name", ours["name"], stock["name"], 4)
    yield faster("slowed: card to last pixel", ours["pixel"], stock["pixel"])
    yield faster("slowed: ROLL to die", ours["die"], stock["die"], 1.5)


def _platoon(run):
    """One of ours at a time, since drawing ten pages would take a core from the other."""
    moments = games.script(run.folder(), games.platoon())
    for crowd in (0, PHONES):
        with ExitStack() as stack:
            ours = stack.enter_context(_ours(run, games.platoon(), *WEB * bool(crowd)))
            stock = stack.enter_context(Box(run.scratch, slowed=True))
            if crowd:
                stack.enter_context(phones.crowd(run, ours.data, crowd))
            times = stopwatch.play([ours, stock], moments, run.samples)
        figure = f"slowed: card to last pixel in `platoon`, with {crowd or 'no'} phones"
        yield faster(figure, times[ours]["pixel"], times[stock]["pixel"], 3)


def _odds(run):
    with _ours(run, games.bulge(), *WEB) as box:
        gm = phones.gm_link(box.data)
        pairs = [
            (_seconds(f"{gm}/", b"</html>"), _seconds(f"{gm}/odds", b"<progress"))
            for _ in range(1 + run.starts // 2)
        ]
    pages, odds = zip(*pairs, strict=True)
    return within("slowed: the odds' first figures, against the GM's page", odds, pages, 3)


def _seconds(url, until):
    time.sleep(0.2)  # for the last request's child to be stopped
    with closing(connect(url)) as phone:
        began, heard = time.monotonic(), b""
        phone.request("GET", urlsplit(url).path)
        with phone.getresponse() as reply:
            while until not in heard:
                more = reply.read1()
                assert more, heard
                heard += more
        return time.monotonic() - began
