"""A journal that is newer or damaged is never changed, and never read wrongly."""

import json
import random
import shutil
import sqlite3
from contextlib import closing, suppress

import msgspec
import pytest

from quartermaster.device.errors import UserError
from quartermaster.device.game.saved_games import SavedGames
from quartermaster.device.store import records
from quartermaster.device.store.errors import Damaged, Newer, Unreadable
from quartermaster.device.store.records import Settings
from quartermaster.device.store.settings import SettingsStore
from quartermaster.rules import commands as cmd
from quartermaster.rules import events as ev
from quartermaster.rules import undo
from quartermaster.rules.battle import record
from tests.scenarios import battle

TURNS = 120


@pytest.fixture
def saved(tmp_path):
    saved = SavedGames(tmp_path / "data")
    game = saved.open(saved.start(battle()))
    for _ in range(TURNS - 1):
        game.do(cmd.EndTurn())
    game.journal.close()
    return saved


def files(saved):
    return {file.name: file.read_bytes() for file in (saved.data / "games").iterdir()}


def tamper(saved, sql):
    with closing(sqlite3.connect(saved.journal(1).path, isolation_level=None)) as db:
        db.execute(sql)


def test_it_is_written_with_wal_and_full_syncs(saved):
    game = saved.open()
    game.do(cmd.EndTurn())
    modes = [
        game.journal._writer.execute(f"PRAGMA {p}").fetchone()
        for p in ("journal_mode", "synchronous")
    ]
    assert modes == [("wal",), (2,)]


def test_a_newer_format_is_left_untouched(saved):
    tamper(saved, f"PRAGMA user_version = {records.FORMAT + 1}")
    before = files(saved)
    for attempt in (saved.open, saved.recover):
        with pytest.raises(Newer, match="newer Quartermaster"):
            attempt(1)
    assert files(saved) == before


def test_a_game_that_a_later_release_played_on_is_newer_and_not_damaged(saved, monkeypatch):
    with monkeypatch.context() as later_release:
        later_release.setattr(records, "FORMAT", records.FORMAT + 1)
        game = saved.open()
        game.do(cmd.EndTurn())
        game.journal.close()
    with pytest.raises(Newer):
        saved.open()


def test_a_bug_in_apply_changes_nothing_and_leaves_a_save_that_opens(saved, monkeypatch):
    game, sound = saved.open(), record.apply
    before = game.view("gm")

    def faulty(battle, event):
        return battle.units["nobody"] if isinstance(event, ev.Destroyed) else sound(battle, event)

    monkeypatch.setattr(record, "apply", faulty)
    with pytest.raises(KeyError):
        game.do(cmd.Destroy("tank"))
    assert game.view("gm") == saved.open().view("gm") == before


def test_a_bug_in_undo_changes_nothing(saved, monkeypatch):
    game = saved.open()
    before = game.view("gm")
    monkeypatch.setattr(undo, "without", lambda steps, number: steps[number])
    with pytest.raises(IndexError):
        game.undo()
    assert game.view("gm") == saved.open().view("gm") == before


def test_what_could_not_be_read_back_is_not_written(saved):
    game = saved.open()
    before = game.view("gm")
    with pytest.raises(msgspec.ValidationError):
        game.do(cmd.UseDice(own="yes"))
    assert game.view("gm") == saved.open().view("gm") == before


def test_a_missing_row_is_noticed(saved):
    tamper(saved, "DELETE FROM journal WHERE number = 50")
    with pytest.raises(Damaged):
        saved.open()
    assert saved.listing(saved.recover(1)).turn == 48


def test_most_of_a_truncated_file_is_recovered(saved):
    path = saved.journal(1).path
    path.write_bytes(path.read_bytes()[:-5000])
    assert saved.listing(1).unreadable
    assert TURNS / 2 < saved.listing(saved.recover(1)).turn < TURNS


@pytest.mark.parametrize("seed", range(4))
def test_any_damage_opens_whole_or_is_refused_untouched(saved, seed):
    rng, path = random.Random(seed), saved.journal(1).path
    good, whole = path.read_bytes(), saved.open().view("gm")
    refused = 0
    for _ in range(40):
        at, size = rng.randrange(len(good)), rng.choice([1, 1, 16, 4096])
        bad = rng.choice([good[:at] + rng.randbytes(size) + good[at + size :], good[:at], b""])
        path.write_bytes(bad)
        try:
            assert saved.open(1).view("gm") == whole
        except Unreadable:
            refused += 1
            with suppress(UserError):
                assert saved.listing(saved.recover(1)).turn <= TURNS
        assert path.read_bytes() == bad
    assert refused > 20


def test_a_log_left_by_a_crash_is_read_and_its_number_is_not_reused(saved, tmp_path):
    game = saved.open()
    game.do(cmd.EndTurn())
    crashed = SavedGames(shutil.copytree(saved.data, tmp_path / "crashed"))
    assert crashed.listing(1).turn == TURNS + 1
    crashed.journal(1).path.unlink()
    assert crashed.start(battle()) == 2


def test_damaged_settings_are_kept_and_go_on_in_a_new_file(tmp_path):
    with closing(SettingsStore(tmp_path)) as settings:
        settings.change(language="fr")
        settings.change(game=7)
    file = tmp_path / "settings/1.sqlite"
    file.write_bytes(damaged := file.read_bytes().replace(b'"game":7', b'"game":8'))
    with closing(SettingsStore(tmp_path)) as settings:
        settings.change(game=2)
    assert (SettingsStore(tmp_path).now, file.read_bytes()) == (Settings(2, "fr"), damaged)


@pytest.mark.parametrize(
    "spoil",
    [
        lambda text: text[:-40],
        lambda text: "kind = 'battle'",
        lambda text: "[" * 100_000,
        lambda text: json.dumps(json.loads(text) | {"rows": json.loads(text)["rows"][1:]}),
        lambda text: text.replace('{"is":"turn-began","turn":9}', '{"is":"left","unit":"nobody"}'),
        lambda text: text.replace('{"is":"turn-began","turn":9}', '{"is":"turn-ended"}'),
    ],
)
def test_a_spoilt_export_is_refused_and_adds_nothing(saved, spoil):
    file = saved.export(1)
    assert saved.open(saved.import_(file)).view("gm") == saved.open(1).view("gm")
    file.write_text(spoil(file.read_text()))
    with pytest.raises(UserError, match=file.name):
        saved.import_(file)
    assert saved.numbers() == [2, 1]


def test_a_draft_left_by_a_power_cut_is_cleared_away(saved):
    shutil.copy(saved.journal(1).path, saved.data / "games/.2.sqlite.draft")
    assert saved.listing(saved.start(battle())).turn == 1
    assert sorted(files(saved)) == ["1.sqlite", "2.sqlite"]
