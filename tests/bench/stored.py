"""A box with 500 stored games against one with 5. Each is timed in turn."""

import shutil
from contextlib import closing

from quartermaster.device.daemon.box import Box
from tests.bench import boxes, games
from tests.bench.table import within

FEW = 5


def measure(run):
    many = FEW * run.history
    played = games.save(run.folder(), games.bulge(), min(run.actions, 300)) / "games/1.sqlite"
    folders = [_stocked(run.folder(), played, count) for count in (many, FEW)]
    for what, job in (("start to first screen", _start), ("Saved games to last pixel", _list)):
        rounds = [[job(run.scratch, data) for data in folders] for _ in range(1 + run.starts)]
        large, small = zip(*rounds[1:], strict=True)  # the first fills the caches
        yield within(f"{what}, {many} games", large, small, 2)


def _stocked(data, journal, count):
    (data / "games").mkdir()
    for number in range(1, count + 1):
        shutil.copy(journal, data / f"games/{number}.sqlite")
    with closing(Box(data)) as box:
        for number in range(1, count + 1):  # each was once put on the box
            box.settings.change(game=number)
    return data


def _start(scratch, data):
    with boxes.Box(scratch, data) as box:
        return box.first["ram"][-1][0] - box.started


def _list(scratch, data):
    with boxes.Box(scratch, data) as box:
        log = box.ask("list_games")
    return log["ram"][-1][0] - log["pressed"][0][0]
