"""An action and an undo in larger games. CPU time, since the fsync would hide any growth."""

import time
from contextlib import ExitStack

from quartermaster.drivers.signals import Button, Pressed
from tests.bench import games
from tests.bench.table import Row, within

USUAL = 500  # actions
UNDO = Pressed(Button.BACK, held=True)


def measure(run):
    sizes = {
        "usual": (games.endless(), USUAL),
        "10x the units": (games.endless(10), USUAL),
        f"{run.history}x the history": (games.endless(), run.history * USUAL),
    }
    with ExitStack() as stack:
        daemons = [
            stack.enter_context(games.unwired(games.save(run.folder(), *size)))
            for size in sizes.values()
        ]
        players = [games.gestures(daemon) for daemon in daemons]
        count = 5 * run.samples
        actions = [list(map(_action, daemons, players)) for _ in range(count)]
        undos = [[_cpu(daemon, UNDO) for daemon in daemons] for _ in range(count)]
    for what, rounds in (("an action", actions), ("an undo", undos)):
        usual, *larger = zip(*rounds, strict=True)
        for size, seconds in zip(list(sizes)[1:], larger, strict=True):
            yield within(f"CPU of {what} at {size}", seconds, usual, 2)
    usual, _wide, long = (f"{max(seconds) * 1e3:.1f} ms" for seconds in zip(*undos, strict=True))
    yield Row(f"CPU of the slowest undo at {run.history}x the history", long, usual)


def _action(daemon, gestures):
    while True:
        seconds = _cpu(daemon, next(gestures))
        if daemon.outcome.action:
            return seconds


def _cpu(daemon, signal):
    began = time.thread_time()
    games.give(daemon, signal)
    return time.thread_time() - began
