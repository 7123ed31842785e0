"""A campaign by cards and buttons."""

import itertools

import pytest

from tests.device.table import Table
from tests.scenarios import CAMPAIGN
from tests.shared import SHARED, needs_shared

ASK = {8: ("up", "up", "roll", "up"), 10: ("up", "up", "roll", "down")}
NO_CHANGE = ("roll",) * 4


def read_the_news(table):
    while table.screen.footer in ("More", "OK"):
        table.press("roll")
    return table


def take_the_box(table, general, answer):
    table.tap(general)
    return read_the_news(table).press(*answer).choose("OK")


@needs_shared
@pytest.mark.parametrize("gm", [True, False])
def test_the_rulebooks_first_example(tmp_path, gm):
    def play_turn(german=NO_CHANGE, american=NO_CHANGE, gm_says="End the turn", until="turn"):
        for general, answer in (("german", german), ("american", american)):
            take_the_box(table, general, answer)
            if not gm:
                table.choose(f"Ready to end the {until}", "Ready")
        if gm:
            read_the_news(table.tap("gm")).choose(gm_says).tap("gm")

    with Table(tmp_path, SHARED / "examples/campaign.toml", gm=gm) as table:
        for turn in range(1, 8):
            assert (table.state["turn"], table.state["truce"]) == (turn, None)
            play_turn(ASK[8] if turn == 3 else NO_CHANGE, ASK[10] if turn == 7 else NO_CHANGE)
        assert table.state["truce"] == {"turns": 8, "last_turn": 15}
        assert table.text.startswith("Turn 8 TRUCE 1/8")
        play_turn()
        play_turn()
        assert table.restart().text.startswith("Turn 10 TRUCE 3/8")
        play_turn(gm_says="Run the truce", until="truce")
        assert table.text.startswith("Turn 16 Production The truce is over.")
        assert "gained 48 points and +8" in table.tap("german").text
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
    table = take_the_box(sit_down(CAMPAIGN), "red", ASK[8]).tap("gm").choose("End the turn")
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
    table = sit_down(CAMPAIGN).tap("gm")
    for side in ("Blue army", "Red army"):
        table.choose(side, "No truce asked", "Ask for a truce", "Ask").press("back", "back")
    table.choose("Red army", "Points", "Set production").press("up", "roll")
    table.choose("Gain or spend").press("down", "roll", "back")
    table.choose("Units", "Guards", "Set morale").press("down", "roll", "back")
    table.choose("Militia", "Mark isolated", "New unit").press("up", "roll", "back", "back")
    assert "No truce began. Isolated: Militia" in table.choose("End the turn").text
    state = table.state
    assert state["sides"]["red"]["points"] == 16 - 1 - 7 + 7
    assert (state["units"]["guards"]["morale"], len(state["units"])) == (5, 4)
    table.choose("OK", "Victory", "Victory for Blue", "End the game")
    assert table.text == "Turn 2 Game over Victory for Blue army"


def test_a_gm_who_keeps_pressing_roll_steps_through_a_truce(sit_down):
    table = sit_down(CAMPAIGN)
    for side in ("red", "blue"):
        take_the_box(table, side, ASK[8])
    table.tap("gm").choose("End the turn", "OK")
    assert table.press("roll", "roll").state["turn"] == 4
