"""What the daemon's process costs: at rest, and in memory."""

import time
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.bench import games
from tests.bench.boxes import Box
from tests.bench.table import Row


def files(data):
    return {path: (path.stat().st_mtime_ns, path.stat().st_size) for path in data.rglob("*")}


def idle(run):
    data = games.save(run.folder(), games.endless(), 500)
    with Box(run.scratch, data) as ours, Box(run.scratch) as stock:
        ours.ask("soak", 10)  # so that the journal is open
        time.sleep(run.idle_seconds / 10)
        before, saved = [box.ask("report") for box in (ours, stock)], files(data)
        time.sleep(run.idle_seconds)
        after = [box.ask("report") for box in (ours, stock)]
        written = len(files(data).items() - saved.items())
    mine, theirs = (_load(*a["cpu"], *b["cpu"]) for a, b in zip(before, after, strict=True))
    yield Row("idle CPU, of one core", f"{mine:.2%}", f"{theirs:.2%}", "", "under 1%", mine < 0.01)
    sent = len(after[0]["i2c"])
    figure = "idle display transfers, files written"
    yield Row(figure, f"{sent}, {written}", goal="none", met=sent == written == 0)


def _load(before, after):
    return (after[1] - before[1]) / (after[0] - before[0])


def memory(run):
    """On a RAM disk, which saves minutes of fsync and is no part of a process's memory."""
    with TemporaryDirectory(dir="/dev/shm") as folder:
        data = games.save(Path(folder), games.endless())
        with Box(run.scratch), Box(run.scratch, data):
            pass  # compiling takes memory that an installed box never needs
        with Box(run.scratch) as stock:
            theirs = stock.mebibytes("VmHWM")
        with Box(run.scratch, data, khz=None) as box:
            early = run.actions // 20
            box.ask("soak", early)
            before = box.mebibytes("VmRSS")
            box.ask("soak", run.actions - early)
            growth, peak = box.mebibytes("VmRSS") - before, box.mebibytes("VmHWM")
    ratio = f"{peak / theirs:.2f}x"
    yield Row("peak memory", f"{peak:.1f} MiB", f"{theirs:.1f} MiB", ratio)
    figure = f"growth from action {early:,} to {run.actions:,}"
    yield Row(figure, f"{growth:+.2f} MiB", goal="flat (under 1 MiB)", met=growth < 1)
