"""A campaign's battles by script, and by cards and buttons."""

import pytest

from tests.device.sim.headless import answers, run
from tests.device.table import Table, scenario_file
from tests.scenarios import WAR

FORD = "end-turn; next-phase; battle Ford Guards lancers"


@pytest.fixture
def war(tmp_path):
    return scenario_file(tmp_path, WAR)


def test_a_script_goes_to_the_battle_and_back_and_resumes_where_it_was(war, tmp_path):
    def last(script):
        *_, answer = done = answers(war, script, "--data", tmp_path / "data")
        assert [a["message"] for a in done[:-1] if not a["ok"]] == []
        return answer

    deck = ["car", "foot", "gun", "no-ammo", "no-fuel", "tank"]
    assert last(FORD)["state"]["deck"] == deck
    assert last("undo")["message"] == "There is nothing to undo."
    assert not last("tap no-fuel; tap tank; dice 9; press roll")["state"]["units"]["tank"]["fuel"]
    seat = last("destroy tank; tap blue")
    assert (seat["ok"], "Blue army" in seat["screen"][0], "deck" in seat["state"]) == (True,) * 3
    refused = last("campaign; end-turn")
    assert (refused["rule"], "Ford" in refused["message"]) == ("L5", True)
    assert refused["state"]["battles"] == {"Ford": {"units": ["guards", "lancers"], "over": False}}
    assert last("view blue")["state"]["battles"]["Ford"]["units"] == ["lancers"]
    assert last("settle Ford")["rule"] == "L4"
    assert last("fight Hill")["message"] == "No battle “Hill” is open."
    state = last("fight ford; end-game; campaign; settle Ford")["state"]
    assert (state["battles"], state["units"]["guards"]["troops"]) == ({}, ["foot"])
    state = last("undo")["state"]
    assert (state["battles"]["Ford"]["over"], state["units"]["guards"]["troops"]) == (
        True,
        ["foot", "tank"],
    )


def test_a_general_is_told_what_their_deliveries_left_unpaid(war):
    result = "no-losses Ford; cost Ford blue 1000"
    script = f"{FORD}; campaign; {result}; view blue; settle Ford; view blue"
    *_, before, _settled, after = answers(war, script)
    had = before["state"]["sides"]["blue"]["points"]
    assert f"Pays {had} for deliveries ({1000 - had} could not be paid)" in after["changes"]


def test_any_card_may_be_written_in_any_case_and_a_screen_is_a_string_a_row(war):
    *_, drawn, seat, umpire = answers(war, f"{FORD}; tap CARD:1; tap BLUE; tap Gm")
    assert (drawn["state"]["active"], seat["ok"], umpire["ok"]) == ("tank", True, True)
    assert not any("\n" in row for row in answers(war, "request red 5; tap gm")[-1]["screen"])


def test_played_for_a_person_it_survives_each_change_of_game(war):
    script = f"{FORD}; end-game; tap gm; press roll; hold back; campaign; settle Ford"
    done = run("sim", war, input=script.replace(";", "\n").encode())
    assert (done.returncode, done.stderr, b"Ford: Settle" in done.stdout) == (0, b"", True)


def test_by_buttons_the_gm_opens_fights_and_settles(war, tmp_path):
    with Table(tmp_path / "data", war) as table:
        table.tap("gm").press("roll").choose(
            "Next phase", "Menu", "Battles", "New battle", "[ ] Guards"
        )
        assert "two sides" in table.choose("Open the battle").text
        table.press("roll").choose("[ ] Hussars", "Open the battle")
        assert table.state["deck"] == ["foot", "hussars", "tank"]

        assert "Red army" in table.tap("tank", "red").text
        assert table.tap("foot").state["active"] == "foot"  # a card of the battle closes it
        assert table.tap("red").wait(31).state["active"] == "foot"
        assert table.tap("red", "red").restart().state["active"] == "foot"

        table.tap("gm").press("back").choose(
            "Battles", "Battle 1.1", "Enter its result", "[ ] Hussars", "Record"
        )
        assert "To be settled" in table.tap("gm", "gm").text
        table.choose("Battle 1.1", "Change the result", "Guards").press("down", "roll")
        assert "Hussars: Destroyed" in table.choose("Battles", "Battle 1.1", "Settle").text
        units = table.press("down").state["units"]
        assert (units["hussars"]["destroyed"], units["guards"]["morale"]) == (True, 5)
        assert "Combat" in table.press("back").text


def test_by_buttons_without_a_gm(war, tmp_path):
    def opens(side):
        return table.tap(side).press(*["roll"] * 6)  # no change to the truce, and not ready

    with Table(tmp_path / "data", war, gm=False) as table:
        for side in ("red", "blue"):
            opens(side).choose("Ready for the next phase", "Ready")
        opens("red").choose("Battles", "Attack Blue army", "[ ] Militia", "Commit them").press(
            "back"
        )
        assert "Battle 1.1: Waiting for Blue army" in table.text
        opens("blue").choose("Battles", "Battle 1.1", "Commit units", "[ ] Hussars", "Commit them")
        assert table.state["deck"] == ["hussars", "militia"]

        opens("blue").choose("Battles", "Battle 1.1", "Enter its result", "[ ] Militia", "Record")
        table.choose("Battles", "Battle 1.1", "Settle", "I agree")
        opens("red").choose("Battles", "Battle 1.1", "Settle", "I agree")
        assert table.state["units"]["militia"]["destroyed"]
