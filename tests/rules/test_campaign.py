"""Each campaign rule, by its id, and the rulebook's three examples."""

import pytest

from quartermaster.rules.campaign.rights import consenters
from quartermaster.rules.campaign.state import Truce
from quartermaster.rules.refusal import Refusal
from tests.rules.play import Play
from tests.scenarios import CAMPAIGN, campaign

TRUCE = "request red 5; request blue 6; end-turn;"  # covers turns 2 to 6


def play(script="", **settings):
    return Play(campaign(**settings), script)


def test_example_1_a_request_stands_until_the_other_side_asks():
    game = play("end-turn; end-turn; request red 8;" + "end-turn;" * 4)
    assert (game.state.turn, game.state.truce) == (7, None)
    game("request blue 10; end-turn")
    for turn in range(8, 16):
        assert (game.state.turn, game.state.truce) == (turn, Truce(turns=8, last_turn=15))
        game("next-phase")
    assert (game.state.turn, game.state.truce) == (16, None)
    assert game("next-phase").view("table").phase == "reconnaissance"


def test_example_2_one_request_changes_nothing():
    game = play("request red 10; end-turn;" + "next-phase;" * 4)
    assert (game.state.turn, game.state.truce, game.view("table").phase) == (2, None, "victory")


def test_example_3_the_shorter_length_counts():
    assert play("request red 9; request blue 6; end-turn").state.truce == Truce(6, 7)


def test_c1_phases_may_be_renamed_and_reordered():
    game = play(phases=["weather", "production"])
    assert (game.view("table").phase, game["red"].points) == ("weather", 10)
    assert game("next-phase")["red"].points == 16
    assert game("next-phase; end-turn")["red"].points == 10  # production was not skipped


def test_c2_upkeep_comes_from_points_and_then_the_oldest_depot():
    game = play("depot red old 3; depot red new 12; production red 0; end-turn")
    assert (game["red"].points, game["red"].depots) == (0, {"old": 0, "new": 10})
    game("end-turn; end-turn")
    assert (game["red"].depots, game["red"].shortfall) == ({"old": 0, "new": 0}, 2)
    game("points red 2; destroy guards; end-turn")
    assert (game["red"].points, game["red"].shortfall) == (0, 0)
    assert game.refusal("points red -1") == ("C2", "SHORT_OF_POINTS")


def test_c3_depots_are_filled_and_emptied_in_the_production_phase():
    game = play("depot red Mill 10; depot red mill -4")
    assert (game["red"].points, game["red"].depots) == (10, {"Mill": 6})
    assert game.refusal("depot red Mill 11") == ("C3", "SHORT_OF_POINTS")
    assert game.refusal("depot red Mill -7") == ("C3", "SHORT_IN_DEPOT")
    assert game.refusal("depot red Barn -1") == ("C3", "SHORT_IN_DEPOT")
    assert game("depot red Mill -6; depot red Mill 16")["red"].depots == {"Mill": 16}
    assert game("next-phase").refusal("depot red Mill 1") == ("C3", "NOT_PRODUCTION")


def test_c4_the_gm_records_the_map():
    game = play("morale guards 0; isolate guards; arrive red New levy 3 7; destroy militia")
    assert (game["guards"].morale, game["guards"].isolated) == (0, True)
    assert (game["red+1"].name, game.view("gm").upkeep["red"]) == ("New levy", 7)
    assert game.refusal("morale guards 11") == ("C4", "OUT_OF_RANGE")
    for line in ("morale militia 5", "isolate militia", "relieve militia", "destroy militia"):
        assert game.refusal(line) == ("C4", "DESTROYED")


def test_c5_each_sees_their_own():
    game = play()
    assert (list(game.view("red").sides), list(game.view("red").units)) == (
        ["red"],
        ["guards", "militia"],
    )
    assert game.view("table").sides == game.view("table").units == {}
    assert len(game.view("gm").units) == 3


@pytest.mark.parametrize("line", ["request blue 5", "depot blue x 1", "end-turn", "isolate guards"])
def test_c5_under_a_gm_a_general_gives_only_their_own_orders(line):
    assert play().refusal(line, by="red") == ("C5", "NOT_YOURS")


def test_c5_without_a_gm_a_general_records_their_own_side():
    game = play(gm=False)("isolate guards", by="red")
    for line in ("isolate lancers", "isolate nobody", "agree-end blue", "end-turn"):
        assert game.refusal(line, by="red") == ("C5", "NOT_YOURS")
    assert game.refusal("request red 5", by="table") == ("C5", "NOT_YOURS")


def test_c5_who_must_agree_to_a_new_card():
    assert consenters(campaign(), "red") == [("gm",)]
    assert consenters(campaign(), "gm") == [("red", "blue"), ("gm",)]
    assert consenters(campaign(gm=False), "red") == [("blue",)]


def test_without_a_gm_the_marker_moves_as_far_as_all_are_ready():
    game = play(gm=False)("ready red turn", by="red")
    assert game.view("table").waiting_for == ("blue",)
    game("ready blue phase", by="blue")
    assert (game.view("table").phase, game.view("table").waiting_for) == (
        "reconnaissance",
        ("blue",),
    )
    game("ready blue turn", by="blue")
    assert (game.state.turn, game.view("table").waiting_for) == (2, ("red", "blue"))


def test_without_a_gm_a_word_taken_back_holds_the_marker():
    game = play("ready red turn; ready red not-yet; ready blue turn", gm=False)
    assert (game.state.phase, game.view("table").waiting_for) == (0, ("red",))
    assert game.refusal("ready red truce") == ("T6", "NO_TRUCE")
    assert play().view("table").waiting_for == ()


def test_without_a_gm_a_word_to_end_the_truce_stands_through_its_turns():
    game = play(TRUCE, gm=False)("ready red truce", by="red")
    assert game("ready blue turn", by="blue").state.turn == 3
    assert game("ready blue truce", by="blue").state.turn == 7
    assert game.view("table").waiting_for == ("red", "blue")


def test_c6_the_last_turn_ends_it_and_no_truce_begins():
    game = play(TRUCE, last_turn=1)
    assert (game.state.over, game.state.turn, game.state.truce) == (True, 1, None)
    assert game.refusal("withdraw red") == ("C6", "GAME_OVER")
    game = play(TRUCE + "run-truce", last_turn=3)
    assert (game.state.over, game.state.turn) == (True, 3)
    assert play("victory red").state.winner == "red"


def test_c7_a_general_undoes_their_own_and_leaves_the_rest():
    game = play()("request red 8", by="red")("request blue 6", by="blue")("next-phase")
    game.undo(by="red")
    assert (game["red"].request, game["blue"].request, game.state.phase) == (None, 6, 1)
    with pytest.raises(Refusal, match="C7"):
        game.undo(by="red")


def test_c7_only_a_gm_undoes_the_end_of_a_turn():
    game = play(gm=False)("request red 5; ready red turn", by="red")("ready blue turn", by="blue")
    for general in ("red", "blue"):
        with pytest.raises(Refusal, match="C7"):
            game.undo(by=general)
    game.undo()
    assert game.state.turn == 1


def test_c7_an_undo_never_overdraws():
    game = play("depot red mill 16")("depot red mill -5", by="red")("points red -5")
    with pytest.raises(Refusal, match="UNDO_OVERTAKEN"):
        game.undo(by="red")


def moves(game, script):
    """Plays lines such as "red: request red 8"."""
    for line in script.split(";"):
        by, words = line.split(":")
        game(words, by.strip())
    return game


LATE_PRODUCTION = {"gm": False, "phases": ["orders", "production", "combat"]}
OVERTAKEN = {
    "paid out": "red: production red 100; red: ready red phase; blue: ready blue phase",
    "held the marker": "red: ready red turn; red: ready red not-yet; blue: ready blue phase",
    "moved the marker": "red: ready red turn; blue: ready blue phase",
    "written over": "red: request red 8; gm: request red 12",
    "written again": "red: request red 8; gm: request red 8",
    "nothing, written over": "red: withdraw red; gm: request red 12",
    "took an id": "red: arrive red Levy 0 9; gm: arrive red Horse 0 9",
}


@pytest.mark.parametrize("script", OVERTAKEN.values(), ids=OVERTAKEN)
def test_c7_what_has_shaped_later_events_is_not_undone(script):
    with pytest.raises(Refusal, match=r"C7.*UNDO_OVERTAKEN"):
        moves(play(**LATE_PRODUCTION), script).undo(by="red")


@pytest.mark.parametrize("first", ["points red -4", "withdraw red", "morale guards 2"])
def test_c7_what_has_shaped_nothing_is_undone_as_if_it_had_never_been(first):
    rest = "red: ready red phase; blue: ready blue phase; gm: points red 3; blue: request blue 5"
    game = moves(play(**LATE_PRODUCTION), f"red: {first}; {rest}")
    game.undo(by="red")
    assert game.state == moves(play(**LATE_PRODUCTION), rest).state


def test_t1_the_minimum():
    assert play().refusal("request red 4") == ("T1", "TRUCE_TOO_SHORT")
    assert play("request red 2", truce={"minimum_turns": 2})["red"].request == 2
    assert play().refusal("request red 1000000") == ("T1", "OUT_OF_RANGE")


def test_t2_a_request_is_replaced_or_withdrawn_in_any_phase():
    game = play("withdraw red; request red 9; next-phase; request red 6; end-turn")
    assert game["red"].request == 6
    assert game("request blue 5; withdraw red; end-turn").state.truce is None


def test_t3_all_must_ask_and_the_truce_uses_up_the_requests():
    game = play(TRUCE, sides=[*CAMPAIGN["sides"], {"id": "green"}])
    assert game.state.truce is None
    game("request green 7; end-turn")
    assert game.state.truce == Truce(5, 7)
    assert [side.request for side in game.state.sides.values()] == [None] * 3


@pytest.mark.parametrize("remedy", ["relieve militia", "destroy militia"])
def test_t4_an_isolated_unit_blocks_it_and_only_the_gm_is_told(remedy):
    game = play("isolate militia;" + TRUCE)
    assert (game.state.truce, game["red"].request) == (None, 5)
    assert (game.view("gm").blocked_by, game.view("red").blocked_by) == (("militia",), ())
    assert game(f"{remedy}; end-turn").state.truce == Truce(5, 7)
    assert game.view("gm").blocked_by == ()


def test_t5_a_request_does_not_show_in_another_view():
    asked, silent = play()("request red 8", by="red"), play()
    assert [asked.view(v) for v in ("blue", "table")] == [silent.view(v) for v in ("blue", "table")]
    assert asked.view("red") != silent.view("red")


def test_t6_only_production_happens():
    game = play(TRUCE)
    assert game["red"].points == 16  # turn 1 paid its upkeep
    game("depot red mill 5; next-phase")
    assert (game.state.turn, game["red"].points) == (3, 17)
    for line in (
        "isolate guards",
        "relieve guards",
        "morale guards 3",
        "destroy guards",
        "victory red",
    ):
        assert game.refusal(line) == ("T6", "IN_TRUCE")


def test_t7_every_surviving_unit_has_morale_9():
    game = play("destroy militia;" + TRUCE + "run-truce")
    assert [unit.morale for unit in game.state.units.values()] == [9, 4, 9]
    assert (game["red"].gained_points, game["red"].gained_morale) == (30, 3)
    assert play(TRUCE + "run-truce", truce={"morale": 7})["lancers"].morale == 7


def test_t8_one_truce_can_follow_another():
    game = play(TRUCE + "request red 7; request blue 8; end-turn")
    assert game.state.truce == Truce(5, 6)
    game("run-truce")
    assert (game.state.turn, game.state.truce, game["guards"].morale) == (7, Truce(7, 13), 9)
    assert game["red"].points == 16 + 5 * 6


def test_t8_each_truce_counts_its_own_gains():
    game = play(TRUCE + "request red 7; request blue 8; run-truce; run-truce")
    assert (game["red"].gained_points, game["red"].gained_morale) == (7 * 6, 0)
