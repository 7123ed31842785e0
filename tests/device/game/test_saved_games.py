"""Years of games: finding, dating and archiving them, and what is left of a broken one."""

import shutil
from contextlib import closing
from datetime import date

import pytest
from click.testing import CliRunner

from quartermaster.device.cli import main
from quartermaster.device.daemon.box import Box
from quartermaster.device.daemon.notify import Notifier
from quartermaster.device.game import calendar
from quartermaster.device.game.saved_games import SavedGames
from quartermaster.device.store.errors import Damaged
from tests.device.table import Table
from tests.rules.play import command
from tests.scenarios import battle, campaign


@pytest.fixture
def saved(tmp_path):
    return SavedGames(tmp_path / "data")


def play(saved, number, *lines):
    game = saved.open(number)
    with closing(game.journal):
        for line in lines:
            game.do(command(line))
    return number


def games(saved, *words):
    return CliRunner().invoke(main, ["games", *map(str, words), "--data", str(saved.data)])


def files(folder):
    return {file.name: file.read_bytes() for file in (folder / "games").iterdir()}


@pytest.fixture
def killed(saved, tmp_path):
    """A data folder as a kill leaves it, with the last move in the log."""
    with closing(Box(saved.data)) as box:
        box.start(battle())
        box.perform(box.game, command("end-turn"))
        return SavedGames(shutil.copytree(saved.data, tmp_path / "killed"))


def test_no_more_journals_are_opened_for_40_games_than_for_10(saved):
    def opened(more):
        for n in range(more):
            saved.start(battle(name=f"Battle {n % 2}"), f"file {n % 2}")
        calls = []
        fresh = SavedGames(saved.data, alive=lambda: calls.append(1))
        assert fresh.find(battle(), "file 1")
        fresh.listings()
        fresh.start(battle(name="Battle 0"))
        return len(calls)

    assert opened(10) == opened(30)


def test_the_watchdog_is_fed_for_each_journal_that_is_searched(saved):
    for n in range(12):
        saved.start(battle(name=f"Battle {n}"), f"file {n}")
    calls = []
    fresh = SavedGames(saved.data, alive=lambda: calls.append(1))
    assert (fresh.find(battle(name="Battle 0"), "moved"), len(calls)) == (1, 12)


def test_a_game_that_cannot_be_read_might_be_the_one_that_is_sought(saved):
    for name in ("First", "Second"):
        saved.start(battle(name=name), name)
    saved.journal(2).path.write_text("spoilt")
    assert saved.names([1, 2]) == {1: "First", 2: ""}
    with pytest.raises(Damaged):
        saved.find(battle(), "another")


def test_a_game_is_dated_by_its_last_action_or_not_at_all(saved, monkeypatch):
    number, day = saved.start(battle()), date(2031, 3, 4)
    monkeypatch.setattr(calendar, "today", lambda: day)
    play(saved, number, "end-turn")
    assert "(Turn 2) 2031-03-04" in games(saved, "list").stdout
    assert saved.listing(saved.import_(saved.export(number))).played == day
    day = None
    assert saved.listing(play(saved, number, "end-turn")).played is None


def test_t5_a_secret_action_does_not_change_the_date(saved, monkeypatch):
    number, began = saved.start(campaign()), date.today()
    monkeypatch.setattr(calendar, "today", lambda: date(2031, 3, 4))
    assert saved.listing(play(saved, number, "request red 5")).played == began
    assert saved.listing(play(saved, number, "next-phase")).played == date(2031, 3, 4)


def test_a_pi_knows_the_date_only_once_a_network_has_told_it(tmp_path, monkeypatch):
    for name in ("MODEL", "SYNCHRONISED"):
        monkeypatch.setattr(calendar, name, tmp_path / name)
    calendar.MODEL.write_bytes(b"Raspberry Pi Zero 2 W Rev 1.0\0")
    assert calendar.today() is None
    calendar.SYNCHRONISED.touch()
    assert calendar.today() == date.today()


@pytest.mark.parametrize("content", [b"", b"S", b"\0" * 4096])
def test_an_empty_journal_and_its_log_are_left_untouched(killed, content):
    killed.journal(1).path.write_bytes(content)
    before = files(killed.data)
    assert "Damaged" in games(killed, "list").stdout
    for words in (("recover", 1), ("export", 1), ("resume", 1), ("archive", 1)):
        assert games(killed, *words).exit_code == 2
    with Table(killed.data) as table:
        assert "damaged" in table.text
    after = files(killed.data)
    assert [after[name] == before[name] for name in ("1.sqlite", "1.sqlite-wal")] == [True, True]


def test_a_log_without_its_journal_is_warned_of_and_works_again_beside_it(killed, tmp_path):
    journal = killed.journal(1).path
    journal.rename(tmp_path / "aside")
    listed = games(killed, "list")
    assert ("Its file is missing" in listed.stdout, "1.sqlite-wal" in listed.stderr) == (True, True)
    with Table(killed.data) as table:
        assert "file is missing" in table.text
        assert "missing" not in table.restart().text
    (tmp_path / "aside").rename(journal)
    assert killed.listing(1).turn == 2


def test_an_export_is_found_whatever_its_name(saved):
    saved.start(battle())
    named = [saved.export(1, saved.exchange / name) for name in ("a", "b.txt", "c.QMGAME")]
    (saved.exchange / "notes").write_text("no game")
    (saved.exchange / "folder.qmgame").mkdir()
    assert saved.exported() == named


def test_a_finished_game_is_archived_and_brought_back_and_keeps_its_number(saved):
    saved.start(battle())
    play(saved, saved.start(battle()), "end-turn", "end-game")
    assert "is on the box" in games(saved, "archive", 2).stderr
    games(saved, "resume", 1)
    assert "is not over" in games(saved, "archive", 1).stderr
    assert games(saved, "archive", 2).exit_code == 0
    assert (saved.numbers(), saved.start(battle())) == ([1], 3)
    assert "2. Crossroads (Over in turn 2" in games(saved, "list", "--archived").stdout
    assert games(saved, "unarchive", 2).exit_code == 0
    assert "is not archived" in games(saved, "unarchive", 2).stderr
    assert (saved.numbers(), saved.archived(), saved.listing(2).turn) == ([3, 2, 1], [], 2)


def test_a_list_shows_the_last_turn_even_of_a_game_in_play(saved):
    running = saved.open(saved.start(campaign(last_turn=30)))
    with closing(running.journal):
        running.do(command("end-turn"))
        assert "(Turn 2/30)" in games(saved, "list").stdout


def test_archiving_takes_the_moves_in_the_log_along(saved, tmp_path):
    game = saved.open(saved.start(battle()))
    saved.start(battle())
    game.do(command("end-game"))
    killed = SavedGames(shutil.copytree(saved.data, tmp_path / "killed"))
    game.journal.close()
    killed.archive(1)
    assert sorted(files(killed.data)) == ["1.sqlite.archived", "2.sqlite"]
    assert killed.listing(1).over


def test_the_daemon_feeds_the_watchdog_within_a_listing(saved, monkeypatch):
    for _ in range(5):
        saved.start(battle())
    fed = []
    monkeypatch.setattr(Notifier, "feed", lambda self: fed.append(1))
    with Table(saved.data) as table:

        def listing():
            fed.clear()
            return len(table.box.saved.listings()), len(fed)

        listed, feeds = table.sim.call(listing)
        assert feeds >= listed == 5
