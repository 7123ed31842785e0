"""Heavy work: reports at the stated limits, and a stalled upload."""

import json
import time
from contextlib import ExitStack
from itertools import cycle, islice

from quartermaster.device.store.records import Acted, Started
from quartermaster.device.store.series import Series
from quartermaster.rules import commands as cmd
from quartermaster.rules import game
from quartermaster.rules.campaign.truce import MAX_TRUCE
from quartermaster.rules.check import check
from quartermaster.rules.dice import NoDice
from quartermaster.rules.scenario import GM, MAX_SIDES, MAX_TURNS, MAX_UNITS
from quartermaster.rules.undo import Action
from tests.bench.boxes import python
from tests.bench.table import Row, within
from tests.device.web.site import Site, fetch, half_sent

LIMIT = 150  # MB

# In a process of its own, which prints its peak in MB, its CPU seconds and the report's MB.
PROGRAM = """
import re, sys, time
from pathlib import Path
from quartermaster.device.analysis.report import report
from quartermaster.device.game.saved_games import SavedGames

saved = SavedGames(Path(sys.argv[1]))
made = report(saved.journal(), "gm").encode()
peak = int(re.search(r"VmHWM:\\s*(\\d+)", Path("/proc/self/status").read_text())[1])
print([peak * 1024 / 1e6, time.process_time(), len(made) / 1e6])
"""


def measure(run):
    """Fewer `run.actions` make everything that much shorter."""
    share = run.actions / 100_000
    turns = 1 + round(share * (MAX_TURNS - 2))
    games = {
        "a campaign with a 999-turn truce": ("campaign", _truce()),
        f"a campaign of {turns:,} turns, each different": ("campaign", _restless(turns)),
        f"a battle of {turns:,} turns, each different": ("battle", _skirmishes(turns)),
    }
    for name, (kind, commands) in games.items():
        peak, seconds, size = _cost(run, _save(run, kind, commands))
        ours = f"{peak:.0f} MB, {seconds:.1f} s, a file of {size:.1f} MB"
        yield Row(f"report of {name}", ours, goal=f"{LIMIT} MB", met=peak < LIMIT)
    yield _beside_sleepers(run)


def _beside_sleepers(run):
    def seconds(sleepers):
        with ExitStack() as phones:
            for _ in range(sleepers):
                phones.enter_context(half_sent(site, "setup/upload", 999))
            began = time.monotonic()
            assert fetch(f"{site['gm']}/report").status == 200
            return time.monotonic() - began

    with Site("demo") as site:
        beside, alone = zip(
            *((seconds(5), seconds(0)) for _ in range(1 + run.starts // 5)), strict=True
        )
    return within("report with 5 phones asleep in mid-upload, against none", beside, alone, 1.2)


def _truce():
    yield from (cmd.Request(f"s{n}", MAX_TRUCE) for n in range(MAX_SIDES))
    yield from (cmd.EndTurn(), cmd.RunTruce())


def _entries(count):
    return (cmd.SetMorale(f"u{n % MAX_UNITS}", n // MAX_UNITS % 9) for n in range(count))


def _restless(turns):
    """A unit and a side's production change in every turn, and every side falls short."""
    for n, entry in enumerate(_entries(turns)):
        yield from (entry, cmd.SetProduction(f"s{n % MAX_SIDES}", n % 7), cmd.EndTurn())


def _skirmishes(turns):
    for n, unit in enumerate(islice(cycle(range(MAX_UNITS)), turns)):
        yield from (cmd.Correct(f"u{unit}", ammo=bool(n // MAX_UNITS % 2)), cmd.EndTurn())


def _save(run, kind, commands):
    own = {"upkeep": 1} if kind == "campaign" else {}
    sides = [{"id": f"s{n}"} for n in range(MAX_SIDES)]
    units = [{"id": f"u{n}", "side": f"s{n % MAX_SIDES}", **own} for n in range(MAX_UNITS)]
    scenario = check({"kind": kind, "sides": sides, "units": units})

    def records():
        yield Started(scenario, game.opening(scenario), "", bytes(32))
        state = game.start(scenario)
        for command in commands:
            events = game.decide(state, command, NoDice())
            state = game.apply(state, events)
            yield Acted(Action(GM, command, events))

    Series((data := run.folder()) / "games").add(records())
    return data


def _cost(run, data):
    return json.loads(python(run.scratch, "-c", PROGRAM, data).communicate()[0])
