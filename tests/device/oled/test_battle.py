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
    table.choose("Deploy supply", "Truck").press("back")
    assert table.state["units"]["truck"]["on_table"]

    table.tap("no-ammo").end_turn()
    assert table.text.startswith("Turn 2: 5 cards ADD No fuel TAKE OUT No ammo")
    assert "7 OUT OF FUEL" in table.tap("no-fuel", "tank").roll(7).text
    assert "Keep its card" in table.choose("Leave").text
    assert "4 4 OUT OF AMMO" in table.tap("foot").roll(4, 4).text

    assert "ADD Tank ADD Truck" in table.end_turn().text
    table.tap("tank").restart()
    assert "Pass on 5+" in table.text
    assert "BACK ON, 1 AP" in table.roll(5).text
    assert "Resupplying Foot" in table.tap("truck").choose("Got to Foot").text
    assert "FAILED" in table.end_turn().tap("truck").roll(4).text
    assert "DELIVERED" in table.end_turn().tap("truck").roll(10).restart().text
    assert "ready in turn 8" in table.end_turn().tap("truck").text
    assert "TAKE OUT Truck" in table.end_turn().text
    assert table.end_turn().state["units"]["truck"]["supply"] == "ready"
    assert "Victory for Red army" in table.press("back").choose("End the game", "Victory").text


def test_an_ordinary_activation_costs_one_tap(table):
    assert table.tap("foot", "gun").state["active"] == "gun"
    assert table.screen.title == "Gun"


def test_a_fuel_roll_and_then_a_shot_cost_one_press_each(table):
    assert (table.tap("tank").roll(3).screen.dice, table.screen.verdict) == ((3,), "MOVES")
    assert table.roll(1, 2).screen.dice == (1, 2)


def test_a_shot_before_the_fuel_roll_costs_two_presses(table):
    assert table.tap("tank").press("down").roll(1, 2).screen.dice == (1, 2)
    assert table.screen.footer == "Roll to move"


@pytest.mark.parametrize(("button", "good"), [("up", True), ("down", False)])
def test_with_own_dice_one_press_tells_the_outcome(own, button, good):
    assert own.tap("tank").press(button).state["units"]["tank"]["fuel"] == good
    own.tap("foot").press("down").end_turn().tap("truck").choose("Got to Foot").end_turn()
    assert own.tap("truck").press(button).state["units"]["foot"]["ammo"] == good


def test_with_own_dice_a_held_button_tells_one_outcome(own):
    tank = own.tap("tank").hold("down").state["units"]["tank"]
    assert (tank["fuel"], tank["ammo"]) == (False, True)
    assert not own.choose("Leave").state["units"]["tank"]["on_table"]


def test_one_press_too_many_does_not_send_a_dry_unit_away(table):
    table.tap("tank").press("down").roll(2, 2).roll(9).press("roll")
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
    assert table.press("roll").screen.dice == face


def test_status_is_one_press_away_with_trouble_first(table):
    table.tap("car").roll(9).press("up")
    assert "Car Out of fuel No supply unit left" in table.text


def test_a_unit_without_its_card_is_picked_from_the_list(table):
    table.tap("tank").press("up").choose("Gun").roll(1, 1, 2)
    assert (table.screen.title, table.screen.verdict) == ("Gun", "OUT OF AMMO")
    assert table.press("roll").screen.footer == "Roll to move"
    table.press("up").choose("Car", "Mark destroyed")
    assert table.state["units"]["car"]["destroyed"]
    table.press("up").choose("Car", "Correct", "Bring back")
    assert table.press("back").choose("Pick a card", "Car").state["active"] == "car"


def test_a_truck_is_sent_to_one_of_several(table):
    table.tap("tank").roll(9).tap("foot").roll(3, 3).end_turn().tap("truck")
    assert "Got to Tank Got to Foot Still driving" in table.text
    assert table.choose("Got to Foot").state["units"]["truck"]["target"] == "foot"
    assert table.tap("foot").choose("Move away").state["units"]["truck"]["supply"] == "ready"


def test_losing_the_last_truck_is_said(table):
    table.press("up").choose("Truck", "Mark destroyed")
    assert "No resupply for: Tank, Foot" in table.text


def test_a_second_tap_shows_the_status_and_changes_nothing(table):
    before = table.tap("tank").roll(9).tap("foot").state
    assert "Already drawn (D3) Out of fuel" in table.tap("tank").text
    assert table.press("roll").state == before


def test_a_card_that_bounces_costs_no_press(table):
    assert table.tap("tank", "tank").roll(3).screen.verdict == "MOVES"


def test_a_wrong_card_is_refused_with_its_rule(table):
    before = table.tap("foot").state
    assert "not called for this turn. (D3)" in table.tap("truck").text
    assert table.press("roll").state == before


def test_the_cards_that_are_left_are_named_before_the_turn_ends(table):
    table.tap("tank", "foot").press("back", "roll")
    assert table.text.startswith("End the turn 2 cards left: Car, Gun")
    assert table.state["turn"] == 2
    assert table.tap("car", "gun").choose("End the turn").state["turn"] == 3


def test_where_the_box_draws_roll_plays_the_whole_turn(sit_down):
    table = sit_down(BATTLE | {"deck": "box"}, enrolled=False)
    assert table.press(*["roll"] * 5).choose("End the turn").state["turn"] == 2
    assert table.state["units"]["foot"]["ammo"]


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
    own.press("up").choose("Gun", "Mark destroyed").hold("back")
    assert own.screen.title == "UNDONE" and own.screen.corner == "1/2"
    assert "destroyed" in own.press("down").text
    assert own.state == before


def test_with_own_dice_a_card_that_bounces_costs_no_press(own):
    assert not own.tap("tank", "tank").press("down").state["units"]["tank"]["fuel"]
