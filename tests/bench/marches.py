"""Ending the movement phase on a larger map: the rules, the journal's row, the news, the OLED."""

import time
from contextlib import ExitStack, closing

from quartermaster.device.daemon.box import Box
from quartermaster.device.game.orders import Undo
from quartermaster.rules import commands as cmd
from quartermaster.rules.check import check
from tests.bench import games
from tests.bench.table import within

ACROSS = 5  # areas, from one side's base to the other's
STACK = 5  # units for each area


def front(areas):
    """Rows of five areas. In each, the armies meet in the middle, and so a battle opens."""
    rows, table, units = areas // ACROSS, [], []
    for y in range(rows):
        for x in range(ACROSS):
            near = [f"{a}.{b}" for a, b in ((x - 1, y), (x, y - 1)) if min(a, b) >= 0]
            table.append({"id": f"{x}.{y}", "next_to": near, "production": 1})
        table[-ACROSS]["base"], table[-1]["base"] = "red", "blue"
        for n in range(ACROSS * STACK):
            side, x = ("red", 0) if n % 2 else ("blue", ACROSS - 1)
            units.append({"id": f"u{n}.{y}", "side": side, "place": f"{x}.{y}", "motorised": True})
    sides = [{"id": "red"}, {"id": "blue"}]
    return check({"kind": "campaign", "sides": sides, "areas": table, "units": units})


def ready_to_march(data, areas):
    with closing(Box(data)) as box:
        box.start(scenario := front(areas))
        for unit in scenario.units:
            row = unit.place.split(".")[1]
            first = 1 if unit.side == "red" else ACROSS - 2
            box.game.do(cmd.March(unit.id, (f"{first}.{row}", f"{ACROSS // 2}.{row}")))
        for _phase in ("production", "reconnaissance"):
            box.game.do(cmd.NextPhase())
    return data


def measure(run):
    with ExitStack() as stack:
        daemons = {
            areas: stack.enter_context(games.unwired(ready_to_march(run.folder(), areas)))
            for areas in (20, 200)
        }
        rounds = [[_cpu(*each) for each in daemons.items()] for _ in range(run.samples)]
    small, large = zip(*rounds, strict=True)
    yield within("CPU of ending the movement phase at 10x the areas and units", large, small, 12)


def _cpu(areas, daemon):
    began = time.thread_time()
    daemon.act(cmd.NextPhase())
    seconds = time.thread_time() - began
    assert len(daemon.game.open_battles) == areas // ACROSS
    daemon.act(Undo())
    return seconds
