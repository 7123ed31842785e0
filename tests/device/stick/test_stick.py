"""A USB stick, worked by presses. A folder stands for it."""

import errno
import os
import shutil
import threading
import zipfile
from pathlib import Path

import pytest
from pypdf import PdfReader

from quartermaster.device import armies, disk
from quartermaster.device.errors import UserError
from quartermaster.device.files import scenarios
from quartermaster.device.game import deck, stick_jobs
from quartermaster.device.game.saved_games import SavedGames
from quartermaster.device.i18n import language
from quartermaster.device.jobs.job import Job
from quartermaster.device.stick import volumes, work
from tests.device.sim.headless import Session
from tests.device.table import Table, scenario_file
from tests.rules.play import command
from tests.scenarios import BATTLE, CAMPAIGN, WAR


class Player(Table):
    def __init__(self, data, stick, *more, **options):
        super().__init__(data, *more, sticks=str(stick), **options)

    def press(self, *buttons):
        for button in buttons:
            super().press(button).sim.call(lambda: self.sim.daemon.stick).wait()
        return self

    def open_stick(self):
        self.press("back")
        return self.choose(*["The box"] * (not self.box.game.scenario.has_secrets), "USB stick")

    def read(self):
        """The whole of an answer, leaf by leaf."""
        rows = [self.screen.title]
        while True:
            rows += (row.text for row in self.screen.rows)
            leaf, _, leaves = self.screen.corner.partition("/")
            if leaf == leaves:
                return " ".join(rows)
            self.press("down")


@pytest.fixture
def stick(tmp_path):
    (tmp_path / "stick").mkdir()
    return tmp_path / "stick"


@pytest.fixture
def no_child(monkeypatch):
    """Starting Python is most of a job's time, so most tests do it in this process."""
    monkeypatch.setattr(Job, "_in_a_child", lambda job, work, seconds: work())


@pytest.fixture
def battle(tmp_path, stick, no_child):
    with Player(tmp_path / "data", stick, scenario_file(tmp_path, BATTLE)) as player:
        yield player


def campaign(tmp_path, stick, **options):
    return Player(tmp_path / "data", stick, scenario_file(tmp_path, CAMPAIGN, "war"), **options)


def test_a_script_takes_a_scenario_through_a_real_child(tmp_path, stick):
    shutil.copy(scenarios.locate("bulge"), stick / "Club night.TOML")
    with Session("demo", "--stick", stick, "--data", tmp_path / "data") as session:

        def choose(label):
            for _ in range(40):
                if any(row.startswith(f"> {label}") for row in session("state")["screen"]):
                    return session("press roll")["screen"]
                session("press down")
            raise AssertionError(label)

        session("press back")
        screens = [choose(label) for label in ("The box", "USB", "Take a scenario", "Club night")]
    assert screens[-1][0].startswith("Taken")
    assert [file.name for file in scenarios.dropped(tmp_path / "data")] == ["Club night.toml"]


def test_a_scenario_is_taken_once_and_played_without_the_stick(battle, stick):
    (stick / "club/2026").mkdir(parents=True)
    scenario_file(stick / "club/2026", BATTLE | {"name": "Ford"}, "demo")
    (stick / "._demo.toml").write_bytes(b"\0\5")
    battle.open_stick().choose("Take a scenario", "demo").read()
    battle.press("back").choose("Take a scenario", "demo")
    assert "Battle: Ford" in battle.read()
    shutil.rmtree(stick)
    battle.choose("New game", "Its own cards")
    assert battle.sim.call(lambda: battle.box.game.scenario.name) == "Ford"
    assert [file.name for file in scenarios.dropped(battle.box.saved.data)] == ["demo-2.toml"]


def test_a_bad_scenario_is_named_and_not_kept(battle, stick):
    (stick / "bad.toml").write_text("kind = 'battle'\nsides = 3")
    assert "bad.toml, line 2" in battle.open_stick().choose("Take a scenario", "bad").read()
    assert scenarios.dropped(battle.box.saved.data) == []


def test_two_army_lists_make_a_battle(battle, stick):
    (stick / "Allies.csv").write_text("name,motorised\nSherman,yes\nRifles,no\n")
    (stick / "Axis.csv").write_text("name;motorised\nPanther;yes\n")
    battle.open_stick().choose("Take army lists", "Axis", "Allies", "No more")
    assert "Allies: units 2, motorised 1, supply units 1" in battle.read()
    assert "panther" in battle.choose("New game", "Its own cards").state["units"]


def test_a_report_a_deck_and_a_game_are_written_over_nothing(battle, stick, tmp_path):
    battle.tap("tank").open_stick().choose("Write from", "1.")
    for what in ("Its report", "Its cards", "The game itself", "Its report"):
        assert "can be pulled out" in battle.choose(what).read()
        battle.choose("OK")
        while not battle.screen.rows[0].selected:
            battle.press("up")
    assert sorted(file.suffix for file in stick.iterdir()) == [".html", ".html", ".pdf", ".qmgame"]
    assert next(stick.glob("*.pdf")).read_bytes().startswith(b"%PDF")
    with Player(tmp_path / "other", stick) as other:
        other.open_stick().choose("Take a game", "1-", "Resume game 2")
        assert other.state == battle.state


def test_the_numbered_deck_and_a_numbered_games_roster_are_written(battle, stick):
    battle.box.saved.start(deck.numbered(battle.box.game.scenario))
    battle.open_stick().choose("Write from", "2.", "Its cards").press("back", "back", "back")
    battle.choose("Numbered deck")
    roster, cards = (PdfReader(file).pages for file in sorted(stick.iterdir()))
    assert len(roster) == 1 and "40" in "".join(page.extract_text() for page in cards)


@pytest.mark.parametrize(
    ("number", "words"),
    [(errno.ENOSPC, "is full"), (errno.EROFS, "read-only"), (errno.EIO, "pulled out, or is")],
)
def test_a_stick_that_fails_says_how_and_keeps_no_half_file(
    battle, stick, monkeypatch, number, words
):
    def fail(_path):
        raise OSError(number, os.strerror(number))

    battle.open_stick()
    monkeypatch.setattr(disk, "sync", fail)
    assert words in battle.choose("Back up").read()
    assert list(stick.iterdir()) == []


def test_a_stick_that_is_missing_or_pulled_out(battle, stick, monkeypatch):
    scenario_file(stick, BATTLE)
    battle.open_stick()
    real = work.text.read
    monkeypatch.setattr(work.text, "read", lambda *args: (shutil.rmtree(stick), real(*args)))
    assert "was pulled out" in battle.choose("Take a scenario", "scenario").read()
    assert "No USB stick" in battle.choose("OK", "Back up").read()


def test_a_mount_point_with_nothing_on_it_is_no_stick(stick, monkeypatch):
    assert volumes.present(f"{stick.parent}/st*") == [stick]
    monkeypatch.setattr(volumes, "MOUNT_PLACES", (f"{stick.parent}/",))
    assert volumes.present(f"{stick.parent}/st*") == []


def test_play_goes_on_during_an_job_and_its_answer_waits(battle, monkeypatch):
    go_on, real = threading.Event(), work.answer
    monkeypatch.setattr(work, "answer", lambda *args: (go_on.wait(20), real(*args))[1])
    monkeypatch.setattr(Player, "press", Table.press)
    assert "Working" in battle.open_stick().text
    assert battle.tap("tank").state["active"] == "tank"
    with pytest.raises(UserError, match="still busy"):
        battle.sim.daemon.stick.start(stick_jobs.Browse())
    go_on.set()
    battle.sim.daemon.stick.wait()
    monkeypatch.setattr(work, "answer", None)
    assert battle.open_stick().screen.title == "USB stick"


def test_a_new_card_gets_everything_and_a_second_restore_adds_nothing(tmp_path, stick, no_child):
    (tmp_path / "config.toml").write_text("display.rotate = 180")
    with campaign(tmp_path, stick, config=tmp_path / "config.toml") as old:
        scenarios.keep(b"not even valid", "draft", old.box.saved.data)
        old.tap("red").press("roll", "roll").tap("gm").tap("gm")
        old.sim.call(lambda: old.box.settings.change(language="fr"))
        old.open_stick().choose("Back up")
        assert "Games: 1 Scenarios: 1" in old.tap("gm").choose("I agree").read()
        state, link = old.state, old.box.game.token("red")
    with Player(tmp_path / "new", stick) as new:
        scenarios.keep(b"mine", "draft", new.box.saved.data)
        new.open_stick().choose("Restore", "quartermaster-backup")
        assert "New games: 1 New scenarios: 1 The old config was different" in new.read()
        assert new.sim.call(language.current) == "fr"
        new.press("roll")
        assert (new.state, new.box.game.token("red")) == (state, link)
        new.sim.call(lambda: language.choose("en"))
        new.tap("blue").press("roll", "roll").tap("gm").tap("gm")
        new.open_stick().choose("Restore", "quartermaster-backup")
        assert "New games: 0 New scenarios: 0" in new.read()
    data = tmp_path / "new"
    assert SavedGames(data).numbers() == [2, 1]
    assert {file.read_bytes() for file in scenarios.dropped(data)} == {b"mine", b"not even valid"}


def backed_up_games(stick):
    [file] = stick.iterdir()
    return [Path(n).stem for n in zipfile.ZipFile(file).namelist() if n.startswith("games/")]


@pytest.mark.parametrize(
    ("gm", "agreeing", "goes"),
    [
        (True, ["gm"], True),
        (True, ["red", "blue", "stranger"], False),
        (False, ["red", "blue"], True),
        (False, ["red", "red", "gm"], False),
    ],
)
def test_a_running_campaign_goes_only_with_consent(tmp_path, stick, no_child, gm, agreeing, goes):
    with campaign(tmp_path, stick, gm=gm) as player:
        player.tap("red").tap("red").open_stick().choose("Back up")
        for seat in agreeing:
            assert "Must tap to agree" in player.text and not any(stick.iterdir())
            if "Must tap" not in player.tap(seat).text:
                assert "all this campaign's secrets" in player.read()
                player.choose("I agree")
                if "Must tap" in player.text:
                    player.press("roll")  # in haste
        if not goes:
            assert "Left out: game 1" in player.choose("Leave it out").read()
        assert "Written" in player.text
    assert backed_up_games(stick) == ["1"] * goes


def test_half_given_consent_lapses_and_one_game_needs_it_too(tmp_path, stick, no_child):
    with campaign(tmp_path, stick, gm=False) as player:
        player.tap("red").tap("red").open_stick().choose("Write from", "1.", "The game itself")
        assert "Must tap" in player.tap("red").choose("I agree").text
        assert "Must tap" not in player.press("roll").wait(30).text
        player.open_stick().choose("Write from", "1.", "Its report")
        assert "only what the whole table knows" in player.read()
    assert [file.suffix for file in stick.iterdir()] == [".html"]


def test_every_notice_of_an_import_reaches_the_oled(battle, stick):
    content = b"name,motorised,colour\nSherman,perhaps,green\n,yes,red\n"
    (stick / "Les\N{NO-BREAK SPACE}Allies.csv").write_bytes(content)
    notices = armies.notices(armies.read([(content, "Les\N{NO-BREAK SPACE}Allies.csv")]))
    shown = battle.open_stick().choose("Take army lists", "Les", "No more").read()
    assert len(notices) > 1
    assert [line for line in notices if "".join(line.split()) not in "".join(shown.split())] == []


def test_text_and_every_spreadsheet_are_listed_as_lists(stick, tmp_path):
    names = ["a.ods", "b.txt", "c.XLS"]
    for name in names:
        (stick / name).touch()
    found = work.answer(tmp_path, str(stick), None, stick_jobs.Browse())
    assert [Path(file).name for file in found.lists] == names


def test_a_seats_card_consents_while_a_battle_is_on_the_box(tmp_path, stick, no_child):
    with Player(tmp_path / "data", stick, scenario_file(tmp_path, WAR)) as player:
        for line in ("next-phase", "battle Ford guards lancers"):
            assert player.sim.call(lambda line=line: player.sim.daemon.act(command(line))).ok
        player.open_stick().choose("Back up").tap("gm").choose("I agree")
    assert backed_up_games(stick) == ["1"]
