"""One deck for every battle, by taps and presses alone."""

import pytest

from quartermaster.device.game import deck
from quartermaster.device.game.orders import EnrolCards, StartGame
from quartermaster.device.sim.simulator import paper_deck, paper_tag
from tests.bench.presses import explore
from tests.device.table import Table, scenario_file
from tests.rules.play import command
from tests.scenarios import BATTLE, war

DECK = deck.cards({})
CARDS = "The box", "Cards"


@pytest.fixture
def table(tmp_path):
    with Table(tmp_path, enrolled=False) as table:
        yield table.choose("English")


@pytest.fixture
def enrolled(table):
    table.sim.call(lambda: table.sim.daemon.act(EnrolCards(paper_deck(), numbered=True)))
    return table.press("back")


def start(table, scenario):
    scenario_file(table.box.saved.data, scenario, "ours")
    return table.press("back").choose("New game", "ours").press("down", "roll")


def test_a_new_box_plays_the_demo_with_no_cards(table):
    assert "Try the demo" in table.restart().text
    assert table.press("roll", "roll").state["active"] or table.state["shortages"]
    assert "Try the demo" not in table.restart().text


def test_a_new_box_asks_its_language_first_and_then_stays_on_its_welcome(tmp_path):
    with Table(tmp_path, enrolled=False) as table:
        assert table.text == "Language English Français Español"
        assert table.choose("Español").screen.title == "Quartermaster"
        assert table.restart().screen.title == "Quartermaster"


def test_a_battle_is_played_with_no_cards_and_that_becomes_the_usual_way(table):
    scenario_file(table.box.saved.data, BATTLE, "ours")
    table.choose("New game", "ours", "No cards")
    assert table.screen.footer == "Next card"
    table.restart().press("back").choose("New game", "ours")
    assert "Start No cards With other cards" in table.text
    assert table.choose("Start").screen.footer == "Next card"


def test_no_cards_leaves_a_battle_that_has_no_deck_without_one(table):
    scenario_file(table.box.saved.data, BATTLE | {"deck": "none"}, "ours")
    table.choose("New game", "ours", "No cards").restart()
    assert (table.box.game.scenario.deck, table.sim.daemon.session.awaited()) == ("none", "")


def test_a_campaigns_battle_follows_the_usual_way(table):
    table.press("back", "back").choose(*CARDS, "Usual cards", "No cards")
    table.sim.call(lambda: table.box.start(war()))
    for line in ("next-phase", "battle Ford guards lancers"):
        assert table.sim.call(lambda line=line: table.sim.daemon.act(command(line))).ok
    assert table.restart().box.game.scenario.deck == "box"
    assert table.sim.daemon.session.awaited() == ""


def test_down_pressed_to_scroll_starts_no_game(table):
    table.choose("New game").press(*["down"] * 12)
    assert table.box.saved.numbers() == [1]


def test_44_taps_enrol_it_for_two_different_battles(table):
    table.choose("Enrol a numbered deck").tap(*DECK[:9]).restart()
    table.choose("Enrol a numbered deck").tap(*DECK[9:])
    assert "The deck is complete" in table.text
    assert "Try the demo" in table.choose("OK").text
    table.press("back")
    assert "Cards 1 to 6 ADD No ammo Leave out: 3 Truck, 6 Van" in start(table, BATTLE).text
    assert table.tap("card:4").screen.title == "4 Car"
    start(table, BATTLE | {"name": "Other", "units": BATTLE["units"][::-1]})
    assert table.tap("card:4").screen.title == "4 Gun"
    assert "Card 7 Not in this game" in table.tap("card:7").text


def test_the_refusal_leads_through_the_lacking_cards_to_the_start(enrolled):
    units = [{"id": f"u{n}", "side": "red"} for n in range(1, 43)]
    table = start(enrolled, BATTLE | {"units": units, "supply_units": [], "stop_cards": 3})
    assert "Enrol 3 more cards" in table.text
    table.choose("Enrol them now").tap("a", "card:40")
    assert "Card 41 That was Card 40." in table.text
    assert table.tap("b", "c").choose("Numbered deck").tap("c").state["active"] == "u42"


def test_cards_are_added_and_replaced_from_the_menu(enrolled):
    table = start(enrolled, BATTLE)
    table.press("back").choose(*CARDS, "Add cards").tap("a", "b").press("back")
    table.press("back").choose(*CARDS, "Add a stop card").tap("c")
    table.press("back").choose(*CARDS, "Replace a lost card", "Card 2").tap("d").choose("OK")
    new = {"card:41": "a", "card:42": "b", "end-turn-3": "c", "card:2": "d"}
    assert table.restart().box.tags.deck == paper_deck() | {c: paper_tag(t) for c, t in new.items()}
    assert table.tap("d").state["active"] == "foot"


def test_a_card_that_is_lost_in_play_is_mended_in_the_deck(enrolled):
    table = start(enrolled, BATTLE).tap("card:1", "spare").choose("Enrol it", "4 Car")
    assert table.restart().box.tags.deck["card:4"] == paper_tag("spare")


@pytest.mark.parametrize("over", [False, True])
def test_any_of_five_saved_scenarios_starts_within_eight_presses(enrolled, over):
    table = start(enrolled, BATTLE).tap("card:1")
    if over:
        table.sim.call(lambda: table.sim.daemon.act(command("end-game")))
    files = [
        scenario_file(table.box.saved.data, BATTLE | {"name": name}, name)
        for name in (*"aemz", "ours")
    ]
    wanted = {StartGame(file, pack="numbered") for file in files}
    orders = table.sim.call(lambda: [order for order, _presses in explore(table.sim.daemon, 8)])
    assert [order for order in wanted if order not in orders] == []
    table.presses = 0
    table.press("back", "up", "roll").choose("z", "Start").tap("card:4")
    assert table.state["active"] == "car" and table.presses <= 8


def test_an_old_game_is_archived_and_brought_back_from_the_menu(enrolled):
    table, games = start(enrolled, BATTLE | {"name": "Ford"}), ("The box", "Saved games")
    table.sim.call(lambda: table.sim.daemon.act(command("end-game")))
    for _ in range(5):
        table.sim.call(lambda: table.box.start(table.box.game.scenario))
    table.sim.call(table.sim.daemon.refresh)
    table.press("back").choose(*games, "Older games", "2. Ford", "Archive", "OK")
    assert (table.screen.title, table.box.saved.archived()) == ("Turn 1: 5 cards", [2])
    table.press("back").choose(*games, "Archived games", "2. Ford", "Unarchive", "OK")
    table.press("back").choose(*games, "Older games", "2. Ford", "Resume")
    assert table.state["over"]
