"""The size of the GM's battle page, and of what a tap sends to it."""

import random
import time
from itertools import islice
from statistics import mean

from quartermaster.device.game.cards import Cards
from quartermaster.device.game.dice import SecretDice
from quartermaster.device.web.access import Caller
from quartermaster.device.web.feeds import Feed, Live
from quartermaster.device.web.packing import Packer
from quartermaster.device.web.page_data import PageData
from quartermaster.device.web.pages import battle
from quartermaster.rules import commands as cmd
from quartermaster.rules import game, views
from quartermaster.rules.scenario import GM
from quartermaster.rules.undo import Action, Step
from tests.bench import games, player
from tests.bench.table import Row

ACTIONS = 30  # fewer than a turn of the smallest battle has


def measure(run):
    usual, tenfold, largest = map(sizes, (1, 10, 40))
    yield _row("bytes that a tap sends to a phone, against the whole page", usual[1], usual[0])
    yield _row("bytes that a tap sends at 10x the units", tenfold[1], usual[1])
    yield _row("bytes of the GM's page at 10x the units", tenfold[0], usual[0], 10)
    yield _row("bytes of the GM's page at 40x the units", largest[0], usual[0], 40)
    times = (f"{seconds * 1e3:.1f} ms" for seconds in (tenfold[2], usual[2]))
    yield Row("CPU of a push at 10x the units", *times, f"{tenfold[2] / usual[2]:.2f}x")


def sizes(times):
    """The page, and the mean bytes and CPU time of a push, with a third of the units dry."""
    scenario, dice = games.endless(times), SecretDice(bytes(32))
    state, steps, packer = game.start(scenario), [], Packer()
    feed = Feed(
        Live("play", None, lambda data: battle.page(data.view, data)), Caller(language="en")
    )

    def do(command):
        nonlocal state
        action = Action(GM, command, game.decide(state, command, dice))
        steps[:] = [Step(0, state, action)]
        state = game.apply(state, action.events)

    def push():
        began = time.thread_time()
        feed.show(PageData(views.view(state, GM, steps), Cards().notices(GM), (), ()))
        return len(packer.pack(feed.event, public=True)), time.thread_time() - began

    for unit in scenario.units[::3]:
        do(cmd.Correct(unit.id, fuel=False))
    for command in (*(cmd.CorrectShortage(kind, True) for kind in ("fuel", "ammo")), cmd.EndTurn()):
        do(command)
    push()
    page, pushes = len(feed.event), []
    for command in islice(player.commands(lambda: state, random.Random(games.SEED)), ACTIONS):
        do(command)
        pushes.append(push())
    assert state.turn == 2
    return page, *map(mean, zip(*pushes, strict=True))


def _row(figure, ours, baseline, goal=None):
    verdict = (f"within {goal}x", ours <= goal * baseline) if goal else ()
    return Row(figure, f"{ours:,.0f}", f"{baseline:,.0f}", f"{ours / baseline:.2f}x", *verdict)
