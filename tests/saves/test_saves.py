"""A data folder of each format version. One that was released is never made again."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from quartermaster.device.daemon.box import Box
from quartermaster.device.game import backup
from quartermaster.device.present.kinds import summary
from quartermaster.device.store.records import Acted, OfBattle, Record, Settings
from quartermaster.rules.dice import RollKey
from quartermaster.rules.events import Event, RequestUsed, Rested, Resupplied, Returned

SAMPLES = sorted(Path(__file__).parent.glob("format-*"))


@pytest.fixture(params=SAMPLES, ids=lambda sample: sample.name)
def box(request, tmp_path):
    with closing(Box(shutil.copytree(request.param, tmp_path / "data"))) as box:
        yield box


def only(state, like):
    """Without the fields that a later release has added."""
    if not (isinstance(state, dict) and like):
        return state
    return {key: only(state[key], like[key]) for key in like}


def test_games_cards_links_and_dice_are_as_they_were(box):
    for number, was in json.loads((box.saved.data / "expected.json").read_text()).items():
        box.resume(int(number))
        game = box.whole
        assert only(summary(game.view("gm")), was["state"]) == was["state"]
        assert (game.cards.tags, game.token("red")) == (was["tags"], was["link"])
        assert list(game.dice.roll(RollKey(9, "tank", "shot", 1), 2)) == was["shot"]
        assert game.undo().events


def test_settings_and_exports_open(box):
    assert (box.settings.now.game, box.settings.now.language) == (2, "es")
    [export] = box.saved.exported()
    assert box.saved.open(box.saved.import_(export)).view("gm") == box.saved.open(1).view("gm")


def test_a_backup_that_format_2_wrote_restores(tmp_path):
    expected = json.loads((SAMPLES[1] / "expected.json").read_text())["2"]
    with closing(Box(tmp_path)) as box:
        told = backup.restore(SAMPLES[1] / "backup.zip", box.saved, None)
        game = box.saved.open(told.game)
        assert only(summary(game.view("gm")), expected["state"]) == expected["state"]
        assert (len(told.added), game.token("red")) == (3, expected["link"])


def test_the_newest_sample_holds_every_kind_of_row_and_event(tmp_path):
    with closing(Box(shutil.copytree(SAMPLES[-1], tmp_path / "data"))) as box:
        rows = [row for n in box.saved.numbers() for _, row in box.saved.journal(n).read()]
    assert {*map(type, rows), Settings, OfBattle} == set(Record.__args__)  # format 2 has the last
    events = (event for row in rows if isinstance(row, Acted) for event in row.action.events)
    assert set(map(type, events)) == set(Event.__args__)


def test_format_1_events_are_given_their_outcomes(tmp_path):
    with closing(Box(shutil.copytree(SAMPLES[0], tmp_path / "data"))) as box:
        rows = [row for _, row in box.saved.journal(1).read(Acted)]
    events = (event for row in rows for event in row.action.events)
    outcomes = {(type(e), e.restored) for e in events if isinstance(e, Returned | Resupplied)}
    assert outcomes == {(Returned, ("fuel",)), (Resupplied, ("fuel", "ammo"))}


def test_a_format_1_truce_is_given_its_outcomes_once_for_each_side(tmp_path):
    with closing(Box(shutil.copytree(SAMPLES[0], tmp_path / "data"))) as box:
        events = [e for _, row in box.saved.journal(2).read(Acted) for e in row.action.events]
    outcomes = [e for e in events if isinstance(e, RequestUsed | Rested)]
    sides = ("red", "blue")
    assert outcomes == [*map(RequestUsed, sides), *(Rested(side, None, 9) for side in sides)]


def test_what_was_done_in_format_1_is_no_news(tmp_path):
    with closing(Box(shutil.copytree(SAMPLES[0], tmp_path / "data"))) as box:
        box.resume(2)
        assert not any(map(box.whole.unseen.of, box.whole.seats))
        box.whole.undo()  # of its end
        assert len(box.saved.open(2).unseen.of("red")) == 1


def test_format_2_keeps_the_numbered_deck_the_archive_and_the_dates(tmp_path):
    with closing(Box(shutil.copytree(SAMPLES[1], tmp_path / "data"))) as box:
        assert (box.saved.archived(), str(box.saved.listing(3).played)) == ([3], "2026-12-25")
        box.resume(3)
        assert box.tags.cards(box.game).tags == {"tank": "04c1", "red+1": "04c7", "no-fuel": "04cf"}
        box.resume(2)
        assert list(box.whole.on_box.scenario.numbers.values())[:2] == [1, 2]


@pytest.mark.parametrize("sample", SAMPLES[:2], ids=lambda sample: sample.name)
def test_games_of_the_first_two_formats_still_pass_on_the_score_or_more(tmp_path, sample):
    with closing(Box(shutil.copytree(sample, tmp_path / "data"))) as box:
        battle, campaign = (box.saved.open(number).scenario for number in (1, 2))
    for terms in (battle, campaign.battles):
        assert (terms.experience_test, terms.experience["veteran"]) == ("over", 5)
