"""Prints the table in docs/performance.md."""

import os
import platform
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import click

from tests.bench import (
    busy,
    evening,
    footprint,
    latency,
    marches,
    pages,
    phones,
    reports,
    scale,
    slowed,
    stored,
    table,
    traffic,
    uptime,
)
from tests.bench.boxes import SEARCH

FIGURES = {
    "presses": evening.measure,
    "latency": latency.measure,
    "slowed": slowed.measure,
    "bytes": traffic.measure,
    "idle": footprint.idle,
    "memory": footprint.memory,
    "scale": scale.measure,
    "marches": marches.measure,
    "stored": stored.measure,
    "phones": phones.measure,
    "reports": reports.measure,
    "pages": pages.measure,
    "busy": busy.measure,
    "uptime": uptime.measure,
}


@dataclass
class Run:
    scratch: Path
    samples: int = 100
    starts: int = 50
    actions: int = 100_000
    history: int = 100
    evenings: int = 10
    idle_seconds: float = 10

    def folder(self):
        return Path(mkdtemp(dir=self.scratch))


QUICK = {"samples": 12, "starts": 5, "actions": 5_000, "history": 10, "idle_seconds": 3}


def machine(disk):
    model = re.search(r"(?m)^(?:model name|Model)\s*: (.*)", Path("/proc/cpuinfo").read_text())
    kind = subprocess.check_output(["df", "--output=fstype", disk], text=True).split()[-1]
    return (
        f"{model[1] if model else platform.machine()}, {os.cpu_count()} cores, "
        f"load {os.getloadavg()[0]:.1f} at the start, Python {platform.python_version()}, "
        f"journal on {kind}"
    )


@click.command(help=__doc__)
@click.argument("figures", nargs=-1, type=click.Choice(list(FIGURES)))
@click.option("--quick", is_flag=True, help="Fewer samples and shorter games.")
@click.option(
    "--disk",
    type=click.Path(exists=True, file_okay=False, writable=True, resolve_path=True),
    default="/var/tmp",
    show_default=True,
    help="A folder on the disk whose fsync is to be measured.",
)
def main(figures, quick, disk):
    # Or Linux would add 50 us to the wire time of every transfer. The boxes inherit this.
    Path("/proc/self/timerslack_ns").write_text("1")
    with TemporaryDirectory(dir=disk) as scratch:
        run = Run(Path(scratch), **QUICK if quick else {})
        print(f"{machine(disk)}.\nEmulated buses, {SEARCH * 1e3:g} ms a card search.", end=" ")
        print(f"Times are median / 99th percentile, of {run.samples} taps or rolls.\n")
        print(table.HEAD)
        for figure in figures or FIGURES:
            for row in FIGURES[figure](run):
                print(table.markdown(row), flush=True)


if __name__ == "__main__":
    main()
