"""What a backup gives away, and what restoring one may change."""

import io
import zipfile
from contextlib import closing

import pytest
from click.testing import CliRunner

from quartermaster.device.cli import main
from quartermaster.device.daemon.box import Box
from quartermaster.device.errors import UserError
from quartermaster.device.game import backup
from quartermaster.device.game.custody import Custody
from quartermaster.device.game.game import started
from quartermaster.device.game.saved_games import SavedGames
from quartermaster.rules import commands as cmd
from tests.scenarios import battle, campaign
from tests.shared import ROOT

TAGS = {"gm": "04AAAAAAAAAA01", "red": "04AAAAAAAAAA02", "blue": "04AAAAAAAAAA03"}


@pytest.fixture
def box(tmp_path):
    with closing(Box(tmp_path / "old")) as box:
        box.start(campaign())
        for seat, tag in TAGS.items():
            box.game.enrol(seat, tag)
        yield box


@pytest.fixture
def new(tmp_path):
    return SavedGames(tmp_path / "new")


def back_up(box, agreed=()):
    file = box.saved.data.with_name("backup.zip")
    file.write_bytes(backup.make(box.saved, Custody(box.saved, agreed), None)[0])
    return file


def members(file):
    with zipfile.ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def secret(saved, number):
    return started(saved.journal(number)).secret


def test_without_consent_a_backup_is_the_same_whatever_the_campaign_holds(box):
    box.game.seal()
    box.saved.export(1)
    before = back_up(box).read_bytes()
    box.game.do(cmd.Request("red", 7), "red")
    assert back_up(box).read_bytes() == before
    assert list(members(io.BytesIO(before))) == ["settings.json"]


def test_an_earlier_game_does_not_give_away_a_running_campaigns_cards(box, new):
    box.game.do(cmd.EndGame("red"))
    box.start(campaign(), "campaign")  # as if built in, so that its scenario is no secret
    box.game.seal()
    box.settings.change(deck={"card:40": TAGS["gm"]})
    assert box.game.cards.tags == TAGS
    files = members(back_up(box))
    assert "games/1.qmgame" in files and b"04AAAA" not in b"".join(files.values())
    backup.restore(back_up(box, agreed=[2]), new, None)
    assert new.open(1).cards.tags == new.open(2).cards.tags == TAGS


def test_a_campaign_that_has_not_begun_gives_away_no_link_on_either_box(box, new, tmp_path):
    file = back_up(box)
    for _ in range(2):
        backup.restore(file, new, None)
    (tmp_path / "peek.qmgame").write_bytes(members(file)["games/1.qmgame"])
    peek = SavedGames(tmp_path / "peek")
    peek.import_(tmp_path / "peek.qmgame")
    assert len({secret(saved, 1) for saved in (box.saved, new, peek)}) == 3
    assert new.numbers() == [1] and new.open(1).cards.tags == TAGS


def test_a_damaged_game_is_named_and_stops_no_other(box):
    box.start(battle())
    (box.saved.data / "games/1.sqlite").write_bytes(b"rubbish" * 1000)
    content, lines = backup.make(box.saved, Custody(box.saved, ()), None)
    assert "Left out: game 1" in lines[2] and "games/2.qmgame" in members(io.BytesIO(content))


def test_the_layout_is_fixed_and_a_bad_member_stops_no_other(new, tmp_path):
    file = tmp_path / "backup.zip"
    with zipfile.ZipFile(file, "w") as archive:
        rows = '[["settings", 1, {"game": 9, "language": "es"}]]'
        archive.writestr("settings.json", f'{{"format": "quartermaster-game", "rows": {rows}}}')
        archive.writestr("games/3.qmgame", '{"format": "quartermaster-game", "rows": []}')
        archive.write(ROOT / "tests/saves/format-1/exchange/1-crossroads.qmgame", "games/9.qmgame")
        archive.writestr("scenarios/../../out.toml", "")
        archive.writestr("scenarios/Ours.toml", "kind = 'battle'")
    told = backup.restore(file, new, None)
    assert (told.game, told.settings.language) == (1, "es") and "Left out: game 3" in told.lines[2]
    assert [path.name for path in tmp_path.rglob("*.toml")] == ["Ours.toml"]


@pytest.mark.parametrize("keep", [0, 0.5, 0.99])
def test_a_backup_cut_short_changes_nothing(box, new, keep):
    file = back_up(box)
    file.write_bytes(file.read_bytes()[: int(keep * file.stat().st_size)])
    with pytest.raises(UserError, match="not a whole backup"):
        backup.restore(file, new, None)
    assert not new.data.exists()


def test_the_command_line_carries_everything_and_keeps_the_boxs_own_settings(box, new, tmp_path):
    def run(command, data):
        result = CliRunner().invoke(main, [command, str(tmp_path / "all.zip"), "--data", str(data)])
        return result.exit_code, result.output

    box.game.do(cmd.Request("red", 7), "red")
    box.settings.change(language="fr", deck={"card:1": "A1", "card:2": "A2", "card:3": "A3"})
    box.start(battle())
    box.resume(1)
    assert run("backup", box.saved.data) == (0, "Games: 2\nScenarios: 0\n")
    assert "already running" in run("restore", box.saved.data)[1]
    with closing(Box(new.data)) as other:
        other.settings.change(language="es", deck={"card:1": "A2"})
    assert run("restore", new.data)[0] == 0
    with closing(Box(new.data)) as other:
        other.open_last()
        assert other.game.view("gm").sides["red"].request == 7
        assert other.settings.now.language == "es"
        assert other.settings.now.deck == {"card:1": "A2", "card:3": "A3"}


@pytest.mark.parametrize(
    ("old", "present", "taken", "words"),
    [
        ("lang = 'fr'", "#lang = 'es'", True, "from the next start"),
        ("lang = 'fr'", "lang = 'es'", False, "copy config.toml out of the backup"),
        ("data = '/srv/games'", "", False, "copy config.toml out of the backup"),
        ("lang = 'xx'", "", False, "Left out: config.toml"),
    ],
)
def test_a_sound_config_replaces_one_that_sets_nothing(
    box, new, tmp_path, old, present, taken, words
):
    config, file = tmp_path / "config.toml", tmp_path / "backup.zip"
    config.write_text(old)
    file.write_bytes(backup.make(box.saved, Custody(box.saved, ()), config)[0])
    config.write_text(present)
    assert words in backup.restore(file, new, config).lines[-1]
    assert config.read_text() == (old if taken else present)


def test_a_config_that_cannot_be_written_is_restored_beside_the_games(
    box, new, tmp_path, monkeypatch
):
    old, file = tmp_path / "old.toml", tmp_path / "backup.zip"
    old.write_text("lang = 'fr'")
    file.write_bytes(backup.make(box.saved, Custody(box.saved, ()), old)[0])
    monkeypatch.setattr(backup, "SYSTEM_DATA", new.data)
    assert "next start" in backup.restore(file, new, tmp_path / "none.toml").lines[-1]
    assert (new.data / backup.RESTORED).read_text() == "lang = 'fr'"


def test_a_backup_keeps_what_is_archived_and_what_can_be_read_of_a_damaged_game(box, new):
    box.game.do(cmd.EndGame("red"))
    box.start(battle())
    for card in ("tank", "foot"):
        box.game.do(cmd.Draw(card))
    box.start(battle())
    box.saved.archive(1)
    journal = box.saved.journal(2).path
    journal.write_bytes(journal.read_bytes().replace(b'"card":"foot"', b'"card":"feet"'))
    assert "Game 2 is damaged" in backup.make(box.saved, Custody(box.saved), None)[1][2]
    backup.restore(back_up(box), new, None)
    assert (new.archived(), new.numbers()) == ([1], [3, 2])
    assert new.open(2).view("gm").battle.active == "tank"
