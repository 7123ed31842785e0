"""G1 to G6, F7, S9, S10 and V6, and what they change in D7 to D9, X2 and A4."""

import pytest

from quartermaster.device.game import deck
from quartermaster.rules.battle import ammunition, calls, duties, morale, supply
from tests.rules.play import Play
from tests.scenarios import CARD_GAME, battle, war

DRY_TANK = "draw no-fuel; draw tank/2; dice 4; move; "
AT_THE_DUMP = "draw dump; reach gun; end-turn; draw dump; "


def play(script="", **settings):
    return Play(battle(**CARD_GAME | settings), script)


def owed(game):
    return [roll.kind for roll in duties.owed(game.state)]


def test_the_first_deck():
    assert play().state.deck == [
        *("bonus", "dump", "foot", "foot/2", "hidden-blue", "lorry"),
        *("no-ammo", "no-fuel", "tank", "tank/2", "truck"),
    ]


def test_the_numbered_deck_keeps_a_units_cards_together_and_the_hidden_card_with_its_side():
    assert deck.numbered(battle(**CARD_GAME)).numbered == (
        *("tank", "tank/2", "foot", "foot/2", "lorry", "truck", "car", "car/2", "gun"),
        *("paras", "paras/2", "paras/3", "dump", "hidden-blue", "bonus"),
    )


def test_g1_each_card_is_a_new_activation_once_a_turn():
    game = play("draw no-fuel; draw tank/2; dice 3; move")
    assert (game.state.active, owed(game)) == ("tank", [])
    assert owed(game("draw tank")) == ["fuel"]
    assert game.refusal("draw tank/2") == ("D3", "ALREADY_DRAWN")
    assert game.refusal("draw tank/3") == ("D3", "UNKNOWN_CARD")
    assert game.refusal("draw foot/2", by="blue") == (None, "NOT_YOURS")


def test_g1_off_the_table_a_unit_has_one_card():
    game = play(DRY_TANK + "leave")
    assert game.refusal("draw tank") == ("D3", "OFF_TABLE")
    game("end-turn")
    assert ("tank" in game.state.to_add, "tank/2" in game.state.to_take_out) == (True, True)
    assert game("draw tank; dice 5; test").refusal("draw tank/2") == ("D3", "NOT_DEALT")
    assert "tank/2" in game("end-turn").state.to_add


def test_g1_a_loss_takes_all_its_cards_out():
    assert not {"foot", "foot/2"} & {*play("destroy foot").state.deck}


def test_with_no_deck_a_unit_acts_as_often_as_it_has_cards_and_a_hidden_one_once():
    game = play("draw foot; draw foot; draw car", deck="none")
    assert calls.action_points(game.state, "car") == 4
    assert game.refusal("draw foot") == game.refusal("draw car") == ("D3", "ALREADY_DRAWN")
    assert not {"foot/2", "hidden-blue"} & {*game.state.scenario.cards}


def test_g3_one_card_calls_those_that_were_hidden_as_the_turn_began():
    game = play("reveal car; reveal gun")
    assert game.refusal("draw car") == ("D3", "NOT_DEALT")
    assert game("draw hidden-blue").state.callable == ["car", "gun"]
    assert calls.action_points(game("call car").state, "car") == 4
    assert game.refusal("reveal car") == ("G3", "NOT_HIDDEN")
    game("end-turn")
    assert game.state.to_add >= {"car", "car/2", "gun"} and "hidden-blue" in game.state.to_take_out


def test_g3_leaving_the_table_reveals():
    game = play("draw no-fuel; draw hidden-blue; call car; dice 9; move; leave")
    assert not game["car"].hidden
    assert not game("correct gun on_table no")["gun"].hidden


def test_g3_a_correction_gives_a_side_its_hidden_card_and_the_next_number():
    game = Play(deck.numbered(battle()), "correct foot hidden yes; end-turn; draw hidden-red")
    assert (game.state.callable, game.state.scenario.numbers["hidden-red"]) == (["foot"], 7)


def test_g3_a_unit_can_arrive_hidden():
    late = {"id": "late", "side": "red", "hidden": True}
    units = [CARD_GAME["units"][0], late | {"from_turn": 2}, late | {"id": "x", "arrives_on": 5}]
    game = play("draw x; dice 5; test", units=units, supply_units=[], events=[])
    assert "hidden-red" not in game.state.deck
    assert game("end-turn; draw hidden-red").state.callable == ["late", "x"]


def test_g4_each_called_unit_acts_once_until_the_next_card_and_keeps_its_own():
    game = play("draw bonus; call lorry")
    assert game.refusal("call lorry") == ("G4", "CALLED_ALREADY")
    assert game.refusal("call foot") == ("G4", "NOT_CALLED_UP")
    assert game.refusal("call tank", by="blue") == (None, "NOT_YOURS")
    assert {"lorry", "tank"} <= {*game.state.deck}
    assert game("draw tank").state.callable == []
    assert play("destroy tank; draw lorry; leave; draw bonus").state.callable == []


def test_g4_a_called_unit_that_leaves_has_no_card_left():
    assert "lorry" not in play("draw bonus; call lorry; leave").state.deck


@pytest.mark.parametrize(
    ("faces", "step"), [("6", 0), ("7 7 1", 2), ("7 6 6", 1), ("7 8 9 10", 3), ("10", 1)]
)
def test_g5_all_hits_are_rolled_against_the_morale_as_it_stood(faces, step):
    game = play(f"dice {faces}; hits foot {len(faces.split())}", experience_test="over")
    assert (game["foot"].step, game.state.profile("foot").morale) == (step, 6)


def test_g5_each_step_takes_one_from_the_morale():
    assert play("own hits foot 2; dice 4 5; hits foot 2")["foot"].step == 3


def test_g5_a_1_always_passes_and_a_10_always_fails():
    assert play("correct foot morale 0; dice 1; hits foot 1")["foot"].step == 0
    assert play("correct foot morale 10; dice 10; hits foot 1")["foot"].step == 1


def test_g5_holds_only_where_it_can():
    assert play().refusal("hits lorry 1") == ("G5", "NO_MORALE")
    assert play(morale=None).refusal("hits foot 1") == ("G5", "NO_MORALE")
    assert play().refusal("hits truck 1") == ("G5", "FIGHTING_ONLY")
    assert play(DRY_TANK + "leave").refusal("hits tank 1") == ("G5", "OFF_TABLE")
    assert play().refusal("hits foot 21") == play().refusal("hits foot 0") == ("G5", "OUT_OF_RANGE")
    assert play("own hits foot 20", morale={"steps": ["shaken"]})["foot"].step == 1


@pytest.mark.parametrize(("face", "step"), [(4, 1), (5, 2)])
def test_g6_a_rally_comes_once_in_an_activation(face, step):
    game = play(f"own hits foot 2; draw foot; dice {face}; rally")
    assert (game["foot"].step, game.state.active) == (step, "foot")
    assert game.refusal("rally") == ("G6", "NO_SUCH_ROLL")
    assert game("draw foot/2; own rally pass")["foot"].step == step - 1


def test_g6_a_steady_unit_does_not_rally_and_a_step_forbids_nothing():
    assert play("draw foot").refusal("rally") == ("G6", "NO_SUCH_ROLL")
    game = play("own hits tank 3; draw no-fuel; draw tank")
    assert owed(game) == ["rally", "fuel"]
    assert owed(game("dice 1 1 2; move; fire")) == ["rally"]


def test_v6_it_tests_once_a_turn_from_its_own_and_then_has_a_whole_activation():
    game = play()
    assert game.refusal("draw paras") == ("D3", "NOT_DUE")
    assert game("end-turn; draw paras").refusal("move") == ("V6", "OFF_TABLE")
    assert (game("dice 4; test").state.active, game["paras"].on_table) == (None, False)
    assert game.refusal("draw paras/2") == ("D3", "OFF_TABLE")
    game("end-turn; draw paras; dice 3; test")
    assert (game.state.active, game["paras"].on_table, game.state.came_on) == ("paras", True, False)
    assert game("end-turn").state.to_add == {"paras/2", "paras/3"}


@pytest.mark.parametrize("fuel", [True, False])
def test_v6_a_pass_gives_no_fuel_and_f3_holds(fuel):
    unit = {"id": "x", "side": "red", "motorised": True, "arrives_on": 2, "fuel": fuel}
    settings = {"units": [unit], "supply_units": [], "events": [], "experience_test": "over"}
    game = play("draw no-fuel; draw x; dice 2; test", **settings)
    assert (game["x"].fuel, owed(game)) == (fuel, ["fuel"] if fuel else [])


def test_f7_units_start_dry_or_empty_with_no_shortage_and_have_their_own_score():
    game = play(fuel=None, ammo=None)
    assert (game["lorry"].fuel, game["gun"].ammo) == (False, False)
    assert {"truck", "dump"} <= {*game.state.deck}
    assert not play(DRY_TANK)["tank"].fuel


def test_s9_loads_are_delivered_one_by_one_and_restocking_refills():
    deliver = "draw truck; reach {}; end-turn; draw truck; own pass; end-turn; "
    game = play(DRY_TANK + deliver.format("lorry"))
    assert (game["truck"].stage, game["truck"].loads, game["truck"].on_table) == ("ready", 1, True)
    assert (game(deliver.format("tank"))["truck"].stage, game["truck"].loads) == ("empty", 0)
    game("draw truck; end-turn; end-turn")
    assert (game["truck"].stage, game["truck"].loads) == ("ready", 2)


def test_s9_a_dump_never_drives_and_is_spent_in_the_end():
    game = play()
    assert game["dump"].on_table
    assert game.refusal("deploy dump off") == game("draw dump").refusal("drive") == ("S9", "FIXED")
    game = play("correct dump loads 1; " + AT_THE_DUMP + "own pass; correct gun ammo no; end-turn")
    assert (game["dump"].stage, game["dump"].on_table) == ("spent", True)
    assert game.refusal("draw dump") == ("D3", "SPENT")
    assert game("correct dump loads 5; end-turn; draw dump")["dump"].loads == 5


def test_s9_an_air_drop_is_on_the_table_from_its_turn():
    game = play(supply_units=[{"id": "drop", "side": "blue", "fixed": True, "from_turn": 2}])
    assert not game["drop"].on_table and "drop" not in game.state.deck
    assert game("end-turn")["drop"].on_table and "drop" in game.state.deck


def test_s10_a_captured_dump_serves_its_captor_with_what_it_has():
    game = play(AT_THE_DUMP)
    deck_before = game.state.deck
    dump = game("capture dump red", by="red")["dump"]
    assert (dump.stage, dump.loads, dump.destroyed, game.state.active) == ("ready", 2, False, None)
    assert game.state.deck == deck_before
    assert game("end-turn; draw dump").refusal("reach gun") == ("S5", "NOT_SUPPORTED")
    assert game("reach lorry; end-turn; draw dump; dice 5; test")["lorry"].fuel


@pytest.mark.parametrize(
    ("line", "reason"),
    [("truck blue", "OFF_TABLE"), ("dump blue", "OWN_ALREADY"), ("gun red", "SUPPLY_ONLY")],
)
def test_s10_refusals(line, reason):
    assert play().refusal(f"capture {line}") == ("S10", reason)


@pytest.mark.parametrize(
    ("settings", "passes"),
    [
        ({}, range(1, 6)),
        ({"experience_test": "over"}, range(6, 11)),
        ({"experience_test": "under", "experience": {"regular": 10}}, range(1, 10)),
        ({"experience_test": "over", "experience": {"regular": 1}}, range(1, 11)),
    ],
)
def test_x2(settings, passes):
    script = "draw lorry; leave; end-turn; draw lorry; dice {}; test"
    back = [face for face in range(1, 11) if play(script.format(face), **settings)["lorry"].fuel]
    assert back == [*passes]


def test_d7_after_the_last_turn_the_winner_losses_and_corrections_are_taken():
    game = play("end-turn", last_turn=1)
    assert not game.state.judged
    assert game.refusal("end-game") == game.refusal("hits foot 1") == ("D7", "GAME_OVER")
    game("destroy foot; correct tank fuel no")("victory red", by="blue")
    assert (game.state.winner, game.state.turn, game["foot"].destroyed) == ("red", 1, True)
    assert (game("victory none").state.winner, game.state.judged) == (None, True)
    assert (game("victory red; last-turn 2").state.over, game.state.winner) == (False, None)


def test_d9_the_last_turn_is_not_moved_once_the_players_have_ended_the_game():
    assert play("end-game").refusal("last-turn 5") == ("D7", "ENDED_BY_PLAYERS")


def test_d8_d9_before_the_first_draw_a_unit_joins_that_deck():
    game = play("destroy foot; destroy car; destroy gun; end-turn; join red Levy")
    game("correct foot destroyed no; correct gun destroyed no")
    assert (game.state.to_add, game.state.to_take_out) == ({"red+1", "paras"}, {"dump"})
    assert game("draw foot/2; draw hidden-blue").state.callable == ["gun"]
    assert "red+2" not in game("join red Late").state.deck


def test_a4_a_double_is_put_to_the_side_that_rolled_it():
    game = play("draw no-ammo; draw tank; dice 3 3")("react", by="blue")
    assert ammunition.shooters(game.state) == ["car"]
    assert game.refusal("name-shot", by="red") == (None, "NOT_YOURS")


def test_l2_a_campaigns_troops_bring_their_cards_and_morale_tests():
    troops = [{"id": "tank", "cards": 2, "runs_out_on": 3}, {"id": "foot"}]
    units = [{"id": "a", "side": "red", "ap": 3, "troops": troops}, {"id": "b", "side": "blue"}]
    game = Play(war(units=units, battles={"morale": {}}), "next-phase; battle Ford a b")
    fought = game.state.battles["Ford"].battle
    tank = fought.scenario.fighters["tank"]
    assert fought.deck == ["b", "foot", "tank", "tank/2"]
    assert (tank.ap, tank.runs_out_on, len(fought.scenario.morale.steps)) == (3, 3, 3)


def test_g5_morale_falls_to_0_and_no_lower_and_no_failure_is_no_step():
    game = play("correct foot morale 1; own hits foot 2; own hits tank 0")
    assert (morale.as_it_stands(game.state, "foot"), game["tank"].step) == (0, 0)


def test_g2_a_unit_that_comes_back_has_1_ap_and_a_hidden_one_4_only_by_the_hidden_card():
    game = play(DRY_TANK + "leave; end-turn; draw tank; dice 1; test")
    assert calls.action_points(game.state, "tank") == 1
    game("draw bonus; call tank")
    assert calls.action_points(game.state, "tank") is None


def test_s9_a_spent_supply_unit_serves_nobody():
    game = play("correct dump supply spent")
    assert supply.waiting_for(game.state, "dump") == []
    assert supply.suppliers(game.state, "gun", "ammo") == []
