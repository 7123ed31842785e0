"""A campaign by cards and buttons."""

import itertools

import pytest

from tests.device.table import Table
from tests.rules.play import command
from tests.scenarios import CAMPAIGN
from tests.shared import SHARED, needs_shared

ASK = {8: ("up", "up", "roll", "up"), 10: ("up", "up", "roll", "down")}
NO_CHANGE = ("roll",) * 4


def take_the_box(table, general, answer):
    return table.tap(general).press(*answer).choose("OK")


@needs_shared
@pytest.mark.parametrize("gm", [True, False])
def test_the_rulebooks_first_example(tmp_path, gm):
    def play_turn(german=NO_CHANGE, american=NO_CHANGE, gm_says=("End the turn",), until="turn"):
        for general, answer in (("german", german), ("american", american)):
            take_the_box(table, general, answer)
            if not gm:
                table.choose(f"Ready to end the {until}")
        if gm:
            table.tap("gm").choose("Turn", *gm_says).tap("gm")

    with Table(tmp_path, SHARED / "examples/campaign.toml", gm=gm) as table:
        for turn in range(1, 8):
            assert (table.state["turn"], table.state["truce"]) == (turn, None)
            play_turn(ASK[8] if turn == 3 else NO_CHANGE, ASK[10] if turn == 7 else NO_CHANGE)
        assert table.state["truce"] == {"turns": 8, "last_turn": 15}
        assert table.text.startswith("Turn 8 TRUCE 1/8")
        play_turn()
        play_turn()
        assert table.restart().text.startswith("Turn 10 TRUCE 3/8")
        play_turn(gm_says=("Run the truce to its end", "Run the truce"), until="truce")
        assert table.text.startswith("Turn 16 Production The truce is over.")
        table.tap("german").press(*NO_CHANGE)
        assert "gained 48 points and +8" in f"{table.text} {table.wait(3).text}".replace(
            "ROLL: OK Noted ", ""
        )
        assert {unit["morale"] for unit in table.state["units"].values()} == {9}


def test_every_answer_takes_four_presses_and_sounds_the_same(sit_down):
    table = sit_down(CAMPAIGN)
    requests, sounds = set(), set()
    for answer in itertools.product(["up", "roll", "down"], repeat=4):
        if answer[0] != "up" and len(set(answer[1:])) > 1:
            continue
        assert table.tap("red").screen.title == "Red army"
        heard = []
        for button in answer:
            assert table.screen.title != "Noted"
            table.rig.beeps.clear()
            table.press(button).screen  # noqa: B018 (waits for the beep)
            heard.append(tuple(note.hertz for note in table.rig.beeps))
        assert table.screen.title == "Noted"
        sounds.add(tuple(heard))
        requests.add(table.state["sides"]["red"]["request"])
        table.tap("red")
    assert requests == {None, *range(5, 32)}
    assert len(sounds) == 1 and all(next(iter(sounds)))


def test_a_general_is_shown_their_standing_request(sit_down):
    table = take_the_box(sit_down(CAMPAIGN), "red", ASK[8]).tap("gm").choose("Turn", "End the turn")
    assert "Asked: 8 turns" in table.tap("red").text


@pytest.mark.parametrize("leave", ["back", "card", "idle", "restart", "other card"])
def test_private_screens_close(sit_down, leave):
    table = sit_down(CAMPAIGN)
    public = table.screen
    assert "Points: 16" in take_the_box(table, "red", NO_CHANGE).wait(29).text
    {
        "back": lambda: table.press("back"),
        "card": lambda: table.tap("red"),
        "idle": lambda: table.wait(1),
        "restart": table.restart,
        "other card": lambda: table.tap("blank").press("back"),
    }[leave]()
    assert table.screen == public


def test_a_general_builds_a_depot_and_undoes_it(sit_down):
    table = sit_down(CAMPAIGN).tap("red").press("back").choose("Depots", "New depot")
    table.press("up").hold("up").press("roll")
    assert table.state["sides"]["red"]["depots"] == {"1": 7}
    assert "UNDONE Red army: Depot 1 +7" in table.hold("back").text
    assert "nothing to undo. (C7)" in table.hold("back").text


def test_the_table_cannot_undo(sit_down):
    table = take_the_box(sit_down(CAMPAIGN), "red", ASK[8]).tap("red")
    assert table.hold("back").state["sides"]["red"]["request"] == 8


def test_the_gm_records_the_map_and_is_told_why_no_truce_began(sit_down):
    table = sit_down(CAMPAIGN).tap("gm").press("back")
    for side in ("Blue army", "Red army"):
        table.choose(side, "No truce asked", "Ask for a truce", "Ask").press("back", "back")
    assert "from turn 2" in table.choose("Red army", "Points", "Set production").text
    table.press("up", "roll").choose("Points spent").press("roll", "back")
    table.choose("Units", "Guards", "Set morale").press("down", "roll", "back")
    table.choose("Militia", "Mark isolated", "New unit").press("up", "roll", "back", "back")
    table.choose("Turn, entries", "Turn", "End the turn")
    assert "No truce began. Isolated: Militia" in table.text
    state = table.state
    assert state["sides"]["red"]["points"] == 16 - 1 - 7 + 7
    assert (state["units"]["guards"]["morale"], len(state["units"])) == (5, 4)
    table.choose("OK", "Menu", "Victory", "Victory for Blue", "End the game")
    assert table.text == "Turn 2 Game over Victory for Blue army"


def test_one_quick_entry_leads_to_the_next_and_a_loss_asks_first(sit_down):
    table = sit_down(CAMPAIGN).tap("gm").choose("Red army", "Guards", "Morale 0–4", "2")
    assert table.screen.title == "Guards: Morale 2"
    table.choose("Blue army", "Points", "Spend", "4, 5, 6", "5")
    assert table.screen.title == "Blue army: Points -5"
    table.choose("Red army", "Militia", "Isolation, loss", "Mark destroyed").press("roll", "roll")
    assert not table.state["units"]["militia"]["destroyed"]
    assert table.choose("Destroyed").state["units"]["militia"]["destroyed"]


def test_the_gm_takes_back_a_loss_and_leaves_a_later_request(sit_down):
    table = sit_down(CAMPAIGN).tap("gm")
    table.choose("Red army", "Guards", "Isolation, loss", "Mark destroyed", "Destroyed")
    assert "Guards: Destroyed" in table.tap("red").press(*ASK[8]).text
    table.choose("OK").tap("gm").press("back")
    assert "UNDONE Guards: Mark destroyed" in table.choose("Undo my entry").text
    state = table.state
    assert (state["units"]["guards"]["destroyed"], state["sides"]["red"]["request"]) == (False, 8)
    assert "Undone: Guards: Destroyed" in table.tap("red").press(*NO_CHANGE).text


def test_a_gm_steps_through_a_truce(sit_down):
    table = sit_down(CAMPAIGN)
    for side in ("red", "blue"):
        take_the_box(table, side, ASK[8])
    table.tap("gm").press("roll", "down", "roll", "roll")  # the turn, its end, yes, the news
    assert table.press(*("down", "roll", "roll") * 2).state["turn"] == 4


def gm_enters(table, script):
    for line in script.split(";"):
        assert table.sim.call(lambda line=line: table.sim.daemon.act(command(line))).ok
    return table


def test_news_turns_its_own_leaves_and_stays_until_it_has_been_read(sit_down):
    table = gm_enters(sit_down(CAMPAIGN), ";".join(f"points red {n}" for n in range(1, 8)))
    take_the_box(table, "red", NO_CHANGE).tap("red")  # in haste
    assert "Points +1" in table.tap("red").press(*NO_CHANGE).text
    table.rig.beeps.clear()
    assert "Points +3" in table.wait(3).text
    assert "Points +7" in table.wait(20).text
    assert not table.rig.beeps
    table.choose("OK").restart()
    assert table.tap("red").press(*NO_CHANGE).text == "Noted No truce asked ROLL: OK"


def test_a_message_from_the_gm_can_be_read_at_the_box(sit_down):
    table = gm_enters(sit_down(CAMPAIGN), "tell red Hold the ford")
    assert "A message from the GM" in table.tap("red").press(*NO_CHANGE).text
    assert "GM to Red army: Hold the ford" in table.choose("OK", "Messages").text


def test_a_half_dialled_number_waits_for_its_own_card_until_the_turn_ends(sit_down):
    table = sit_down(CAMPAIGN)
    public = table.screen
    table.tap("red").press("back").choose("Depots", "New depot").hold("up").press("up")
    dialled = table.screen
    assert table.wait(30).screen == public
    assert table.tap("blue").screen.title == "Blue army"
    assert table.tap("red").screen == dialled
    assert table.press("roll").state["sides"]["red"]["depots"] == {"1": int(dialled.verdict)}
    gm_enters(table.choose("New depot").press("up").wait(30), "end-turn")
    assert table.tap("red").screen.title == "Red army"


def test_a_truce_that_outlasts_the_game_is_warned_of_and_its_end_explained(sit_down):
    table = gm_enters(sit_down(CAMPAIGN | {"last_turn": 7}), "request blue 20")
    assert table.text.startswith("Turn 1/7 Production")
    assert "of 6 or more lasts" in table.tap("red").press(*ASK[8]).text
    table.tap("gm").choose("Turn", "End the turn", "OK")
    assert "The game ends with turn 7." in table.choose("Run the truce").text
    assert "ends in this truce" in table.tap("gm").press("down").text
    table.tap("gm").choose("Turn", "Run the truce", "End the game").tap("gm")
    assert table.text == "Turn 7/7 Game over Turn 7 was the last."


def test_when_one_truce_follows_another_the_news_is_in_order(sit_down):
    asked = "request red 5; request blue 5;"
    table = gm_enters(sit_down(CAMPAIGN), f"{asked} end-turn; {asked} run-truce")
    assert table.text.startswith("Turn 7 TRUCE 1/5 The truce is over. A truce of 5 turns")


def test_without_a_gm_a_victory_is_put_to_the_other_general(sit_down):
    table = sit_down(CAMPAIGN | {"gm": False}).tap("red").press("back")
    assert not table.choose("Victory", "Victory for Red", "I agree").state["over"]
    assert "Proposed by Red army" in table.tap("blue").press(*NO_CHANGE).text
    table.choose("OK", "Not now", "Victory", "I agree: Victory for Red", "I agree")
    assert table.text == "Turn 1 Game over Victory for Red army"


def test_without_a_gm_a_general_is_told_why_their_word_cannot_be_undone(sit_down):
    table = gm_enters(sit_down(CAMPAIGN | {"gm": False}), "ready blue phase")
    take_the_box(table, "red", NO_CHANGE).choose("Ready for the next phase")
    assert "your word has been acted on" in table.tap("red").hold("back").text
