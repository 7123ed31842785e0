import base64

import pytest

from quartermaster.device.analysis.report import report
from quartermaster.device.game.game import started
from quartermaster.rules import commands as cmd
from quartermaster.rules.scenario import GM, TABLE
from tests.device.analysis.tables import HOSTILE, TANK, Page, battle, begin, campaign, run

END, UNDO = cmd.EndTurn(), "undo"


def play(game, *steps):
    """A tuple is the faces of the next roll."""
    for step in steps:
        if isinstance(step, tuple):
            game.dice.forced = step
        elif step == UNDO:
            game.undo()
        else:
            game.do(step)
    return game


def read(game, viewer=GM):
    return Page.of_markdown(report(game.journal, viewer, "markdown"))


@pytest.fixture
def fought(tmp_path):
    tank, truck = cmd.Draw("tank"), cmd.Draw("truck")
    return play(
        begin(tmp_path, battle()),
        *(cmd.Draw("no-fuel"), cmd.Draw("no-ammo"), tank, (2,), cmd.Move(), END),
        *(tank, (7,), cmd.Move(), UNDO, cmd.Move(), (4, 4), cmd.Fire("foot"), END),
        *(truck, cmd.Reach("foot"), tank, cmd.Leave(), END),
        *(truck, (2,), cmd.TakeTest(), tank, cmd.TakeTest(told=False), END),
        *(truck, tank, (5,), cmd.TakeTest(), cmd.Destroy("tank"), UNDO, END),
        *(cmd.Correct("tank", ammo=False), cmd.Destroy("foot"), cmd.EndGame("red")),
    )


@pytest.fixture
def waged(tmp_path):
    return play(
        begin(tmp_path, campaign()),
        *(cmd.Depot("red", "Mill", 7), cmd.Request("red", 5), cmd.Request("blue", 6)),
        *(cmd.Isolate("marines"), END),
        *(cmd.Isolate("marines", False), cmd.Arrive("red", "Sappers", upkeep=30), END),
        *(cmd.AddPoints("red", 50), UNDO, cmd.RunTruce()),
    )


def test_each_units_timeline(fought):
    page = read(fought)
    assert page.starting("Tank") == [
        ["Moving", "Dry", "Dry, Away", "Away", "Away, Refuelled", "Out of ammunition"]
    ]
    out = "Out of ammunition"
    assert page.starting("Foot") == [["Ready", out, out, f"{out}, Resupplied", "Ready", "Lost"]]
    assert page.starting("Truck") == [
        [
            *("Ready", "Ready", "Resupplying Foot", "Resupplying Foot, Delivered, Empty"),
            *("Empty, Restocking", "Restocking"),
        ]
    ]
    assert "Red won in turn 6." in page.text
    assert page.starting("Ran dry") == page.starting("Lost") == [["1"]]


def test_a_correction_shows_in_the_timeline_only_if_it_changes_something(tmp_path):
    game = play(begin(tmp_path, battle()), cmd.Correct("tank", ammo=False, on_table=False))
    play(game, cmd.Correct("tank", fuel=False), END, cmd.Correct("tank", on_table=True))
    first, second = read(game).starting("Tank")[0]
    assert first == "Out of ammunition, Away"
    assert second == "Away, Out of ammunition, Dry"


def test_the_log_has_every_roll_correction_and_undo(fought):
    page = read(fought)
    assert page.starting("2") == [
        ["Tank: fuel roll, dry (7)", "Undone later"],
        ["Took back “Tank: fuel roll, dry (7)”", "Undo"],
        ["Tank: fuel roll, dry (7)", "Dry"],
        ["Foot: shot, a double (4 4)", "Out of ammunition"],
        ["End the turn", ""],
    ]
    assert ["Tank: test failed", ""] in page.starting("4")
    assert ["Tank: Out of ammo (correction)", ""] in page.starting("6")


def test_the_dice_count_a_repeated_roll_once_and_own_dice_not_at_all(fought):
    page = read(fought)
    assert "the box rolled 6 dice: 4.0 on average" in page.text
    assert page.starting("Red: fuel rolls") == [["2", "1", "1.0"]]
    assert page.starting("Red: experience tests") == [["2", "2", "1.1"]]  # S2: 0.6 and 0.5
    assert "1 roll of the players' own dice" in page.text


def test_points_depots_and_truces_by_turn(waged):
    page = read(waged, "red")
    assert page.starting("3", "7") == [["5"]]
    assert page.starting("1", "Asks for 5 turns") == [["Mill: 7", "6", "4", "0", "5", "7"]]
    assert page.starting("2", "Asks for 5 turns") == [["Mill: 0", "6", "18", "16", "0", "0"]]
    points = [page.starting(str(turn), "Truce")[0][-2] for turn in range(3, 8)]
    assert points == ["6", "12", "18", "24", "30"]
    assert page.starting("8", "", "Mill: 0") == [["6", "–", "–", "36", "0"]]
    assert page.starting("Guards") == [["Morale 6"] * 7 + ["Morale 9"]]
    assert page.starting("Sappers")[0][:2] == ["", "Morale 9"]


def test_only_the_gm_learns_why_no_truce_began(waged):
    assert "No truce. Isolated: Marines" in read(waged).text
    for viewer in ("red", TABLE):
        text = read(waged, viewer).text
        assert not any(secret in text for secret in ("Marines", "Isolated", "6 turns", "Blue"))
    assert "Mill" not in read(waged, TABLE).text


def test_a_long_game_is_split_into_tables_that_fit(tmp_path):
    game = play(begin(tmp_path, campaign(last_turn=23)), *[END] * 23)
    assert [len(cells) for cells in read(game).starting("Guards")] == [10, 10, 3]
    assert "The game ended in turn 23." in read(game).text


@pytest.mark.parametrize("scenario", [battle(), campaign()])
def test_a_game_that_has_only_begun(tmp_path, scenario):
    assert "Nothing has been recorded yet." in report(begin(tmp_path, scenario).journal, GM)


@pytest.mark.parametrize("name", HOSTILE)
def test_names_stay_text(tmp_path, name):
    sides = [{"id": "red", "name": name}]
    fought = begin(tmp_path, battle(name=name, sides=sides, units=[TANK | {"name": name}]))
    play(fought, cmd.Fire("tank"), UNDO, cmd.EndGame("red"))
    waged = play(begin(tmp_path, campaign()), cmd.Depot("red", name, 1), cmd.Arrive("red", name))
    for game in (fought, waged):
        for page in (Page(report(game.journal, GM)), read(game)):
            assert page.starting(name)
            assert not page.tags & {"script", "img", "a", "em", "strong", "code", "s", "ol"}
            assert not page.attributes & {"src", "href", "onerror"}
    assert f"{name} won in turn 1." in read(fought).text


@pytest.mark.parametrize("format", ["html", "markdown"])
def test_no_report_holds_the_dice_secret_a_link_or_a_tag(waged, format):
    waged.enrol("red", "04A1B2C3D4E580", agreed=True)
    secret = started(waged.journal).secret
    hidden = [secret.hex(), base64.b64encode(secret).decode(), waged.token(GM), "04A1B2C3D4E580"]
    text = report(waged.journal, GM, format)
    assert not any(word in text for word in hidden)


def test_the_command_reports_the_current_game_or_the_one_named(tmp_path, fought, waged):
    assert run("report", "--data", tmp_path).stdout == report(waged.journal, GM)
    assert run("report", 1, "--data", tmp_path, "--markdown").stdout.startswith("# Ford\n")
    run("report", "--data", tmp_path, "--side", "RED", "-o", tmp_path / "red.md")
    written = (tmp_path / "red.md").read_text(encoding="utf-8")
    assert written == report(waged.journal, "red", "markdown")


def test_without_a_gm_the_secrets_wait_for_the_end(tmp_path):
    game = begin(tmp_path, campaign(gm=False))
    assert "Guards" not in run("report", "--data", tmp_path).stdout
    assert run("report", "--data", tmp_path, "--side", "gm").exit_code == 2
    play(game, cmd.EndGame("red"))
    assert "Guards" in run("report", "--data", tmp_path).stdout


def test_bad_input_gets_one_message(tmp_path, waged):
    for arguments, cause in [
        (("--side", "green"), "red, blue, gm, table"),
        (("--side", ""), "no side"),
        ((7,), "no game 7"),
        (("--data", tmp_path / "empty"), "no games"),
        (("-o", waged.journal.path), "saved games"),
        (("-o", tmp_path / "no" / "report.html"), "report.html"),
    ]:
        result = run("report", "--data", tmp_path, *arguments)
        assert (result.exit_code, result.stdout) == (2, "")
        assert cause in result.stderr


def totals(game):
    rows = "Ran dry", "Drove off", "Ran out of ammunition", "Resupplied"
    return [int(read(game).starting(row)[0][0]) for row in rows]


def test_the_totals_follow_corrections(tmp_path):
    game = play(begin(tmp_path, battle()), cmd.Correct("tank", fuel=False, on_table=False))
    play(game, cmd.Correct("foot", ammo=False), cmd.Correct("foot", ammo=False))
    assert totals(game) == [1, 1, 1, 0]
    play(game, cmd.Correct("tank", fuel=True, on_table=True))  # in the same turn: it never was
    assert totals(game) == [0, 0, 1, 0]
    play(game, END, cmd.Correct("foot", ammo=True), cmd.Correct("truck", on_table=True))
    assert totals(game) == [0, 0, 1, 1]
    play(game, cmd.Draw("no-fuel"), cmd.Draw("tank"), (9,), cmd.Move())
    assert totals(game) == [1, 0, 1, 1]
    assert totals(play(game, cmd.Correct("tank", fuel=True))) == [0, 0, 1, 1]
    assert totals(play(game, UNDO)) == [1, 0, 1, 1]


def test_a_long_truce_is_one_row_and_one_column(tmp_path):
    asked = cmd.Request("red", 999), cmd.Request("blue", 999)
    page = read(play(begin(tmp_path, campaign()), *asked, END, cmd.RunTruce()), "red")
    assert page.starting("Unit") == [["Turns 1–1000", "Turn 1001"]]
    assert page.starting("Guards") == [["Morale 6", "Morale 9"]]
    assert page.starting("2–1000") == [
        ["Truce", "", str(6 * 999), "0", "0", str(12 + 6 * 999), "0"]
    ]


def test_a_battles_quiet_turns_are_folded_and_an_arrival_is_not_missed(tmp_path):
    game = begin(tmp_path, battle(units=[TANK | {"from_turn": 34}]))
    page = read(play(game, *[END] * 35, cmd.Correct("tank", fuel=False), *[END] * 40))
    assert page.starting("Unit") == [["Turns 1–33", "Turn 34", "Turn 35", "Turns 36–76"]]
    assert page.starting("Tank") == [["", "Ready", "Ready", "Dry"]]


def test_a_very_large_report_keeps_every_change_and_every_point(tmp_path):
    units = [{"id": f"u{n}", "side": "red"} for n in range(250)]
    game = begin(tmp_path, campaign(units=units))
    for n in range(250):
        play(game, cmd.SetMorale(f"u{n}", 3), cmd.SetProduction("red", n), END)
    page = read(game, "red")
    assert [len(page.starting(f"u{n}")) for n in (0, 9, 10, 249)] == [1, 1, 2, 2]
    assert page.starting("u12")[1] == ["Morale 9"] * 2 + ["Morale 3"] * 8
    accounts = [row for row in page.rows if len(row) == 8 and row[0][0].isdigit()]
    assert (len(accounts), sum(int(row[3]) for row in accounts)) == (126, 6 + sum(range(250)))


def test_undoing_far_back_is_told_rightly(tmp_path):
    game = play(begin(tmp_path, battle()), END, END, UNDO, *[END] * 70, *[UNDO] * 69)
    assert "still going, in turn 3." in read(game).text
