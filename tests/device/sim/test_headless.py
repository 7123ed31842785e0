import json
import re

import pytest

from quartermaster.device.game.calendar import today
from quartermaster.device.sim import verbs
from quartermaster.rules.commands import Command
from tests.device.sim.headless import Session, answers, run
from tests.device.table import scenario_file
from tests.rules.play import command
from tests.scenarios import BATTLE, CAMPAIGN
from tests.shared import ROOT

BAD_LINES = [
    "frobnicate",
    "draw",
    "draw tank foot",
    "draw nobody",
    "tap nobody",
    "press",
    "press fire",
    "dice",
    "dice 11",
    "dice 3 x",
    "move 3",
    "undo nobody",
    "request red 5",
    "morale tank ٣",
    "draw \x1b[2J\x00",
    "x" * 50_000,
]


@pytest.fixture
def battle(tmp_path):
    return scenario_file(tmp_path, BATTLE, "battle")


@pytest.fixture
def campaign(tmp_path):
    return scenario_file(tmp_path, CAMPAIGN, "campaign")


def test_an_answer(battle):
    script = "# turn 1;;end-turn; draw no-fuel; draw tank; dice 7; move"
    *_, dice, move = got = answers(battle, script)
    assert (len(got), dice["rolled"], move["ok"], move["rolled"]) == (5, [], True, [7])
    assert move["screen"][:3] == ["Tank", "7", "OUT OF FUEL"]
    state = move["state"]
    assert (state["turn"], state["active"], state["shortages"]) == (2, "tank", ["fuel"])
    assert state["deck"] == ["car", "foot", "gun", "no-ammo"]
    assert state["units"]["tank"] == {
        "hidden": False,
        "step": 0,
        "on_table": True,
        "destroyed": False,
        "fuel": False,
        "ammo": True,
    }
    assert state["units"]["van"] == {
        "on_table": True,
        "destroyed": False,
        "supply": "ready",
        "target": None,
        "loads": 1,
    }
    assert answers(battle, script) == got


def test_taps_and_presses_do_what_the_verbs_do(battle):
    by_hand = answers(battle, "tap no-ammo; tap tank; dice 0 10; press roll; hold back")
    by_verb = answers(battle, "draw no-ammo; draw tank; dice 0 10; fire; undo")
    assert by_hand == by_verb
    assert by_hand[3]["rolled"] == [10, 10]


def test_a_bad_line_changes_nothing_and_uses_no_dice(battle):
    first, *refused, shot = answers(battle, ";".join(["dice 1 2", *BAD_LINES, "fire tank"]))
    assert len(refused) == len(BAD_LINES)
    for answer in refused:
        assert (answer["ok"], answer["rolled"], answer["state"]) == (False, [], first["state"])
        assert answer["message"].isprintable() and len(answer["message"]) < 700
    assert shot["rolled"] == [1, 2]


def test_a_refusal_names_its_rule(battle):
    assert [a.get("rule") for a in answers(battle, "move; tap tank; tap tank")] == [
        "D4",
        None,
        "D3",
    ]


def test_every_game_verb_is_one_undo_step(battle):
    got = answers(battle, "draw foot; move; dice 1; state; view red; undo; undo; undo")
    assert [answer["state"]["active"] for answer in got[-3:]] == ["foot", None, None]
    assert not got[-1]["ok"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_script_may_be_saved_on_windows(battle, encoding):
    done = run("sim", battle, "--json", input="# é\r\n  DRAW  Tank \r\n".encode(encoding))
    assert json.loads(done.stdout)["state"]["active"] == "tank"


def test_without_json_it_is_for_a_person(battle):
    printed = run("sim", battle, input=b"draw tank\nleave\n").stdout.decode()
    assert "Drew Tank" in printed and "(F4)" in printed and "{" not in printed


def test_a_view_holds_only_what_its_viewer_may_see(campaign):
    def seen(secret):
        views = "view blue; view table; view reed; view; view red blue"
        return answers(campaign, f"{secret}; tap gm; press down; press down; {views}")[-5:]

    blue, table, *mistyped = seen("request red 77; depot red hidden 3")
    assert [blue, table, *mistyped] == seen("withdraw red")
    assert (list(blue["state"]["sides"]), table["state"]["sides"]) == (["blue"], {})
    for answer in mistyped:
        assert (answer["ok"], answer["state"], answer["screen"]) == (
            False,
            table["state"],
            table["screen"],
        )


def test_a_truce_in_json(campaign):
    answer = answers(campaign, "depot red old mill 4; request red 8; request blue 9; end-turn")[-1]
    assert answer["screen"][:2] == ["Turn 2", "TRUCE 1/8"]
    assert answer["state"]["truce"] == {"turns": 8, "last_turn": 9}
    red = {"points": 12, "depots": {"old mill": 4}, "shortfall": 0, "request": None}
    assert answer["state"]["sides"]["red"] == red


def test_the_same_command_resumes_after_a_kill_beside_other_games(battle, campaign, tmp_path):
    data = ("--data", tmp_path / "data")
    with Session(battle, *data) as play:
        before = play("draw tank; fire")
        assert b"already running" in run("sim", battle, "--json", *data).stderr
    with Session(campaign, *data) as play:
        play("request red 6")
    battle.write_text(battle.read_text().replace("Tank", "Tiger"))
    with Session(battle, *data) as play:
        assert play("state") == before | {"rolled": []}
        assert play("undo; fire") == before
    assert answers(battle, "state", "--new", *data)[0]["state"]["active"] is None
    assert answers(campaign, "state", *data)[0]["state"]["sides"]["red"]["request"] == 6


def test_a_ruined_game_does_not_keep_another_from_resuming(battle, campaign, tmp_path):
    data = ("--data", tmp_path / "data")
    answers(battle, "draw tank", *data)
    answers(campaign, "end-turn", *data)
    (tmp_path / "data/games/2.sqlite").write_bytes(b"ruined" * 1000)
    assert run("sim", campaign, "--json", *data).returncode == 2
    resumed = run("sim", battle, "--json", *data, input=b"state")
    assert json.loads(resumed.stdout)["state"]["active"] == "tank"


def test_a_scenario_that_cannot_be_used_exits_2(battle):
    battle.write_text(battle.read_text().replace('side = "red"', 'side = "rde"'))
    done = run("sim", battle, "--json", input=b"state\n")
    assert (done.returncode, done.stdout) == (2, b"")
    assert b"rde" in done.stderr and b"Traceback" not in done.stderr


def test_the_games_command(battle, tmp_path):
    def games(*words):
        done = run("games", *words, "--data", tmp_path / "data")
        return done.returncode, (done.stdout + done.stderr).decode()

    answers(battle, "end-turn; draw tank", "--data", tmp_path / "data")
    games("start", "demo")
    games("export", 1, "-o", tmp_path / "saved")
    games("import", tmp_path / "saved")
    games("resume", 3)
    listed = (
        "* 3. Crossroads (Turn 2)\n  2. The Last Jerrycan (Turn 1/8)\n  1. Crossroads (Turn 2)\n"
    )
    assert (
        games() == games("list") == (0, listed.replace("\n", f" {today()}\n" if today() else "\n"))
    )
    assert games("resume", 9)[0] == games("import", battle)[0] == 2

    file = tmp_path / "data/games/3.sqlite"
    file.write_bytes(file.read_bytes().replace(b'"card":"tank"', b'"card":"tonk"'))
    refused = run("sim", battle, "--json", "--data", tmp_path / "data")
    assert refused.returncode == 2 and b"games recover 3" in refused.stderr
    assert games("recover", 3) == (0, "Added 4. Crossroads (Turn 2)\n")


def test_every_command_has_a_verb_and_the_manual_names_it():
    lines = [re.sub(r"\|\S+", "", re.sub(r"\b[A-Z]+\b", "1", form)) for form in verbs.FORMS]
    assert {type(command(line)) for line in lines} == set(Command.__args__)
    manual = (ROOT / "docs/headless.md").read_text()
    assert [form for form in verbs.FORMS if f"`{form.split()[0]}" not in manual] == []
