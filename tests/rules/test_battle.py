"""Each battle rule, by its id."""

import pytest

from quartermaster.rules.battle import supply
from quartermaster.rules.battle.rolls import good_faces
from tests.rules.play import Play
from tests.scenarios import BATTLE, battle

SHORT = "draw no-ammo; end-turn; draw no-fuel;"  # turn 2, both shortages
DRY = SHORT + "draw tank; dice 6; move;"
ALONGSIDE = DRY + "end-turn; draw truck; reach tank; end-turn;"  # turn 4
DELIVERED = ALONGSIDE + "draw truck; dice 5; test;"


def play(script="", **settings):
    return Play(battle(**settings), script)


def test_d1_a_drawn_card_activates_its_unit():
    game = play("draw tank")
    assert game.state.active == "tank"
    assert "tank" not in game.state.deck


def test_d2_the_deck_is_fixed_at_the_start_of_the_turn():
    game = play()
    assert game.state.deck == ["car", "foot", "gun", "no-ammo", "tank"]
    game("draw no-ammo; dice 4 4; fire foot; destroy car")
    assert game.state.deck == ["foot", "gun", "tank"]
    game("end-turn")
    assert game.state.deck == ["foot", "gun", "no-fuel", "tank", "truck"]
    assert game.state.to_add == {"no-fuel", "truck"}
    assert game.state.to_take_out == {"no-ammo", "car"}


def test_d2_a_shortage_card_stays_in_until_it_is_drawn():
    assert {"no-fuel", "no-ammo"} <= set(play("end-turn; end-turn").state.deck)


@pytest.mark.parametrize(
    ("script", "card", "reason"),
    [
        ("draw tank", "tank", "ALREADY_DRAWN"),
        (SHORT, "no-ammo", "ALREADY_DRAWN"),
        ("", "no-fuel", "NOT_DUE"),
        ("destroy tank", "tank", "DESTROYED"),
        (DRY, "truck", "NOT_CALLED"),
        (DELIVERED + "end-turn; draw truck; end-turn", "truck", "RESTOCKING"),
        ("destroy tank; end-turn; correct tank destroyed no", "tank", "NOT_DEALT"),
        ("", "end-turn", "UNKNOWN_CARD"),
    ],
)
def test_d3_a_card_that_is_not_in_the_deck_is_refused_with_the_reason(script, card, reason):
    assert play(script).refusal(f"draw {card}") == ("D3", reason)


def test_d4_the_next_card_ends_an_activation_and_skips_its_roll():
    game = play(SHORT + "draw tank; draw foot")
    assert (game.state.active, game["tank"].fuel) == ("foot", True)
    assert play("draw tank; draw no-ammo").state.active is None


@pytest.mark.parametrize("verb", ["move", "leave", "test", "drive", "reach tank", "fire"])
def test_d4_these_need_an_active_unit(verb):
    assert play().refusal(verb) == ("D4", "NO_ACTIVE_UNIT")


def test_d5_the_end_turn_card_ends_the_turn():
    game = play("draw tank; draw end-turn", end_turn_card=True)
    assert (game.state.turn, game.state.active) == (2, None)
    assert {"end-turn", "tank"} <= set(game.state.deck)


@pytest.mark.parametrize("verb", ["destroy tank", "fire tank", "defend tank", "reach tank"])
def test_d6_nothing_is_done_by_or_to_a_destroyed_unit(verb):
    assert play(DRY + "end-turn; draw truck; destroy tank").refusal(verb) == ("D6", "DESTROYED")


def test_d6_destroying_the_active_unit_ends_its_activation():
    assert play("draw tank; destroy tank").state.active is None


@pytest.mark.parametrize("script", ["end-turn; end-turn", "end-turn; end-game"])
def test_d7_the_battle_ends_and_the_marker_stays(script):
    game = play(script, last_turn=2)
    assert (game.state.over, game.state.turn) == (True, 2)
    assert game.refusal("draw tank") == ("D7", "GAME_OVER")
    game.undo()
    assert not game.state.over


def test_d8_a_correction_sets_what_the_rules_would_not():
    game = play("correct foot fuel no; correct foot ammo no; correct gun on_table no")
    assert (game["foot"].fuel, game["foot"].ammo, game["gun"].on_table) == (False, False, False)
    game("correct truck supply resupplying foot")
    assert (game["truck"].target, game["truck"].on_table) == ("foot", True)
    game("correct foot fuel yes")
    assert game["truck"].stage == "resupplying"
    game("correct foot ammo yes")
    assert (game["truck"].stage, game["truck"].target) == ("ready", None)


def test_d8_a_unit_that_is_brought_back_has_its_undrawn_card_again():
    assert "tank" in play("destroy tank; correct tank destroyed no").state.deck


def test_d8_a_shortage_can_be_started_and_lifted_without_its_card():
    game = play("shortage fuel on; draw tank; dice 6; move", fuel=None)
    assert not game["tank"].fuel
    game("shortage fuel off; draw car; move")
    assert game.dice.rolled == []
    assert "no-ammo" not in play("shortage ammo on; shortage ammo off; end-turn").state.deck


@pytest.mark.parametrize(
    ("level", "settings", "passes"),
    [
        ("green", {}, range(7, 11)),
        ("regular", {}, range(6, 11)),
        ("veteran", {}, range(5, 11)),
        ("elite", {}, range(4, 11)),
        ("guards", {"experience": {"guards": 3}}, range(3, 11)),
        ("green", {"experience": {"green": 4}, "experience_test": "under"}, range(1, 5)),
    ],
)
def test_x2_the_experience_test(level, settings, passes):
    unit = {"id": "tank", "side": "red", "motorised": True, "experience": level}
    for face in range(1, 11):
        script = DRY + f"leave; end-turn; draw tank; dice {face}; test"
        game = play(script, units=[unit], supply_units=[], **settings)
        assert game["tank"].on_table == (face in passes)


def test_x3_own_dice_tell_only_the_outcome():
    game = play(SHORT + "draw tank; own dry; leave; end-turn; draw tank; own pass; own double")
    assert (game["tank"].on_table, game["tank"].fuel, game["tank"].ammo) == (True, True, False)
    assert game.refusal("own dry") == ("F3", "NO_ROLL_DUE")


def test_x3_the_dice_can_be_switched_in_play():
    game = play(SHORT + "draw tank", dice="own")
    assert (game.state.own_dice, game("use-dice box").state.own_dice) == (True, False)


def test_f1_nothing_changes_until_the_card_is_drawn():
    assert play("end-turn; draw tank; move").dice.rolled == []


def test_f2_the_shortage_lasts_and_hits_its_sides_only():
    game = play(SHORT + "end-turn; draw car; move", fuel={"from_turn": 2, "sides": ["red"]})
    assert game.dice.rolled == []
    assert game("draw tank; dice 1; move").dice.rolled == [1]


@pytest.mark.parametrize(
    ("runs_out_on", "face", "fuel"), [(6, 5, 1), (6, 6, 0), (9, 8, 1), (9, 10, 0)]
)
def test_f3_the_fuel_roll(runs_out_on, face, fuel):
    terms = {"from_turn": 2, "runs_out_on": runs_out_on}
    assert play(SHORT + f"draw tank; dice {face}; move", fuel=terms)["tank"].fuel == fuel


@pytest.mark.parametrize(("roll", "second"), [("activation", []), ("move", [2])])
def test_f3_one_roll_for_the_activation_or_for_each_move(roll, second):
    game = play(SHORT + "draw tank; dice 1 2; move; move", fuel={"from_turn": 2, "roll": roll})
    assert game.dice.rolled == second


def test_f3_units_on_foot_do_not_roll():
    assert play(SHORT + "draw foot; move").dice.rolled == []


def test_f4_a_dry_unit_fires_but_cannot_move_and_may_leave_later():
    game = play(DRY + "dice 1 2; fire; end-turn; draw tank")
    assert game.refusal("move") == ("F4", "NO_FUEL")
    game("leave")
    assert (game["tank"].on_table, game.state.active) == (False, None)
    assert game("draw foot").refusal("leave") == ("F4", "HAS_FUEL")


def test_f5_the_card_of_a_unit_that_left_goes_back_next_turn():
    game = play(DRY + "leave; end-turn")
    assert game.state.to_add == {"tank"}
    assert game("draw tank; dice 1; test; end-turn").state.to_add == set()


def test_f6_off_the_table_it_tests_until_it_passes():
    game = play(
        DRY + "dice 3 3; fire; leave; end-turn; draw tank", fuel={"from_turn": 2, "roll": "move"}
    )
    assert game.refusal("move") == game.refusal("fire") == ("F6", "OFF_TABLE")
    assert game("dice 4; test").state.active is None
    game("end-turn; draw tank; dice 5; test; move")
    assert game.dice.rolled == []
    assert (game["tank"].on_table, game["tank"].fuel, game["tank"].ammo) == (True, True, False)
    assert game.refusal("test") == ("F6", "NO_TEST_DUE")


def test_a1_the_card_comes_in_its_turn_and_hits_its_sides():
    game = play(ammo={"from_turn": 2, "sides": ["blue"]})
    assert "no-ammo" not in game.state.deck
    game("end-turn; draw no-ammo; dice 2 2 2 2 1; fire tank; fire gun")
    assert (game["tank"].ammo, game["gun"].ammo) == (True, False)


@pytest.mark.parametrize(
    ("unit", "faces", "ammo"),
    [("tank", "3 4", 1), ("tank", "10 10", 0), ("gun", "1 2 3", 1), ("gun", "1 2 1", 0)],
)
def test_a2_any_two_equal_dice_are_a_double(unit, faces, ammo):
    assert play(SHORT + f"dice {faces}; fire {unit}")[unit].ammo == ammo


def test_a2_a_double_costs_nothing_before_the_shortage():
    assert play("dice 4 4; fire tank")["tank"].ammo


def test_a3_without_ammunition_only_defensive_fire():
    game = play(SHORT + "dice 4 4; fire tank")
    assert game.refusal("fire tank") == ("A3", "NO_AMMO")
    assert game("dice 1 2; defend tank").dice.rolled == [1, 2]


def test_a4_any_unit_fires_without_its_card():
    game = play(SHORT + "draw car; dice 4 4; defend foot")
    assert (game["foot"].ammo, game.state.active) == (False, "car")
    assert "foot" in game.state.deck


def test_s1_deployment_is_open_until_the_first_card():
    game = play("deploy truck on; deploy van off")
    assert (game["truck"].on_table, game["van"].on_table) == (True, False)
    assert game.refusal("deploy tank off") == ("S1", "SUPPLY_ONLY")
    assert game("draw tank").refusal("deploy truck off") == ("S1", "DEPLOYMENT_OVER")


def test_s2_it_has_the_experience_of_the_first_unit_that_it_supports():
    assert good_faces(battle(), "truck", "test") == range(5, 11)
    game = play(SHORT + "dice 1 1; fire foot; destroy tank; end-turn; draw truck; reach foot")
    assert game("end-turn; draw truck; dice 5; test")["foot"].ammo


@pytest.mark.parametrize("verb", ["fire van", "defend van"])
def test_s3_it_never_fires(verb):
    assert play().refusal(verb) == ("S3", "UNARMED")


def test_s4_it_is_called_only_for_a_supported_unit_on_the_table():
    assert "truck" in play(DRY + "end-turn").state.deck
    assert "truck" not in play(DRY + "leave; end-turn").state.deck
    assert "van" not in play(SHORT + "draw car; dice 9; move; end-turn").state.deck
    assert "truck" in play(DRY + "end-turn; draw tank; leave").state.deck


def test_s5_it_gets_there_or_only_drives():
    game = play(DRY + "end-turn; draw truck")
    assert game.refusal("reach foot") == ("S5", "NOT_IN_NEED")
    assert game.refusal("reach car") == ("S5", "NOT_SUPPORTED")
    assert game.refusal("test") == ("S6", "NO_TEST_DUE")
    game("drive")
    assert (game["truck"].stage, game["truck"].on_table, game.state.active) == ("ready", True, None)
    game("end-turn; draw truck; reach tank")
    assert (game["truck"].stage, game["truck"].target) == ("resupplying", "tank")


def test_s6_it_tests_until_it_passes_and_restores_both():
    game = play(ALONGSIDE + "dice 2 2; fire tank; draw truck; dice 4; test")
    assert (game["truck"].stage, game.state.active) == ("resupplying", None)
    game("end-turn; draw truck; dice 5; test")
    assert (game["tank"].fuel, game["tank"].ammo, game["truck"].stage) == (True, True, "empty")
    assert not game("draw tank; dice 9; move")["tank"].fuel


@pytest.mark.parametrize("script", ["draw tank; leave", "destroy tank", "draw truck; drive"])
def test_s7_it_is_ready_again(script):
    truck = play(ALONGSIDE + script)["truck"]
    assert (truck.stage, truck.target) == ("ready", None)


@pytest.mark.parametrize(("face", "stage"), [(1, "ready"), (9, "resupplying")])
def test_s7_a_move_frees_it_but_a_failed_fuel_roll_is_no_move(face, stage):
    script = SHORT + "dice 1 1; fire tank; end-turn; draw truck; reach tank; draw tank;"
    assert play(script + f"dice {face}; move")["truck"].stage == stage


def test_s7_a_delivery_by_another_frees_it():
    trucks = [*BATTLE["supply_units"], {"id": "mule", "side": "red"}]
    script = DRY + "end-turn; draw mule; reach tank; draw truck; reach tank; end-turn;"
    game = play(script + "draw truck; dice 9; test", supply_units=trucks)
    assert (game["truck"].stage, game["mule"].stage) == ("empty", "ready")


def test_s7_a_unit_may_be_left_without_a_supplier():
    assert supply.suppliers(play().state, "tank") == ["truck"]
    assert supply.suppliers(play("destroy truck").state, "tank") == []


@pytest.mark.parametrize(("restock_turns", "ready_in"), [(0, 6), (1, 7), (3, 9)])
def test_s8_it_leaves_when_drawn_and_restocks(restock_turns, ready_in):
    game = play(DELIVERED + "end-turn; draw truck", supply={"restock_turns": restock_turns})
    assert (game.state.turn, game["truck"].on_table, game.state.active) == (5, False, None)
    game("dice 1 1; fire foot")
    while game["truck"].stage == "restocking":
        assert "truck" not in game.state.deck
        game("end-turn")
    assert (game.state.turn, game["truck"].on_table) == (ready_in, False)
    assert "truck" in game.state.deck


def test_s8_an_empty_one_waits_for_its_card():
    game = play(DELIVERED + "end-turn; end-turn")
    assert game["truck"].stage == "empty"
    assert "truck" in game.state.deck


def test_v1_the_box_draws_every_card_once():
    game = play("draw-next;" * 5, deck="box")
    assert game.state.drawn == {"car", "foot", "gun", "no-ammo", "tank"}
    assert game.refusal("draw-next") == ("D3", "DECK_EMPTY")


def test_v2_the_second_stop_card_ends_the_turn():
    game = play("draw end-turn-2; draw tank", stop_cards=2)
    assert game.state.turn == 1
    assert game("draw end-turn").state.turn == 2


def test_v3_without_a_deck_shortages_come_with_their_turn():
    game = play("draw truck; drive", deck="none")
    assert game.state.shortages == {"ammo"}
    assert game("end-turn").state.shortages == {"ammo", "fuel"}


def test_v4_reinforcements_come_in_their_turn():
    game = play(units=[*BATTLE["units"], {"id": "late", "side": "red", "from_turn": 3}])
    assert game.refusal("draw late") == ("D3", "NOT_DUE")
    assert game.refusal("fire late") == ("V4", "OFF_TABLE")
    game("end-turn; end-turn")
    assert game["late"].on_table
    assert game.state.to_add == {"late"}


def test_v5_an_event_card_goes_for_good_unless_it_recurs():
    events = [{"id": "fog", "text": "Fog."}, {"id": "rain", "text": "Rain.", "once": False}]
    game = play("draw fog; draw rain; end-turn", events=events)
    assert game.state.to_take_out == {"fog"}
    assert "rain" in game.state.deck


@pytest.mark.parametrize("line", ["draw car", "fire gun", "destroy van", "move", "end-game"])
def test_a_side_acts_for_its_own_units_only(line):
    game = play("draw gun")
    assert game.refusal(line, by="red") == game.refusal(line, by="table") == (None, "NOT_YOURS")
    assert game("draw tank; move", by="red").state.active == "tank"


def test_a_campaigns_command_is_refused():
    assert play().refusal("request red 5") == (None, "WRONG_KIND")
