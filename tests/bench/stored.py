"""A box with 500 stored games against one with 5. Each is timed in turn."""

import shutil
import time
from contextlib import closing
from functools import partial

from quartermaster.device.daemon.box import Box
from quartermaster.device.files import scenarios
from quartermaster.device.game.orders import StartGame
from quartermaster.device.game.saved_games import SavedGames
from quartermaster.device.oled.games import saved_games
from tests.bench import boxes, games
from tests.bench.table import within

FEW = 5


def measure(run):
    many = FEW * run.history
    played = games.save(run.folder(), games.bulge(), min(run.actions, 300)) / "games/1.sqlite"
    folders = [_stocked(run.folder(), played, count) for count in (many, FEW)]
    for what, job in (
        ("CPU of start-up", _start_up),
        ("CPU of start-up with a scenario", _find),
        ("Saved games to last pixel", partial(_shown, run.scratch)),
        ("CPU of Saved games", _list),
        ("CPU of the page's list", _page),
        ("CPU of starting a game", _start),
    ):
        rounds = [[job(folder) for folder in folders] for _ in range(1 + run.starts)]
        large, small = zip(*rounds[1:], strict=True)  # the first may have built the index
        yield within(f"{what}, {many} games", large, small, 2)


def _stocked(data, journal, count):
    (data / "games").mkdir()
    for number in range(1, count + 1):
        shutil.copy(journal, data / f"games/{number}.sqlite")
    with closing(Box(data)) as box:
        for number in range(1, count + 1):  # each was once put on the box
            box.settings.change(game=number)
    return data


def _cpu(job, *arguments):
    began = time.thread_time()
    job(*arguments)
    return time.thread_time() - began


def _start_up(data):
    def run():
        with games.unwired(data):
            pass

    return _cpu(run)


def _find(data):
    """At its worst: no game is that scenario's, so all are considered."""

    def run():
        with closing(Box(data)) as box:
            assert box.saved.find(scenarios.load(scenarios.locate("demo")), "demo") is None
            box.open_last()

    return _cpu(run)


def _list(data):
    with games.unwired(data) as daemon:
        return _cpu(daemon.ask, saved_games)


def _page(data):
    return _cpu(SavedGames(data).listings)


def _shown(scratch, data):
    """The first time after a start, when the index has yet to be read."""
    with boxes.Box(scratch, data) as box:
        log = box.ask("list_games")
    return log["ram"][-1][0] - log["pressed"][0][0]


def _start(data):
    with games.unwired(data) as daemon:
        before = daemon.game.number
        seconds = _cpu(daemon.act, StartGame(scenarios.locate("bulge")))
        started = daemon.game.journal.path
        daemon.box.resume(before)
    started.unlink()
    return seconds
