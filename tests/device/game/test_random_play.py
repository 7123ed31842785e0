"""What holds for any play at all."""

import random

import pytest

from quartermaster.device.game.chronicle import chronicle
from quartermaster.device.game.saved_games import SavedGames
from quartermaster.rules import commands as cmd
from quartermaster.rules.battle import supply
from quartermaster.rules.refusal import Refusal
from quartermaster.rules.undo import RECENT
from tests import moves
from tests.scenarios import BATTLE, CARD_GAME, battle, campaign

TRUCKS = [*BATTLE["supply_units"], {"id": "mule", "side": "red", "from_turn": 2}]
VARIANTS = [
    {},
    {"supply_units": TRUCKS, "fuel": {"from_turn": 1, "roll": "move"}},
    {"stop_cards": 2, "events": [{"id": "fog", "text": "Fog."}], "supply": {"restock_turns": 0}},
    {"deck": "none", "dice": "own"},
    {"supply": {"card": "always"}},
    CARD_GAME,
    CARD_GAME | {"deck": "none"},
]


def new_game(folder, scenario):
    saved = SavedGames(folder)
    return saved, saved.open(saved.start(scenario))


def random_battle(folder, seed, length=460):
    """Gives the game and the states that still stand, checking each step on the way."""
    rng = random.Random(seed)
    saved, game = new_game(folder, battle(**VARIANTS[seed % len(VARIANTS)]))
    states = [game.view("gm").battle]
    for _ in range(length):
        try:
            if rng.random() < 0.12:
                game.undo()
                states.pop()
            else:
                game.dice.forced = (rng.randint(1, 10), rng.randint(1, 4), rng.randint(1, 4))
                game.do(moves.in_battle(rng, states[-1]))
                states.append(game.view("gm").battle)
        except Refusal:
            pass
        assert game.view("gm").battle == states[-1]
    return saved, game, states


@pytest.mark.parametrize("seed", range(12))
def test_replay_equals_live_state_and_undo_restores_it_exactly(tmp_path, seed):
    saved, game, states = random_battle(tmp_path, seed)
    assert saved.open().view("gm") == game.view("gm")
    assert list(chronicle(game.journal, "gm"))[-1].view.battle == states[-1]
    assert len(states) > 2 * RECENT
    for state in reversed(states[:-1]):
        game.undo()
        assert game.view("gm").battle == state
    with pytest.raises(Refusal):
        game.undo()


@pytest.mark.parametrize("seed", range(12))
def test_a_supply_unit_has_a_target_only_while_that_unit_is_in_need(tmp_path, seed):
    for state in random_battle(tmp_path, seed)[2]:
        for unit in state.suppliers.values():
            assert bool(unit.loads) == (unit.stage in ("ready", "resupplying"))
            assert (unit.target is not None) == (unit.stage == "resupplying")
            assert unit.target is None or state.units[unit.target].in_need
        assert state.active is None or not state.units[state.active].destroyed


@pytest.mark.parametrize("seed", range(12))
def test_no_unit_or_card_is_ever_stuck(tmp_path, seed):
    """From anywhere, with good dice, every unit that can be helped is back in the fight."""
    _shelf, game, _states = random_battle(tmp_path, seed, length=120)
    game.do(cmd.CorrectShortage("fuel", False))
    for _turn in range(30):
        game.do(cmd.EndTurn())
        for card in game.view("gm").battle.deck:
            if card.startswith(("end-turn", "no-")) or card not in game.view("gm").deck:
                continue
            game.do(cmd.Draw(card))
            for unit in game.view("gm").battle.callable:
                if game.view("gm").battle.units[unit].hidden:
                    game.do(cmd.Reveal(unit))
            offered = moves.offered(game.view("gm").battle)
            for wish in (cmd.TakeTest, cmd.Reach, cmd.Leave):
                if command := next((c for c in offered if isinstance(c, wish)), None):
                    game.do(cmd.TakeTest(told=True) if wish is cmd.TakeTest else command)
                    break
    end = game.view("gm").battle
    for id_, unit in end.units.items():
        if unit.destroyed:
            continue
        if id_ in end.suppliers:
            assert unit.stage in ("ready", "spent")
        else:
            assert (unit.on_table, unit.fuel) == (True, True)
            assert unit.ammo or not supply.suppliers(end, id_)


@pytest.mark.parametrize("seed", range(8))
def test_a_campaign_replays_whoever_undoes_what(tmp_path, seed):
    rng = random.Random(seed)
    saved, game = new_game(tmp_path, campaign(gm=seed % 2 == 0))
    for step in range(400):
        side = rng.choice(["red", "blue"])
        by = rng.choice([side, side, "gm"])
        before = game.view("gm")
        try:
            if rng.random() < (0.6 if step > 300 else 0.15):
                game.undo(by)
            elif rng.random() < 0.1:
                game.do(rng.choice([cmd.NextPhase(), cmd.EndTurn(), cmd.Ready(side, "turn")]), by)
            else:
                game.do(moves.of_general(rng, side, list(before.units)), by)
        except Refusal:
            assert game.view("gm") == before
        for has in game.view("gm").sides.values():
            assert min([has.points, *has.depots.values()]) >= 0
        if step % 40 == 39:
            again = saved.open()
            assert [again.view(v) for v in ("gm", "red")] == [game.view(v) for v in ("gm", "red")]


def test_a_long_turn_can_be_undone_to_its_start(tmp_path):
    entries = 3 * RECENT
    saved, game = new_game(tmp_path, campaign())
    red, blue = (game.view("gm").sides[side].points for side in ("red", "blue"))
    game.do(cmd.Request("red", 7), "red")
    for _ in range(entries):
        game.do(cmd.AddPoints("blue", 1))
    assert game.undo("red").command == cmd.Request("red", 7)
    telling = chronicle(game.journal, "gm")
    assert next(entry for entry in telling if entry.kind == "undo").view.sides["red"].points == red

    game.do(cmd.EndTurn())
    game = saved.open()
    for left in range(entries, -1, -1):
        game.undo()
        sides = game.view("gm").sides
        assert (sides["blue"].points, sides["red"].request) == (blue + left, None)
