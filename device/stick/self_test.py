"""The self-test's report. It is in English, and has nothing of any game, card, link or network."""

import platform
from importlib.metadata import version
from pathlib import Path
from statistics import median

from quartermaster.device.files.config import read_config
from quartermaster.device.game.stick_jobs import WriteSelfTest
from quartermaster.drivers import board


def report(test: WriteSelfTest, config: Path | None) -> str:
    settings, _mistakes = read_config(config)
    facts = {
        "version": version("quartermaster"),
        "board": board.model() or platform.machine(),
        "kernel": platform.release(),
        "Python": platform.python_version(),
        "reader set to": settings.reader.kind,
        "display set to": settings.display.kind,
        **test.findings,
        "stick": "ok, since this was written to it",
    }
    if times := test.times:
        facts["card's id to last pixel"] = _milliseconds(times.tap)
        facts["ROLL to last pixel"] = _milliseconds(times.roll)
        facts["fsync of 4 kB"] = _milliseconds(times.fsync)
    lines = (f"{what}: {found}\n" for what, found in facts.items())
    return "Quartermaster self-test\n\n" + "".join(lines)


def _milliseconds(seconds: list[float]) -> str:
    each = " ".join(f"{1000 * one:.1f}" for one in seconds)
    return f"{1000 * median(seconds):.1f} ms, the median of {each}"
