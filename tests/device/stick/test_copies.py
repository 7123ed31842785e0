"""Several copies of one campaign: none is lost, the furthest is played, and consent goes back."""

import shutil
import zipfile
from contextlib import closing

import pytest
from click.testing import CliRunner

from quartermaster.device.cli import main
from quartermaster.device.daemon.box import Box
from quartermaster.device.errors import UserError
from quartermaster.device.game import backup, history
from quartermaster.device.game.custody import ConsentNeeded
from quartermaster.device.game.orders import ImportGame, RecoverGame, ResumeGame
from quartermaster.device.game.saved_games import SavedGames
from quartermaster.device.game.unseen import Unseen
from quartermaster.device.store import portable
from quartermaster.device.store.errors import Damaged
from quartermaster.rules import commands as cmd
from tests.device.stick.test_stick import Player, no_child, stick  # noqa: F401
from tests.scenarios import campaign
from tests.shared import ROOT


def run(data, *words):
    result = CliRunner().invoke(main, [*map(str, words), "--data", str(data)])
    assert result.exit_code == 0, result.output
    return result.output


def played(data):
    with closing(Box(data)) as box:
        box.open_last()
        return box.whole.number, box.whole.view("gm").turn


def play(data, *commands):
    with closing(Box(data)) as box:
        box.open_last()
        for command in commands:
            box.whole.do(command)


@pytest.fixture
def kept(tmp_path):
    """A campaign's backups and exports, of turns 2 and 9."""
    with closing(Box(tmp_path / "first")) as box:
        box.start(campaign())
    for turn, more in ((2, 1), (9, 7)):
        play(tmp_path / "first", *[cmd.EndTurn()] * more)
        run(tmp_path / "first", "backup", tmp_path / f"{turn}.zip")
        run(tmp_path / "first", "games", "export", 1, "-o", tmp_path / f"{turn}.qmgame")
    return tmp_path


@pytest.fixture
def data(kept):
    """A box with turn 2."""
    run(kept / "data", "restore", kept / "2.zip")
    return kept / "data"


def test_the_further_backup_is_played_and_the_earlier_then_adds_nothing(kept, data):
    said = run(data, "restore", kept / "9.zip")
    assert "Game 2 has gone further than game 1, and is the one played." in said
    assert played(data) == (2, 9)
    assert "as far or further: 1" in run(data, "restore", kept / "2.zip")
    assert (played(data), SavedGames(data).numbers()) == ((2, 9), [2, 1])


def test_an_imported_further_copy_is_played_at_the_next_start(kept, data):
    assert "has gone further" in run(data, "games", "import", kept / "9.qmgame")
    assert run(data, "games", "list").startswith("* 2.")
    assert run(data, "report", "--markdown") == run(data, "report", "--markdown", 2)
    assert played(data) == (2, 9)


def test_to_look_or_revoke_parts_no_copies_and_a_revoked_link_stays_dead(kept, data):
    with closing(Box(data)) as box:
        box.open_last()
        leaked = box.whole.token("red")
        box.whole.look("blue")
        box.whole.revoke("red")
        box.whole.enrol("blue", "new card", agreed=True)
        links = [box.whole.token(seat) for seat in box.whole.seats]
    run(data, "restore", kept / "9.zip")
    game = SavedGames(data).open()
    assert (game.number, game.cards.tags) == (2, {"blue": "new card"})
    assert [game.token(seat) for seat in game.seats] == links and leaked not in links


def test_a_recovered_campaign_gives_way_to_its_further_backup(kept):
    data, file = kept / "first", kept / "first/games/1.sqlite"
    file.write_bytes(file.read_bytes().replace(b'"turn":4', b'"turn":5'))
    run(data, "games", "recover", 1)
    assert played(data) == (2, 3)
    with closing(Box(data)) as box:
        box.open_last()
        with pytest.raises(ConsentNeeded):
            box.perform(box.whole, RecoverGame(1))
    run(data, "restore", kept / "9.zip")
    assert played(data) == (3, 9)


@pytest.mark.parametrize("resumed", [1, 2])
def test_a_backup_of_two_copies_restores_both_and_which_was_played(kept, data, resumed):
    run(data, "restore", kept / "9.zip")
    assert "set aside" in run(data, "games", "resume", resumed)
    run(data, "backup", kept / "both.zip")
    assert "New games: 2" in run(kept / "new", "restore", kept / "both.zip")
    assert played(kept / "new") == played(data) == (resumed, {1: 2, 2: 9}[resumed])


def test_copies_that_have_parted_are_both_kept_and_consent_chooses(kept, data):
    play(data, cmd.Request("red", 7))
    assert "Games 1 and 2 have parted" in run(data, "restore", kept / "9.zip")
    assert played(data) == (1, 2)
    with closing(Box(data)) as box:
        box.open_last()
        for number, other in ((2, 1), (1, 2)):
            with pytest.raises(ConsentNeeded):
                box.perform(box.whole, ResumeGame(number))
            box.perform(box.whole, ResumeGame(number, agreed=frozenset([other])))
            box.perform(box.whole, ResumeGame(number))


def test_going_back_needs_consent_whether_or_not_anything_was_done_since(kept):
    with closing(Box(kept / "first")) as box:
        box.open_last()
        for turn in (9, 2):
            with pytest.raises(ConsentNeeded):
                box.perform(box.whole, ImportGame(kept / f"{turn}.qmgame"))
        assert box.saved.numbers() == [1]
        box.perform(box.whole, ImportGame(kept / "2.qmgame", agreed=frozenset([1])))
    assert played(kept / "first") == (2, 2)


@pytest.mark.usefixtures("no_child")
def test_the_stick_takes_a_further_copy_and_goes_back_by_consent(kept, data, stick):  # noqa: F811
    shutil.copy(kept / "9.qmgame", stick)
    with Player(data, stick) as player:
        assert "has gone further" in player.open_stick().choose("Take a game", "9").read()
        assert player.state["turn"] == 9
        player.press("back", "back").choose("Saved games", "1.", "Resume")
        assert "Must tap to agree: Game master" in player.text
        assert player.tap("red").state["turn"] == 9
        assert player.tap("gm").choose("I agree").state["turn"] == 2


@pytest.mark.parametrize("folder", ["quartermaster-backup/", "a/b/", "backup\\"])
def test_a_backup_that_was_zipped_again_inside_its_folder(kept, folder):
    with zipfile.ZipFile(kept / "9.zip") as old, zipfile.ZipFile(kept / "again.zip", "w") as new:
        new.writestr(f"__MACOSX/{folder}._settings.json", "")
        for name in old.namelist():
            new.writestr(folder + name, old.read(name))
    run(kept / "data", "restore", kept / "again.zip")
    assert played(kept / "data") == (1, 9)


def test_whatever_can_be_written_can_be_read_back(kept, monkeypatch):
    records, size = portable.read(kept / "9.qmgame"), (kept / "9.qmgame").stat().st_size
    monkeypatch.setattr(portable, "MAX_MEGABYTES", (size + 0.5) / 1e6)
    portable.write(kept / "just.qmgame", records)
    assert backup.restore(kept / "9.zip", SavedGames(kept / "data"), None).added == [1]
    with pytest.raises(UserError, match="the limit for a saved game"):
        portable.write(kept / "over.qmgame", [*records, records[-1]])


def test_what_was_done_in_format_1_is_no_news_after_a_restore_either(tmp_path):
    old = shutil.copytree(ROOT / "tests/saves/format-1", tmp_path / "old")
    run(old, "backup", tmp_path / "old.zip")
    run(tmp_path / "new", "restore", tmp_path / "old.zip")
    game = SavedGames(tmp_path / "new").open(2)
    assert not any(game.unseen.of(seat) for seat in game.seats)


def test_unsealing_a_game_leaves_another_on_the_box(data):
    run(data, "games", "start", "demo")
    run(data, "games", "unseal", 1)
    assert (played(data)[0], SavedGames(data).open(1).cards.sealed) == (2, False)


def test_only_events_that_do_not_apply_are_blamed_on_the_save(data, monkeypatch):
    def bug(*_arguments):
        raise KeyError("wording")

    monkeypatch.setattr(Unseen, "note", bug)
    with pytest.raises(KeyError):
        SavedGames(data).open()
    monkeypatch.undo()
    monkeypatch.setattr(history, "apply", bug)
    with pytest.raises(Damaged):
        SavedGames(data).open()
