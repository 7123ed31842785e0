"""Enrolling, remembering and replacing cards."""

import pytest

from quartermaster.device.game.orders import StartGame
from quartermaster.device.sim.simulator import paper_tag
from quartermaster.rules.commands import Request
from tests.device.table import scenario_file
from tests.scenarios import BATTLE, CAMPAIGN

CARDS = ("tank", "foot", "car", "gun", "truck", "van", "no-fuel", "no-ammo")


def test_28_cards_take_28_taps_and_no_press(sit_down):
    units = [{"id": f"u{n}", "side": "red"} for n in range(26)]
    table = sit_down(BATTLE | {"units": units, "supply_units": []}, enrolled=False)
    table.tap(*(f"tag {n}" for n in range(28)))
    assert table.screen.title == "Turn 1: 27 cards"
    assert table.tap("tag 25").state["active"] == "u25"


def test_a_card_tapped_twice_is_not_enrolled_twice(sit_down):
    table = sit_down(BATTLE, enrolled=False).tap("a", "a")
    assert "Tap the card of Foot That was Tank." in table.text
    assert table.sim.call(table.sim.daemon.session.awaited) == "foot"
    assert "Tap the card of Car" in table.tap("b").text
    table.press("up").tap("c").press("down")
    assert "Tap the card of Gun" in table.text
    assert table.press("back").tap("c").state["active"] == "foot"


def test_cards_are_remembered_in_the_next_game_which_cannot_disturb_them(sit_down, tmp_path):
    table = sit_down(BATTLE, enrolled=False).tap(*CARDS).restart()
    more = BATTLE | {"name": "Return", "units": [*BATTLE["units"], {"id": "new", "side": "red"}]}
    table.sim.call(lambda: table.sim.daemon.act(StartGame(scenario_file(tmp_path, more, "more"))))
    assert "Tap the card of new" in table.text
    assert table.tap("spare", "tank").state["active"] == "tank"
    table.tap("other").choose("Enrol it", "Foot")
    table.press("roll", "back").choose("The box", "Saved games", "1.", "Resume")
    assert table.tap("foot").state["active"] == "foot"


def test_a_lost_card_is_replaced_in_mid_game(sit_down):
    table = sit_down(BATTLE, enrolled=False).tap(*CARDS, "foot")
    before = table.state
    assert table.tap("spare").screen.title == "Unknown card"
    assert table.choose("Enrol it", "Tank").state == before
    assert table.tap_tag(paper_tag("tank")).screen.title == "Unknown card"
    assert table.restart().tap("spare").state["active"] == "tank"


def test_c5_a_generals_card_is_replaced_only_with_the_gm(sit_down):
    table = sit_down(CAMPAIGN, enrolled=False).tap("red", "blue", "gm", "blue")
    link = table.box.game.token("red")
    table.tap("spare").choose("Enrol it", "Red army").tap("blue")
    assert "Must tap to agree: Game master" in table.text
    table.tap("gm").wait(30).press("roll")
    assert table.tap("spare").screen.title == "Unknown card"

    table.choose("Enrol it", "Red army").tap("gm").choose("I agree", "OK")
    assert "The card of Red army" in table.text
    assert "The card of Red army was replaced" in table.tap("blue").press(*["roll"] * 4).text
    assert table.tap_tag(paper_tag("red")).screen.title == "Unknown card"
    assert table.tap("spare").screen.title == "Red army"
    assert table.box.game.token("red") != link


def test_c5_no_private_page_opens_while_a_seat_has_no_card(sit_down):
    table = sit_down(CAMPAIGN, enrolled=False).tap("red", "blue").press("down").tap("red")
    assert "Tap the card of Game master" in table.text
    assert table.tap("gm", "red").screen.title == "Red army"


@pytest.mark.parametrize("enrolled", [True, False])
def test_c5_a_scripts_secrets_are_guarded_and_a_gm_is_replaced_by_all(sit_down, enrolled):
    table = sit_down(CAMPAIGN, enrolled=enrolled)
    if not enrolled:
        table.tap("red", "blue", "gm")
    table.sim.call(lambda: table.sim.daemon.act(Request("red", 8)))
    table.tap("spare").choose("Enrol it", "Game master").tap("blue").choose("I agree")
    assert "Must tap to agree: Red army" in table.text
    assert table.box.game.cards.replaced == {}
    table.tap("red").choose("I agree", "OK")
    assert table.box.game.cards.replaced == {"gm": 1}


def test_enrolling_all_again_changes_nothing_until_the_last_card(sit_down):
    table = sit_down(BATTLE, enrolled=False).tap(*CARDS)
    before = table.box.game.cards.tags
    again = "The box", "Cards", "Enrol all again"
    table.press("back").choose(*again).tap(*CARDS[:0:-1]).press("back")
    assert table.restart().box.game.cards.tags == before
    table.press("back").choose(*again).tap("foot", "foot", "tank").press(*["down"] * 6)
    assert table.restart().box.game.cards.tags == before | {
        "tank": before["foot"],
        "foot": before["tank"],
    }
