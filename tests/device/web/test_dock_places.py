"""Whatever is tapped in the dock, a second tap on that spot does nothing new."""

import random
from contextlib import suppress

import pytest

from quartermaster.device.game.dice import SecretDice
from quartermaster.device.present.battle.sheet import Sheet
from quartermaster.device.present.model import Offer
from quartermaster.rules import commands as cmd
from quartermaster.rules import game, views
from quartermaster.rules.refusal import Refusal
from tests.moves import in_battle
from tests.scenarios import CARD_GAME, battle

THIRDS = range(3)
DICE = SecretDice(bytes(32))


def one_tap(state, viewer):
    """By the row from the bottom and the third of the width, the commands that a tap gives."""
    rows = reversed(Sheet(views.view(state, viewer)).dock)
    return {
        (height, third): [
            item.command
            for item in row[third * len(row) // len(THIRDS)]
            if isinstance(item, Offer) and not (item.confirm or item.final or item.fields)
        ]
        for height, row in enumerate(rows)
        for third in THIRDS
    }


def after(state, command, by="gm"):
    return game.apply(state, game.decide(state, command, DICE, by))


@pytest.mark.parametrize("deck", ["cards", "box", "none"])
@pytest.mark.parametrize("rules", [{}, CARD_GAME])
def test_no_other_step_comes_under_the_finger(deck, rules):
    rng, taps = random.Random(1), 0
    scenario = battle(**rules, deck=deck)
    for _ in range(8):
        state = game.start(scenario)
        for shortage in ("fuel", "ammo"):
            state = after(state, cmd.CorrectShortage(shortage, True))
        for _ in range(100):
            with suppress(Refusal):
                state = after(state, in_battle(rng, state))
            for viewer in ("gm", "red", "blue"):
                for spot, commands in one_tap(state, viewer).items():
                    for command in commands:
                        then = one_tap(after(state, command, viewer), viewer).get(spot, [])
                        taps += 1
                        assert set(then) <= set(commands), (viewer, command)
    assert taps > 500
