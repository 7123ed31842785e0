from collections import Counter

import pytest

from quartermaster.device.game.dice import SecretDice, faces_of
from quartermaster.device.game.saved_games import SavedGames
from quartermaster.rules import commands as cmd
from quartermaster.rules.dice import RollKey
from tests.scenarios import battle


def shot(game, defensive=False):
    return faces_of(game.do(cmd.Fire("gun", defensive)).events)


def test_x1_every_face_comes_about_as_often():
    dice = SecretDice(b"fixed")
    faces = Counter(f for n in range(10_000) for f in dice.roll(RollKey(n, "tank", "shot", 1), 2))
    assert sorted(faces) == list(range(1, 11))
    assert sum((count - 2000) ** 2 / 2000 for count in faces.values()) < 21.7  # chi-square, 1%


def test_each_game_has_its_own_dice(tmp_path):
    saved = SavedGames(tmp_path)
    games = [saved.open(saved.start(battle())) for _ in range(2)]
    first, second = ([shot(game) for _ in range(10)] for game in games)
    assert first != second
    assert len({tuple(faces) for faces in first}) > 1


def test_x4_undo_gives_no_second_chance_even_after_a_restart(tmp_path):
    saved = SavedGames(tmp_path)
    game = saved.open(saved.start(battle()))
    first = shot(game)
    game.undo()
    game.do(cmd.Fire("tank"))
    game.do(cmd.Fire("gun", told=True))
    assert shot(saved.open(), defensive=True) == first


def test_x4_holds_for_a_roll_that_a_script_set(tmp_path):
    saved = SavedGames(tmp_path)
    game = saved.open(saved.start(battle()))
    game.dice.forced = (1, 2, 3, 4)
    assert shot(game) == [1, 2, 3]
    game.undo()
    assert shot(game) == [4, 2, 3]
    game.undo()
    assert shot(saved.open()) == [4, 2, 3]


def faces(game, command):
    return faces_of(game.do(command).events)


@pytest.mark.parametrize("first", [cmd.React(), cmd.Fire("foot")])
@pytest.mark.parametrize("again", [cmd.React(), cmd.Fire("foot"), cmd.React(3)])
def test_x4_a_shot_is_the_same_named_or_not(tmp_path, first, again):
    saved = SavedGames(tmp_path)
    game = saved.open(saved.start(battle()))
    game.do(cmd.Draw("tank"))
    for _ in range(4):
        seen = faces(game, first)
        game.undo()
        game = saved.open()
        game.do(cmd.Fire())
        assert faces(game, again)[:2] == seen
        game.journal.close()


def test_x4_a_double_that_was_named_stays_that_units(tmp_path):
    saved = SavedGames(tmp_path)
    game = saved.open(saved.start(battle()))
    game.dice.forced = (5, 5)
    for command in (cmd.React(), cmd.NameShot("foot")):
        game.do(command)
    game.undo()
    game.undo()
    game.do(cmd.Draw("foot"))
    assert faces(game, cmd.Fire()) == [5, 5]


def test_x4_an_undone_shot_comes_back_once_and_changes_no_other(tmp_path):
    saved = SavedGames(tmp_path)
    game = saved.open(saved.start(battle()))
    own = game.dice.roll(RollKey(1, "gun", "shot", 1), 3)
    game.do(cmd.Fire("foot"))
    game.undo()
    assert tuple(shot(game)) == own
    game.dice.forced = (5,) * 20
    game.do(cmd.React(20))
    game.undo()
    assert faces(game, cmd.Fire("car")) == [5, 5]
    assert faces(game, cmd.React(20)) != [5] * 20


def test_v1_undo_does_not_reshuffle(tmp_path):
    saved = SavedGames(tmp_path)
    game = saved.open(saved.start(battle(deck="box")))
    for _ in range(4):
        first = game.do(cmd.DrawNext())
        game.undo()
        assert game.do(cmd.DrawNext()) == first
