"""Each battle rule, by its id."""

import pytest
from msgspec.structs import replace

from quartermaster.rules.battle import ammunition, supply
from quartermaster.rules.events import Resupplied, Rolled
from tests.rules.play import Play
from tests.scenarios import BATTLE, battle

SHORT = "draw no-ammo; end-turn; draw no-fuel;"  # turn 2, both shortages
DRY = SHORT + "draw tank; dice 6; move;"
ALONGSIDE = DRY + "end-turn; draw truck; reach tank; end-turn;"  # turn 4
DELIVERED = ALONGSIDE + "draw truck; dice 5; test;"


def play(script="", **settings):
    return Play(battle(**settings), script)


def truck(id_="truck", **settings):
    return {"id": id_, "side": "red", **settings}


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
        ("destroy tank; end-turn; draw foot; correct tank destroyed no", "tank", "NOT_DEALT"),
        ("", "end-turn", "UNKNOWN_CARD"),
    ],
)
def test_d3_a_card_that_is_not_in_the_deck_is_refused_with_the_reason(script, card, reason):
    assert play(script).refusal(f"draw {card}") == ("D3", reason)


def test_d4_the_next_card_ends_an_activation_and_skips_its_roll():
    game = play(SHORT + "draw tank; draw foot")
    assert (game.state.active, game["tank"].fuel) == ("foot", True)
    assert play("draw tank; draw no-ammo").state.active is None
    assert play("draw tank; end-turn").state.active is None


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


def test_d7_a_victory_ends_the_activation_and_any_question():
    state = play(SHORT + "draw tank; dice 2 2; react; victory blue").state
    assert (state.winner, state.active, state.unnamed) == ("blue", None, None)


def test_d8_a_correction_can_destroy_and_brings_back_only_when_asked():
    game = play(ALONGSIDE + "draw tank; correct tank destroyed yes; correct tank ammo no")
    assert (game["tank"].destroyed, game["truck"].stage, game.state.active) == (True, "ready", None)


def test_d8_a_supply_unit_can_be_put_at_any_stage():
    game = play("correct van supply restocking", deck="none")
    assert (game["van"].on_table, game["van"].restocks_until) == (False, 3)
    assert "van" not in game.state.deck
    assert game("correct van supply empty")["van"].stage == "empty"
    assert game("correct van supply ready")["van"].stage == "ready"


def test_d8_a_unit_that_is_put_off_the_table_frees_its_supply_unit():
    assert play(ALONGSIDE + "correct tank on_table no")["truck"].stage == "ready"


def test_d8_a_unit_that_another_served_meanwhile_does_not_call_back_the_first():
    game = play(DRY + "end-turn; draw mule; reach tank", supply_units=[truck(), truck("mule")])
    game("draw truck; reach tank; end-turn; destroy truck; draw mule; own pass; own double tank")
    assert game("correct truck destroyed no")["truck"].stage == "ready"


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


def test_d8_morale_experience_and_motorised_can_be_corrected():
    game = play(SHORT + "correct foot motorised yes; correct foot experience ELITE")
    assert game.state.profile("foot") == ("elite", 7)
    game("correct foot morale 0; draw foot; dice 6; move; leave; end-turn; draw foot; dice 4; test")
    assert (game["foot"].on_table, game.state.profile("foot")) == (True, ("elite", 0))
    assert game("correct tank motorised no; draw tank; move").dice.rolled == []


def test_d8_a_supply_unit_can_be_given_values_of_its_own():
    game = play(ALONGSIDE + "correct truck experience green; correct truck morale 10")
    assert game.state.profile("truck") == ("green", 10)
    assert game.state.profile("tank") == ("veteran", None)


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("correct foot morale 11", ("D8", "OUT_OF_RANGE")),
        ("correct foot morale -1", ("D8", "OUT_OF_RANGE")),
        ("correct foot experience heroic", ("X2", "UNKNOWN_LEVEL")),
        ("correct truck motorised yes", ("D8", "FIGHTING_ONLY")),
        ("correct truck fuel no", ("D8", "FIGHTING_ONLY")),
        ("correct foot supply empty", ("D8", "SUPPLY_ONLY")),
        ("correct truck supply resupplying foot", ("S5", "NOT_IN_NEED")),
        ("correct van supply resupplying gun", ("D6", "DESTROYED")),
        ("correct nobody fuel no", (None, "UNKNOWN_UNIT")),
    ],
)
def test_d8_a_correction_that_makes_no_sense(line, refusal):
    assert play("destroy van; correct gun ammo no").refusal(line) == refusal


@pytest.mark.parametrize("lost", ["tank", "truck", "tank truck", "truck tank", "foot tank"])
@pytest.mark.parametrize("active", ["", "draw tank", "draw truck", "draw car; dice 1; move"])
def test_d8_brought_back_in_the_turn_of_its_loss_a_unit_is_as_it_was(lost, active):
    game = play(ALONGSIDE + active)
    before = game.state
    for line in ("destroy {}", "correct {} destroyed no"):
        game(";".join(map(line.format, lost.split())))
    assert game.state == before


@pytest.mark.parametrize(
    ("lost", "meanwhile"),
    [
        ("tank", "end-turn"),
        ("tank", "draw truck; drive"),
        ("tank", "correct truck supply empty"),
        ("tank", "destroy truck"),
        ("truck", "draw tank; dice 1; move"),
        ("truck", "correct tank ammo yes"),
    ],
)
def test_d8_but_not_alongside_if_the_other_has_gone_on(lost, meanwhile):
    game = play(ALONGSIDE + "correct tank ammo no; correct tank fuel yes")
    game(f"destroy {lost}; {meanwhile}; correct {lost} destroyed no")
    assert game["truck"].target is None


@pytest.mark.parametrize(("meanwhile", "active"), [("draw foot", "foot"), ("end-turn", None)])
def test_d8_nor_active_if_play_has_gone_on(meanwhile, active):
    game = play(f"draw tank; destroy tank; {meanwhile}; correct tank destroyed no")
    assert game.state.active == active


def test_d8_a_shortage_lifted_in_the_turn_of_its_card_puts_the_card_back():
    game = play("draw no-ammo; draw tank; shortage ammo off")
    assert ("no-ammo" in game.state.deck, game.state.active) == (True, "tank")
    assert game("end-turn; draw no-ammo").state.shortages == {"ammo"}
    assert "no-ammo" not in game("shortage ammo on").state.deck
    assert "no-ammo" not in game("end-turn; shortage ammo off; end-turn").state.deck


def test_d9_a_unit_joins_the_next_turns_deck():
    game = play(SHORT + "join red Home Guard; join red Levy; join blue Levy")
    spec = game.state.scenario.fighters["red+1"]
    assert (spec.name, spec.side) == ("Home Guard", "red")
    assert (spec.experience, spec.motorised, game["red+1"].on_table) == ("regular", False, True)
    assert game.refusal("draw red+1") == ("D3", "NOT_DEALT")
    game("dice 3 3; fire red+2; end-turn")
    assert game.state.to_add == {"red+1", "red+2", "blue+1", "truck"}


def test_d9_a_supply_unit_joins_and_serves_its_whole_side():
    game = play(SHORT + "draw car; dice 9; move; join-supply blue Mule; end-turn")
    assert game.state.scenario.trucks["blue+1"].name == "Mule"
    assert (game["blue+1"].stage, game["blue+1"].on_table) == ("ready", False)
    assert game("draw blue+1; reach car; end-turn; draw blue+1; dice 7; test")["car"].fuel


def test_d9_a_new_unit_fits_any_scenario():
    units = [{"id": "RED+1", "side": "red", "experience": "raw"}]
    scenario = battle(units=units, supply_units=[], experience={"raw": 3})
    game = Play(replace(scenario, experience={"raw": 3}))  # a saved game may have no other level
    assert game("join red Levy").state.profile("red+2").experience == "raw"
    assert game.refusal("join-supply blue Mule") == ("S2", "NOBODY_TO_SUPPORT")


def test_d9_the_battle_can_be_full():
    game = play(units=[{"id": f"u{n}", "side": "red"} for n in range(999)], supply_units=[])
    assert game("join red Last").refusal("join blue Late") == ("D9", "BATTLE_FULL")


def test_d9_a_name_can_be_changed():
    game = play("rename tank Old Bess; rename van Mule; rename red Reds; rename foot " + "x" * 200)
    scenario = game.state.scenario
    assert [scenario.all_units[u].name for u in ("tank", "van", "car")] == [
        "Old Bess",
        "Mule",
        "Car",
    ]
    assert [side.name for side in scenario.sides] == ["Reds", "Blue army"]


@pytest.mark.parametrize(
    ("line", "refusal"),
    [
        ("join green Levy", (None, "UNKNOWN_SIDE")),
        ("join red \x1b", ("D9", "BAD_NAME")),
        ("rename tank " + "x" * 201, ("D9", "BAD_NAME")),
        ("rename no-ammo Dry", (None, "UNKNOWN_UNIT")),
        ("last-turn 1", ("D9", "OUT_OF_RANGE")),
        ("last-turn 10000", ("D9", "OUT_OF_RANGE")),
    ],
)
def test_d9_a_change_that_makes_no_sense(line, refusal):
    assert play("end-turn").refusal(line) == refusal


def test_d9_the_last_turn_can_be_moved_or_removed():
    assert play("last-turn 1; end-turn").state.over
    assert play("last-turn none; end-turn", last_turn=1).state.turn == 2


@pytest.mark.parametrize("last", ["3", "none"])
def test_d9_also_when_that_turn_has_just_ended_the_battle(last):
    game = play(DRY + "end-turn; join red Levy; rename red+1 Late; last-turn 2", last_turn=2)
    over = game.state
    assert (over.over, over.turn) == (True, 2)
    game(f"last-turn {last}")
    assert (game.state.over, game.state.turn, game.state.to_add) == (False, 3, {"red+1", "truck"})
    game.undo()
    assert game.state == over
    assert game(f"last-turn {last}; last-turn 9").state.turn == 3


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


def test_x3_a_told_outcome_is_recorded_as_the_units_roll():
    game = play(ALONGSIDE + "use-dice own; draw truck; own pass")
    assert game.state.own_dice
    assert game.steps[-1].action.events[:2] == (
        Rolled(4, "truck", "test", 1, faces=(), good=True),
        Resupplied("tank", by="truck", restored=("fuel",)),
    )


def test_x4_a_roll_is_known_by_its_turn_unit_purpose_and_count():
    game = play(SHORT + "draw tank; dice 9; move; dice 1 2 1 2 1 2 3 3 1 2; fire; fire foot; fire")
    game("react; own double tank; name-shot foot; defend foot; leave; end-turn")
    game("draw tank; dice 1; test; dice 1 2; fire car; draw-next")
    assert game.dice.keys == [
        (2, "tank", "fuel", 1, 0),
        (2, "tank", "shot", 1, 0),
        (2, "foot", "shot", 1, 1),  # the last figure counts the turn's shots out of turn
        (2, "tank", "shot", 2, 0),
        (2, "", "shot", 2, 2),
        (2, "foot", "shot", 3, 3),
        (3, "tank", "test", 1, 0),
        (3, "car", "shot", 1, 1),
        (3, "", "draw", 2, 0),
    ]


def test_x4_naming_a_double_late_takes_no_shot_off_the_count():
    game = play(SHORT + "dice 3 3 1 2 1 2; react; fire car; name-shot foot; react")
    assert [key.reaction for key in game.dice.keys] == [1, 2, 3]
    assert game.state.last_roll.key == game.dice.keys[-1]


def test_x4_a_named_double_counts_as_its_units_shot_and_own_dice_do_not():
    game = play("dice 1 2 3 3 1 2; fire car; react; name-shot foot; own double foot; fire foot")
    assert game.dice.keys[-1] == (1, "foot", "shot", 2, 3)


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


def test_f3_each_activation_has_its_own_roll():
    game = play(DRY + "leave; end-turn; draw tank; own pass; draw car; dice 1; move")
    assert game.dice.rolled == [1]
    assert game("end-turn; draw car; dice 2; move").dice.rolled == [2]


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


def test_a4_an_unnamed_shot_that_is_no_double_asks_nothing():
    game = play(SHORT + "draw tank; dice 1; move; dice 1 2; react")
    assert (game.state.active, game.state.made) == ("tank", {"fuel"})
    assert ammunition.shooters(game.state) == []
    assert game.refusal("name-shot foot") == ("A4", "NO_UNNAMED_DOUBLE")


def test_a4_an_unnamed_double_empties_the_unit_that_is_named():
    game = play(SHORT + "draw tank; dice 5 5; react")
    assert ammunition.shooters(game.state) == ["tank", "foot", "car"]
    game("name-shot car")
    assert (game["car"].ammo, game.state.active) == (False, "tank")
    assert (game.state.last_roll.unit, game.state.last_roll.faces) == ("car", (5, 5))
    assert game.refusal("name-shot foot") == ("A4", "NO_UNNAMED_DOUBLE")


@pytest.mark.parametrize("skip", ["draw foot", "end-turn", "name-shot", "dice 1 2; react"])
def test_a4_play_goes_on_without_a_name(skip):
    game = play(SHORT + f"dice 5 5; react; {skip}")
    assert game.refusal("name-shot foot") == ("A4", "NO_UNNAMED_DOUBLE")
    assert all(unit.ammo for unit in game.state.fighters.values())


def test_a4_a_unit_with_more_dice_rolls_them_all():
    game = play(SHORT + "dice 5 5; react")
    assert game.refusal("name-shot gun") == ("A2", "OTHER_DICE")
    assert game.refusal("name-shot van") == ("S3", "UNARMED")
    assert game.refusal("react 1") == game.refusal("react 21") == ("A2", "OUT_OF_RANGE")
    assert ammunition.shooters(game("dice 5 1 5; react 3").state) == ["gun"]
    assert not game("name-shot gun")["gun"].ammo


def test_a4_only_shots_that_can_matter_are_asked_about():
    assert ammunition.reaction_dice(play().state) == []
    assert ammunition.reaction_dice(play(SHORT).state) == [2, 3]
    assert ammunition.reaction_dice(play(SHORT + "draw gun").state) == [2]
    script = SHORT + "correct tank ammo no; join red A; destroy red+1; join red B;"
    game = play(script + "correct red+2 on_table no; dice 5 5; react", ammo={"sides": ["red"]})
    assert ammunition.shooters(game.state) == ["foot"]
    assert game("name-shot car")["car"].ammo


def test_s1_deployment_is_open_until_the_first_card():
    game = play("deploy truck on; deploy van off")
    assert (game["truck"].on_table, game["van"].on_table) == (True, False)
    assert game.refusal("deploy tank off") == ("S1", "SUPPLY_ONLY")
    assert game("draw tank").refusal("deploy truck off") == ("S1", "DEPLOYMENT_OVER")


@pytest.mark.parametrize(
    ("settings", "passes_on", "morale"),
    [
        ({}, 6, 7),  # as the regulars that it serves
        ({"supports": ["tank", "foot"]}, 5, None),  # as the veterans at the head of its list
        ({"experience": "Elite", "morale": 0}, 4, 0),
    ],
)
def test_s2_whose_experience_it_tests_with(settings, passes_on, morale):
    script = SHORT + "dice 1 1; fire foot; destroy tank; end-turn; draw truck; reach foot; end-turn"
    game = play(script, supply_units=[truck(**settings)])
    assert game.state.profile("truck").morale == morale
    assert not game(f"draw truck; dice {passes_on - 1}; test")["foot"].ammo
    assert game(f"end-turn; draw truck; dice {passes_on}; test")["foot"].ammo


def test_s2_serving_nobody_it_is_shown_as_its_sides_first_unit():
    assert play().state.profile("truck") == ("veteran", None)
    assert play("correct tank morale 3").state.profile("truck") == ("veteran", 3)


@pytest.mark.parametrize("verb", ["fire van", "defend van"])
def test_s3_it_never_fires(verb):
    assert play().refusal(verb) == ("S3", "UNARMED")


def test_s4_it_is_called_only_for_a_supported_unit_on_the_table():
    assert "truck" in play(DRY + "end-turn").state.deck
    assert "truck" not in play(DRY + "leave; end-turn").state.deck
    assert "van" not in play(SHORT + "draw car; dice 9; move; end-turn").state.deck
    assert "truck" in play(DRY + "end-turn; draw tank; leave").state.deck


def test_s4_always_a_ready_one_on_the_table_is_in_every_deck():
    game = play(supply={"card": "always"})
    assert {"van", "truck"} & set(game.state.deck) == {"van"}
    game("deploy van off; deploy truck on")
    assert {"van", "truck"} & set(game.state.deck) == {"truck"}
    assert game.state.to_add == set(game.state.deck)
    assert "truck" in game("draw truck; drive; end-turn").state.deck
    assert "truck" not in play("deploy truck on").state.deck
    assert "van" in play("deploy van off", supply={"card": "always"}, deck="none").state.deck


def test_s4_always_it_reaches_only_a_unit_that_was_in_need_when_the_turn_began():
    game = play("deploy truck on;" + DRY + "draw truck", supply={"card": "always"})
    assert game.refusal("reach tank") == ("S4", "NEED_TOO_NEW")
    game("end-turn; dice 1 1; fire foot; draw truck")
    assert game.refusal("reach foot") == ("S4", "NEED_TOO_NEW")
    assert game("reach tank")["truck"].target == "tank"


def test_s5_once_called_it_may_go_to_a_unit_that_has_just_run_out():
    game = play(DRY + "end-turn; dice 1 1; fire foot; draw truck; reach foot")
    assert game["truck"].target == "foot"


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


@pytest.mark.parametrize(("carries", "other"), [("fuel", "ammo"), ("ammo", "fuel")])
def test_s6_it_is_called_for_and_restores_only_what_it_carries(carries, other):
    game = play(f"correct tank {other} no; end-turn", supply_units=[truck(carries=carries)])
    assert "truck" not in game.state.deck
    assert supply.suppliers(game.state, "tank", carries) == ["truck"]
    assert supply.suppliers(game.state, "tank", other) == []
    game(f"correct foot {carries} no; correct foot {other} no; end-turn; draw truck")
    assert game.refusal("reach tank") == ("S6", "WRONG_CARGO")
    game("reach foot; end-turn; draw truck; dice 9; test")
    assert (game["foot"].lacks, game["truck"].stage) == ((other,), "empty")


def test_s6_it_is_free_once_its_cargo_is_not_needed():
    game = play(ALONGSIDE + "correct tank ammo no", supply_units=[truck(carries="fuel")])
    assert game("correct tank fuel yes")["truck"].stage == "ready"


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
        assert ("truck" in game.state.dealt) == (game.state.turn == ready_in)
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
