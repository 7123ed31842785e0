"""The games that are measured. They are seeded, so every box plays the same one."""

import random
from contextlib import closing, contextmanager
from itertools import islice
from types import SimpleNamespace
from typing import NamedTuple

from msgspec.structs import replace

from quartermaster.device.daemon.box import Box
from quartermaster.device.daemon.daemon import Daemon
from quartermaster.device.files import scenarios
from quartermaster.device.game.dice import SecretDice
from quartermaster.device.oled.screen.model import Screen
from quartermaster.device.sim.simulator import paper_tag
from quartermaster.device.store.records import Acted, Enrolled, Started
from quartermaster.device.store.series import Series
from quartermaster.drivers.signals import Pressed, Tapped
from quartermaster.rules import commands as cmd
from quartermaster.rules import game
from quartermaster.rules.scenario import GM
from quartermaster.rules.undo import Action
from tests.bench import player
from tests.bench.presses import cheapest

SEED = 1


def bulge():
    return scenarios.load(scenarios.locate("bulge"))


def platoon():
    return scenarios.load(scenarios.locate("platoon"))


def endless(times=1):
    """The same battle with no last turn, and each unit so many times over."""
    usual = bulge()

    def copies(units):
        more = [
            replace(unit, id=f"{unit.id}-{n}", name=f"{unit.name} {n}")
            for n in range(2, times + 1)
            for unit in units
        ]
        return (*units, *more)

    units, trucks = copies(usual.units), copies(usual.supply_units)
    return replace(usual, last_turn=None, units=units, supply_units=trucks)


def save(data, scenario, actions=0, seed=SEED):
    """Makes a data folder that holds this game, enrolled and played so far."""
    secret = random.Random(seed).randbytes(32)
    state, dice = game.start(scenario), SecretDice(secret)
    records = [
        Started(scenario, game.opening(scenario), "", secret),
        Enrolled({card: paper_tag(card) for card in scenario.cards}),
    ]

    def battle():
        return state

    for command in islice(player.commands(battle, random.Random(SEED)), actions):
        events = game.decide(state, command, dice)
        state = game.apply(state, events)
        records.append(Acted(Action(GM, command, events)))
    Series(data / "games").add(records)
    return data


@contextmanager
def unwired(data, show=lambda frame, *first: None):
    """A daemon with no drivers and no threads: `give` it a signal, and it calls `show`."""

    def nothing(*_):
        pass

    hardware = SimpleNamespace(
        show=show, beep=nothing, revive=nothing, set_brightness=nothing, hand_over=nothing
    )
    with closing(Box(data)) as box:
        box.open_last()
        daemon = Daemon(box, lambda _emit: hardware)
        daemon.refresh()
        yield daemon


def give(daemon, signal):
    daemon.emit(signal)
    daemon.step(0)
    assert daemon.outcome.ok, daemon.outcome.message


def gestures(daemon):
    """The player's taps and presses. Each must be given to the daemon before the next is asked."""
    for command in player.commands(lambda: daemon.context(GM).view.battle, random.Random(SEED)):
        if isinstance(command, cmd.Draw):
            yield Tapped(paper_tag(command.card))
            continue
        yield from map(Pressed, cheapest(daemon, command))


class Moment(NamedTuple):
    signal: Tapped | Pressed
    screen: Screen  # that it leads to
    rolled: bool


def script(data, scenario=None):
    """A whole battle."""
    moments = []
    with unwired(save(data, scenario or bulge())) as daemon:
        for signal in gestures(daemon):
            give(daemon, signal)
            moments.append(Moment(signal, daemon.screen, bool(daemon.outcome.rolled)))
    return moments
