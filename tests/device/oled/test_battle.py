"""A battle by cards and buttons, and what each moment costs."""

import pytest

from tests.scenarios import BATTLE


def in_shortage(table):
    table.tap("no-ammo").end_turn().tap("no-fuel")
    table.presses = 0
    return table


@pytest.fixture
def table(sit_down):
    return in_shortage(sit_down(BATTLE))


@pytest.fixture
def own(sit_down):
    return in_shortage(sit_down(BATTLE | {"dice": "own"}))


@pytest.mark.parametrize("panel", ["ssd1306", "sh1106"])
def test_a_whole_battle_from_blank_cards(sit_down, panel):
    table = sit_down(BATTLE, enrolled=False, panel=panel)
    for card in ("tank", "foot", "car", "gun", "truck", "van", "no-fuel", "no-ammo"):
        assert f"Tap the card of {card.replace('-', ' ')}".lower() in table.text.lower()
        table.tap(card)
    assert table.presses == 0
    assert table.text.startswith("Turn 1: 5 cards Leave out: Truck, Van, No fuel")
    table.choose("Deploy supply", "Truck").press("back")
    assert table.state["units"]["truck"]["on_table"]

    table.tap("no-ammo").end_turn()
    assert table.text.startswith("Turn 2: 5 cards ADD No fuel TAKE OUT No ammo")
    assert "7 OUT OF FUEL" in table.tap("no-fuel", "tank").roll(7).text
    assert "Keep its card" in table.press("down", "roll").text
    assert "4 4 OUT OF AMMO" in table.tap("foot").roll(4, 4).text

    assert "ADD Tank ADD Truck" in table.end_turn().text
    table.tap("tank").restart()
    assert "Pass on 5+ A pass gives 1 AP" in table.text
    assert "BACK ON, 1 AP" in table.roll(5).text
    assert "Resupplying Foot" in table.tap("truck").choose("Got to Foot").text
    assert "FAILED" in table.end_turn().tap("truck").roll(4).text
    assert "DELIVERED Foot: ammo" in table.end_turn().tap("truck").roll(10).restart().text
    assert "ready in turn 8" in table.end_turn().tap("truck").text
    assert "TAKE OUT Truck" in table.end_turn().text
    assert table.end_turn().state["units"]["truck"]["supply"] == "ready"
    table.press("back").choose("End the game", "Victory", "End the game")
    assert "Game over Victory for Red army" in table.text


def test_an_activation_says_what_the_unit_may_do_and_who_else_is_short(table):
    assert table.tap("foot").text == "Foot May move and fire Turn 2, 3 cards left ROLL: Fire"
    table.roll(2, 2).tap("tank").roll(9).tap("gun")
    assert table.text == "Gun May move and fire No fuel: Tank No ammo: Foot ROLL: Fire"
    assert "Out of ammo: defensive fire only" in table.end_turn().tap("foot").text


def test_a_fuel_roll_and_then_a_shot_cost_one_press_each(table):
    assert (table.tap("tank").roll(3).screen.dice, table.screen.verdict) == ((3,), "MOVES")
    assert table.roll(1, 2).screen.dice == (1, 2)


def test_a_shot_before_the_fuel_roll_has_a_button_of_its_own(table):
    assert "▼ Fire ROLL: Roll to move" in table.tap("tank").text
    assert len(table.press("down").screen.dice) == 2
    assert table.screen.footer == "Roll to move"


@pytest.mark.parametrize(("button", "good"), [("up", True), ("down", False)])
def test_with_own_dice_one_press_tells_the_outcome(own, button, good):
    assert own.tap("tank").press(button).state["units"]["tank"]["fuel"] == good
    own.tap("foot").press("down").end_turn().tap("truck").choose("Got to Foot").end_turn()
    assert own.tap("truck").press(button).state["units"]["foot"]["ammo"] == good


def test_with_own_dice_a_held_button_tells_one_outcome(own):
    tank = own.tap("tank").hold("down").state["units"]["tank"]
    assert (tank["fuel"], tank["ammo"]) == (False, True)
    assert not own.press("down", "roll").state["units"]["tank"]["on_table"]


def test_one_press_too_many_does_not_send_a_dry_unit_away(table):
    table.tap("tank").roll(9).roll(2, 2).press("roll", "roll")
    assert table.state["units"]["tank"]["on_table"]


def test_undo_is_one_gesture_and_names_the_card(table):
    before = table.tap("foot").state
    assert "UNDONE Drew Gun Its card goes back" in table.tap("gun").hold("back").text
    assert table.state == before
    assert table.press("roll").screen.title == "Foot"
    assert table.state == before


def test_an_undone_roll_comes_again(table):
    face = table.tap("tank").press("roll").screen.dice
    assert "Same dice next time" in table.hold("back").text
    assert table.press("roll", "roll").screen.dice == face


def test_the_board_has_five_rows_and_the_idle_trucks_come_last(table):
    table.tap("car").roll(9).tap("foot").roll(1, 1).tap("tank").roll(9).roll(1, 1).end_turn()
    table.tap("truck").choose("Got to Foot").tap("gun").roll(1, 1, 2).press("up")
    rows = ["Tank: dry, empty", "Foot: no ammo", "Car: no fuel", "Gun: no ammo", "Truck: → Foot"]
    assert table.screen.text()[2:] == rows
    assert table.press("down").screen.text()[2:] == ["Van: on table"]


def test_a_reaction_shot_is_named_only_if_it_is_a_double(table):
    table.tap("tank").press("up").roll(3, 8)
    assert table.text == "Reaction shot 3 8 FIRES ▼ Fire ROLL: Tank: Roll to move"
    assert table.press("up").roll(3, 3).text == "Whose double? 3·3 ▲ Car ROLL Foot ▼ Tank"
    assert table.press("up").text.startswith("Car 3 3 OUT OF AMMO")
    assert table.roll(2).screen.verdict == "MOVES"
    before = table.press("up").roll(6, 6).state
    assert table.press("back").choose(
        "Other actions", "The double empties nobody"
    ).state == before | {"shooters": []}
    assert table.screen.footer == "Fire"


def test_a_unit_is_lost_and_brought_back_without_its_card(table):
    table.tap("tank").press("up", "up")
    assert table.text == "Who is lost? ▲ Car, Foot ROLL Gun, Tank ▼ Truck, Van"
    assert table.press("up", "up").text == "Car Blue army BACK cancels. ROLL: Mark destroyed"
    assert table.press("roll").text.startswith("Tank Car: Destroyed")
    assert table.screen.footer == "Roll to move"
    table.press("back").choose("Units", "Car", "Correct", "Bring back")
    assert table.press("back").choose("Pick a card").press("up").state["active"] == "car"


def test_units_that_share_a_name_are_told_apart(sit_down):
    units = [{"id": side + "-hq", "name": "HQ", "side": side} for side in ("red", "blue")]
    table = sit_down(BATTLE | {"units": units, "supply_units": []}).press("up", "up")
    assert table.text == "Who is lost? ▲ HQ (Blue army) ▼ HQ (Red army)"


def test_a_truck_is_sent_to_one_of_several(table):
    table.tap("tank").roll(9).tap("foot").roll(3, 3).end_turn().tap("truck")
    assert "Got to Tank (fuel) Got to Foot (ammo)" in table.text
    assert table.choose("Got to Foot").state["units"]["truck"]["target"] == "foot"
    assert (
        table.tap("foot").press("down").choose("Move away").state["units"]["truck"]["supply"]
        == "ready"
    )


def test_losing_the_last_truck_is_said(table):
    table.press("back").choose("Units", "Truck", "Mark destroyed")
    assert "No resupply for: Tank, Foot" in table.text


def test_a_drawn_card_offers_the_next_turn_for_an_end_that_was_forgotten(table):
    table.tap("tank").roll(9).tap("foot", "tank")
    assert table.text == "Tank Already drawn Mark destroyed Begin turn 3 Fire"
    assert table.choose("Begin turn 3").text.startswith(
        "Turn 3: 5 cards ADD Truck TAKE OUT No fuel"
    )


def test_reading_on_does_not_throw_a_delivery_away(table):
    table.tap("tank").roll(9).end_turn().tap("truck").press("roll").end_turn()
    assert table.tap("truck").press("down").roll(10).screen.verdict == "DELIVERED"


def test_a_second_truck_offers_the_unserved_unit_first(sit_down):
    trucks = [{"id": id_, "side": "red"} for id_ in ("t1", "t2")]
    table = in_shortage(sit_down(BATTLE | {"supply_units": trucks}))
    table.tap("tank").roll(9).tap("foot").roll(3, 3).end_turn().tap("t1").press("roll")
    assert (
        table.tap("t2").text
        == "t2 Got to Foot (ammo) Got to Tank (fuel) Alongside: t1 Still driving"
    )


@pytest.mark.parametrize("between", [(), ("foot",)])
def test_with_own_dice_a_second_tap_and_two_rolls_harm_nothing(own, between):
    before = own.tap("gun", *between).state
    assert own.tap("gun").press("roll", "roll").state == before


def test_refusals_do_not_pile_up(table):
    activation = table.tap("foot").screen
    assert table.tap("truck", "van", "no-fuel").press("roll").screen == activation


def test_without_an_ammunition_shortage_no_shot_is_offered(sit_down):
    table = sit_down(BATTLE | {"ammo": None}).tap("foot")
    assert table.screen.footer == "Tap the next card"
    assert "shot" not in table.press("up").text


def test_the_last_turn_is_announced(sit_down):
    table = sit_down(BATTLE | {"last_turn": 2})
    assert "LAST TURN" not in table.text and "LAST TURN" in table.end_turn().text
    assert "End the last turn" in table.press("back").text
    assert table.press("roll").screen.verdict == "Game over"


def test_the_checklist_follows_a_loss_before_the_first_card(table):
    table.end_turn().press("back").choose("Units", "Gun", "Mark destroyed", "OK")
    assert table.text.startswith("Turn 3: 3 cards TAKE OUT Gun TAKE OUT No fuel")


def test_a_card_that_bounces_costs_no_press(table):
    assert table.tap("tank", "tank").roll(3).screen.verdict == "MOVES"


def test_a_wrong_card_is_refused_with_its_rule(table):
    before = table.tap("foot").state
    assert "not called for this turn. (D3)" in table.tap("truck").text
    assert table.press("roll").state == before


def test_what_is_owed_and_the_cards_that_are_left_are_named_before_the_turn_ends(table):
    assert "End the turn 2 cards left: Car, Gun" in table.tap("tank", "foot").press("back").text
    assert "End the turn Car owes a fuel roll." in table.tap("gun", "car").press("back").text
    assert table.press("roll").state["turn"] == 3


def test_where_the_box_draws_roll_plays_the_whole_turn_but_does_not_end_it(sit_down):
    table = sit_down(BATTLE | {"deck": "box"}, enrolled=False).press(*["roll"] * 8)
    assert (table.state["turn"], table.state["deck"]) == (1, [])
    assert all(unit.get("ammo", True) for unit in table.state["units"].values())


def test_an_event_card_shows_its_text(sit_down):
    table = sit_down(BATTLE | {"events": [{"id": "fog", "name": "Fog", "text": "Halve ranges."}]})
    assert table.tap("fog").text.startswith("Fog Halve ranges. Set this card aside.")


def test_with_own_dice_scrolling_through_news_tells_no_roll(sit_down):
    units = [
        {
            "id": "gun",
            "name": "Gun of the 2nd Heavy Anti-Tank Battery, Royal Artillery",
            "side": "red",
        }
    ]
    own = sit_down(BATTLE | {"dice": "own", "units": units, "supply_units": []})
    before = own.tap("no-ammo", "gun").state
    own.press("back").choose("Units", "Gun", "Mark destroyed").hold("back")
    assert own.screen.title == "UNDONE" and own.screen.corner == "1/2"
    assert "destroyed" in own.press("down").text
    assert own.state == before


def test_with_own_dice_a_card_that_bounces_costs_no_press(own):
    assert not own.tap("tank", "tank").press("down").state["units"]["tank"]["fuel"]
