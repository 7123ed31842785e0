"""C4's upkeep, place and corrections; C6's word of every general; C7's reasons; C8."""

import pytest

from quartermaster.rules import commands as cmd
from quartermaster.rules import events as ev
from quartermaster.rules import undo
from quartermaster.rules.campaign.state import Letter
from quartermaster.rules.dice import NoDice
from quartermaster.rules.game import apply, decide
from quartermaster.rules.refusal import Refusal
from tests.rules.play import Play
from tests.rules.test_campaign import LATE_PRODUCTION, TRUCE, moves, play
from tests.scenarios import CAMPAIGN, war


def after(game, command, by="gm"):
    return apply(game.state, decide(game.state, command, NoDice(), by))


def test_c4_a_new_upkeep_is_paid_when_this_turn_ends():
    game = play("upkeep guards 9; end-turn")
    assert game["red"].points == 16 - 9 - 2 + 6
    assert game.refusal("upkeep guards -1") == ("C4", "OUT_OF_RANGE")


def test_c4_a_place_is_any_words_or_none():
    game = play("place guards West of Hill 209")
    assert game["guards"].place == "West of Hill 209"
    assert game.refusal("place guards " + "x" * 201) == ("C4", "LONG_TEXT")
    assert play(units=[{"id": "fort", "side": "red", "place": "Siwa"}])["fort"].place == "Siwa"
    assert game("place guards")["guards"].place == ""
    assert play(TRUCE + "place guards Cairo; upkeep guards 1")["guards"].place == "Cairo"


@pytest.mark.parametrize("line", ["upkeep guards 1", "place guards Cairo"])
def test_c4_a_destroyed_unit_has_neither(line):
    assert play("destroy guards").refusal(line) == ("C4", "DESTROYED")


def test_c4_a_unit_is_brought_back_as_it_was():
    assert play("destroy guards; bring-back guards").state == play().state
    assert play().refusal("bring-back guards") == ("C4", "NOT_DESTROYED")


@pytest.mark.parametrize(("lost", "fit"), [("tank", ["foot"]), ("tank foot", ["tank", "foot"])])
def test_c4_its_troops_come_back_only_if_it_had_none_left(lost, fit):
    game = Play(war(), f"next-phase; battle Ford guards lancers; losses Ford {lost}; settle Ford")
    game("bring-back guards" if game["guards"].destroyed else "destroy guards; bring-back guards")
    assert [troop.id for troop in game["guards"].fit] == fit


def test_c4_spending_and_taking_out_need_no_minus():
    game = play("depot red Mill 6")
    assert after(game, cmd.AddPoints("red", 4, spent=True)).sides["red"].points == 6
    assert after(game, cmd.Depot("red", "Mill", 4, out=True)).sides["red"].depots == {"Mill": 2}


@pytest.mark.parametrize(
    ("script", "settings", "turn"),
    [
        ("", {}, 2),
        ("", LATE_PRODUCTION, 1),
        ("next-phase", LATE_PRODUCTION, 2),
        (TRUCE, LATE_PRODUCTION, 3),
    ],
)
def test_c2_a_production_names_the_turn_in_which_it_is_first_paid(script, settings, turn):
    game = play(script + ";production red 1000", **settings)
    assert game.steps[-1].action.events[0].from_turn == turn
    while game["red"].points < 900:
        game("next-phase")
    assert game.state.turn == turn


@pytest.mark.parametrize(
    "twin", ["Dépôt 1 ", " dépôt  1", "Dépôt\u00a01", "De\u0301pôt 1", "Dépôt 1\u200b"]
)
def test_c3_depots_that_look_alike_are_one(twin):
    stocked = after(play("depot red Dépôt 1 3"), cmd.Depot("red", twin, 2))
    assert stocked.sides["red"].depots == {"Dépôt 1": 5}


def test_c3_twin_depots_of_an_old_game_are_each_still_reached():
    game = play()
    game.state = apply(game.state, (ev.Stocked("red", "Mill", 3), ev.Stocked("red", "Mill ", 4)))
    assert game("depot red Mill -2; depot red Mill -4")["red"].depots == {"Mill": 1, "Mill ": 0}


def test_c6_without_a_gm_a_victory_needs_every_generals_word():
    game = play(gm=False, sides=[*CAMPAIGN["sides"], {"id": "green"}])
    moves(game, "red: victory red; blue: agree-end blue red; green: victory green")
    assert not game.state.over
    assert game.view("green").verdicts == {"red": "red", "blue": "red", "green": "green"}
    assert game.view("table").verdicts == {}
    assert game("victory red", by="green").state.winner == "red"


@pytest.mark.parametrize(
    "between",
    ["blue: play-on blue", "red: play-on red", "red: ready red turn; blue: ready blue turn"],
)
def test_c6_a_word_for_an_end_lapses(between):
    assert not moves(play(gm=False), f"red: victory red; {between}; blue: victory red").state.over


def test_c6_generals_may_agree_that_nobody_won_but_not_in_a_truce():
    game = moves(play(gm=False), "red: agree-end red; blue: agree-end blue")
    assert (game.state.over, game.state.winner) == (True, None)
    assert play(TRUCE, gm=False).refusal("agree-end red", by="red") == ("T6", "IN_TRUCE")


def test_c6_a_script_needs_nobodys_word():
    assert play("victory red", gm=False).state.winner == "red"


def test_c7_the_gm_takes_an_entry_from_under_a_generals_order():
    game = moves(play(), "gm: destroy guards; red: request red 8")
    assert game.view("gm").own_undo.command == cmd.Destroy("guards")
    step = undo.choose(game.state, game.steps, "gm", own=True)
    assert undo.without(game.steps, step.number)[0] == play("request red 8").state
    assert play("destroy guards").view("gm").own_undo is None  # plain undo does it


def test_c7_but_not_one_that_the_order_rests_on():
    game = moves(play(), "gm: points red 9; red: depot red Mill 25")
    with pytest.raises(Refusal, match="UNDO_OVERTAKEN"):
        undo.choose(game.state, game.steps, "gm", own=True)


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("blue: request blue 5", "NOTHING_TO_UNDO"),
        ("blue: ready blue phase; red: ready red phase", "UNDO_ACTED_ON"),
        ("red: ready red phase; blue: ready blue phase", "UNDO_ACTED_ON"),
        ("blue: victory blue; red: victory blue", "UNDO_ACTED_ON"),  # it may since have been read
        ("red: request red 5; blue: ready blue turn; red: ready red turn", "UNDO_PAST_TURN"),
    ],
)
def test_c7_a_general_is_told_why_there_is_no_undo(script, reason):
    with pytest.raises(Refusal, match=f"C7.*{reason}"):
        moves(play(gm=False), script).undo(by="red")


def test_c8_letters_are_kept_by_turn_for_their_side_and_the_gm():
    game = moves(play(), "red: orders red Hold the ford; gm: end-turn; gm: tell red It is held")
    letters = Letter(1, "Hold the ford", by_gm=False), Letter(2, "It is held", by_gm=True)
    assert game.view("red").sides["red"].letters == game.view("gm").sides["red"].letters == letters
    assert all(game.view(other) == play("end-turn").view(other) for other in ("blue", "table"))


def test_c8_a_letter_keeps_its_lines_and_nothing_that_commands_a_terminal():
    written = after(play(), cmd.Orders("red", " 1. Dig\r\n\r\n  2. \x1b[2JWait 👩‍🚀\n"), "red")
    assert written.sides["red"].letters[0].text == "1. Dig\n\n  2.  [2JWait 👩‍🚀"


def test_c8_limits():
    game = play("orders red " + "é" * 4000)
    assert game.refusal("orders red " + "é" * 4001) == ("C8", "LONG_TEXT")
    with pytest.raises(Refusal, match="NO_TEXT"):
        after(game, cmd.Tell("red", " \n"))
    assert game("orders red More;" * 49).refusal("orders red More") == ("C8", "MANY_LETTERS")
    game("tell red Enough; orders blue Mine; end-turn; orders red More")
