"""A campaign's battles in its journal: reloads, undo, dice, links, exports and the report."""

import random
from contextlib import suppress

import pytest

from quartermaster.device.analysis.report import report
from quartermaster.device.files import scenarios
from quartermaster.device.game.deck import unnumbered
from quartermaster.device.game.saved_games import SavedGames
from quartermaster.device.store.errors import NotSaved
from quartermaster.rules import commands as cmd
from quartermaster.rules.dice import RollKey
from quartermaster.rules.refusal import Refusal
from quartermaster.rules.undo import RECENT
from tests import moves
from tests.saves.make import play
from tests.scenarios import war

FORD = "end-turn; next-phase; battle Ford guards lancers"


def begin(folder, script=FORD, **settings):
    saved = SavedGames(folder)
    game = saved.open(saved.start(war(**settings)))
    play(game, script)
    return saved, game


def everything(game):
    battles = [game.battle(name) for name in game.open_battles]
    return game.on_box.scenario.name, [g.view(v) for g in (game, *battles) for v in ("gm", "red")]


def test_a_reload_and_an_export_keep_every_battle_and_its_deployment(tmp_path):
    saved, game = begin(tmp_path, f"{FORD}; battle Hill militia hussars")
    play(game.battle("Ford"), "deploy red-supply on; draw tank")
    play(game.battle("Hill"), "destroy hussars; destroy militia; undo")
    game.put_on_box("hill")
    game.on_box.revoke("red")
    elsewhere = SavedGames(tmp_path / "elsewhere")
    for again in (saved.open(), elsewhere.open(elsewhere.import_(saved.export(1)))):
        assert everything(again) == everything(game)
        assert again.battle("Ford").view("gm").battle.units["red-supply"].on_table
        assert again.on_box.token("red") == game.on_box.token("red")


@pytest.mark.parametrize("on_the_table", [True, False])
def test_l4_an_undo_brings_back_no_voided_word(tmp_path, on_the_table):
    saved, game = begin(tmp_path, f"{FORD}; winner Ford red; agree red Ford settle", gm=False)
    if on_the_table:
        play(game.battle("Ford"), "destroy car; undo")
    else:
        game.do(cmd.SetLosses("Ford", ("car",)), by="blue")
        game.undo("blue")
    assert everything(saved.open()) == everything(game)
    play(game, "agree blue Ford settle")
    assert game.open_battles == ["Ford"]
    play(game, "agree red Ford settle")
    assert game.open_battles == []


@pytest.mark.parametrize(
    ("fought", "word", "entered", "undone"),
    [
        ("destroy car", "call-off", "no-losses Ford", "undo"),
        ("destroy car", "call-off", "", "undo"),
        ("victory red; victory blue; victory red", "settle", "", "undo; undo"),
    ],
)
def test_l4_an_undo_voids_a_word_that_was_given_since(tmp_path, fought, word, entered, undone):
    _saved, game = begin(tmp_path, gm=False)
    play(game.battle("Ford"), fought)
    play(game, f"agree red Ford {word}; {entered}")
    play(game.battle("Ford"), undone)
    play(game, f"agree blue Ford {word}")
    assert game.open_battles == ["Ford"]


def test_l4_an_undo_that_leaves_the_result_alone_leaves_the_words_too(tmp_path):
    _saved, game = begin(tmp_path, gm=False)
    play(game.battle("Ford"), "draw tank")
    play(game, "agree red Ford call-off")
    play(game.battle("Ford"), "undo")
    play(game, "agree blue Ford call-off")
    assert game.open_battles == []


def test_each_game_undoes_its_own_however_far_back(tmp_path):
    saved, game = begin(tmp_path)
    ford = game.battle("Ford")
    start = ford.view("gm").battle
    play(ford, "use-dice own; use-dice box;" * 2 * RECENT)
    play(game, "points red 5")
    for _ in range(4 * RECENT):
        ford.undo()
    assert (ford.view("gm").battle, game.view("gm").undo.command) == (
        start,
        cmd.AddPoints("red", 5),
    )
    with pytest.raises(Refusal, match="NOTHING_TO_UNDO"):
        ford.undo()
    assert everything(saved.open()) == everything(game)


def test_an_undone_settlement_leaves_a_battle_that_can_be_played_on(tmp_path):
    _saved, game = begin(tmp_path)
    game.put_on_box("Ford")
    play(game.on_box, "destroy tank; end-game")
    play(game, "settle Ford; end-turn; undo; undo")
    assert game.on_box is game
    play(game.battle("Ford"), "undo; undo; destroy car; end-game")
    play(game, "settle Ford")
    assert [unit.lost for unit in game.view("gm").units.values()] == [set(), set(), {"car"}, set()]


def test_x4_calling_it_off_changes_no_face_but_the_next_battle_has_its_own(tmp_path):
    def faces():
        return game.battle("Ford").dice.roll(RollKey(1, "tank", "shot", 1), 20)

    _saved, game = begin(tmp_path)
    first = faces()
    play(game.battle("Ford"), "destroy tank")
    play(game, "call-off Ford; battle Ford guards lancers")
    assert (faces(), game.battle("Ford").view("gm").latest) == (first, None)
    play(game, "no-losses Ford; settle Ford; battle Ford guards lancers")
    assert faces() != first


def test_a_write_that_fails_changes_neither_game(tmp_path, monkeypatch):
    def full(record):
        raise NotSaved(OSError("full"))

    _saved, game = begin(tmp_path)
    play(game.battle("Ford"), "destroy car")
    before = everything(game)
    monkeypatch.setattr(game.journal, "append", full)
    for line in ("destroy tank", "undo"):
        with pytest.raises(NotSaved):
            play(game.battle("Ford"), line)
    assert everything(game) == before


@pytest.mark.parametrize(
    ("gm", "may"), [(True, {"gm", "table"}), (False, {"gm", "table", "red", "blue"})]
)
def test_who_may_put_a_battle_on_the_box(tmp_path, gm, may):
    _saved, game = begin(tmp_path, gm=gm)
    did = set()
    for by in ("gm", "table", "red", "blue", "stranger"):
        with suppress(Refusal):
            game.put_on_box("Ford", by)
            did.add(by)
    assert did == may


def test_the_campaigns_end_takes_its_battle_off_the_box(tmp_path):
    _saved, game = begin(tmp_path)
    game.put_on_box("Ford")
    play(game, "victory red")
    assert game.on_box is game
    with pytest.raises(Refusal, match="GAME_OVER"):
        game.put_on_box("Ford")


def test_a_battles_file_loads_as_that_battle(tmp_path):
    _saved, game = begin(tmp_path, "end-turn; next-phase; isolate guards; arrive blue Levy 0 5")
    play(game, "battle Ford guards militia lancers blue+1")
    scenario = game.battle("Ford").scenario
    assert scenarios.parse(scenarios.to_toml(scenario).encode(), "battle.toml") == unnumbered(
        scenario
    )


@pytest.mark.parametrize("viewer", ["gm", "blue", "table"])
def test_the_report_lists_the_battles(tmp_path, viewer):
    _saved, game = begin(tmp_path)
    play(game.battle("Ford"), "destroy car; end-game")
    own = report(game.battle("Ford").journal, "gm", "markdown")
    assert "Car" in own and "Guards" not in own
    play(game, "settle Ford; battle Hill guards hussars; call-off Hill; battle Ford guards lancers")
    rows = [" ".join(row.split()) for row in report(game.journal, viewer, "markdown").splitlines()]
    assert [row for row in rows if "Red army, Blue army" in row] == [
        "| 2 | Ford | Red army, Blue army | Red army | Car | No winner |",
        "| 2 | Hill | Red army, Blue army | Red army | – | Called off |",
        "| 2 | Ford | Red army, Blue army | Red army | – | Not settled |",
    ]


def random_step(rng, game):
    side = rng.choice(["red", "blue"])
    by = "gm" if game.scenario.gm else side
    view, luck = game.view(by), rng.random()
    if luck < 0.3 and game.open_battles:
        game.put_on_box(rng.choice(game.open_battles))
        battle = game.on_box
        moves_ = [moves.in_battle(rng, battle.view("gm").battle), cmd.EndGame()]
        battle.undo() if luck < 0.05 else battle.do(rng.choices(moves_, [9, 1])[0])
    elif 0.3 < luck < 0.4:
        game.undo(by)
    elif 0.4 < luck < 0.5:
        game.do(cmd.NextPhase() if by == "gm" else cmd.Ready(side, "phase"), by)
    elif 0.5 < luck < 0.55:
        game.do(cmd.Arrive(side, "Levy"), by)
    else:
        game.do(moves.in_war(rng, view), by)


@pytest.mark.parametrize("seed", range(6))
def test_random_play_replays_shares_no_unit_and_can_always_end_its_turn(tmp_path, seed):
    rng = random.Random(seed)
    saved, game = begin(tmp_path, "", gm=seed % 2 == 0, phases=["combat", "production"])
    for step in range(800):
        with suppress(Refusal):
            random_step(rng, game)
        view = game.view("gm")
        engaged = [unit for battle in view.battles.values() for unit in battle.units]
        assert len(engaged) == len(set(engaged))
        assert all(unit.fit or unit.destroyed for unit in view.units.values())
        assert min(side.points for side in view.sides.values()) >= 0
        if step % 100 == 99:
            assert everything(saved.open()) == everything(game)
    assert view.settled
    for viewer in ("gm", "red", "table"):
        assert report(game.journal, viewer)
    for name in game.open_battles:
        for side in ("gm",) if view.gm else view.sides:
            if name in game.open_battles:
                game.do(cmd.CallOff(name) if view.gm else cmd.Agree(side, name, False), side)
    for side in ("gm",) if view.gm else view.sides:
        if game.view("gm").turn == view.turn:
            game.do(cmd.EndTurn() if view.gm else cmd.Ready(side, "turn"), side)
    assert game.view("gm").turn == view.turn + 1
