"""Play goes on when parts fail, and one game never disturbs another."""

import shutil
import time

import pytest

from quartermaster.device.daemon.box import Box
from quartermaster.device.daemon.display import DIM_AFTER, SLEEP_AFTER
from quartermaster.device.errors import UserError
from quartermaster.device.game.orders import ExportGame, ShowBattle
from quartermaster.device.i18n import language
from quartermaster.device.oled.box_menu import box_menu
from quartermaster.device.oled.campaign import table as campaign_table
from quartermaster.device.oled.dialog import Dialog
from quartermaster.device.oled.screen.paint import paint
from quartermaster.device.store.errors import NotSaved
from quartermaster.device.store.journal import Journal
from quartermaster.drivers.signals import Health, Part, Trouble
from tests.device.table import Table, scenario_file
from tests.rules.play import command
from tests.scenarios import BATTLE, CAMPAIGN, WAR


def eventually(table, so):
    """The drivers' back-off is skipped; the limit only keeps a failure from hanging."""
    for _ in range(2000):
        if so():
            return True
        for clock in table.rig.clocks.values():
            clock.skip(0.05)
        time.sleep(0.01)
    return False


def shown(table):
    return table.sim.call(lambda: table.sim.daemon.screen)


def test_a_dead_reader_is_shown_and_cards_are_picked_until_it_is_back(sit_down):
    table = sit_down(BATTLE).tap("tank")
    table.rig.reader.unplug()
    assert eventually(table, lambda: shown(table).title == "Reader fault")
    table.press("back", "back").choose("Pick a card").press("up")
    assert (table.screen.title, table.screen.corner) == ("Car", "!")
    table.rig.reader.plug()
    assert eventually(table, lambda: not shown(table).corner)
    assert table.tap("gun").state["active"] == "gun"


def test_a_roll_made_while_the_display_fails_is_kept_and_then_shown(sit_down):
    table = sit_down(BATTLE).tap("no-ammo", "tank")
    table.rig.display.failing = True
    table.roll(3, 8)
    assert eventually(table, lambda: Part.DISPLAY in table.sim.daemon.session._troubles)
    table.rig.display.reset()
    table.rig.display.failing = False
    assert eventually(table, lambda: not table.sim.daemon.session._troubles)
    assert table.screen.dice == (3, 8)


def test_a_phone_is_not_a_card(sit_down):
    table = sit_down(BATTLE, enrolled=False).tap_tag("08123456")
    assert "phone or a bank card" in table.text
    assert table.box.game.cards.tags == {}


def test_an_idle_box_dims_and_sleeps_and_nobody_rolls_blind(sit_down):
    table = sit_down(BATTLE).tap("tank")
    bright = table.screen and table.rig.display.contrast
    assert table.wait(DIM_AFTER).screen and table.rig.display.contrast < bright
    table.wait(SLEEP_AFTER).rig.settle()
    assert table.rig.pixels().getbbox() is None
    assert table.press("roll").screen.dice == ()
    assert table.wait(SLEEP_AFTER).tap("foot").screen.title == "Foot"


def test_a_bug_becomes_an_error_screen_and_play_goes_on(sit_down, monkeypatch):
    table = sit_down(BATTLE)
    with monkeypatch.context() as patch:
        patch.setattr(Dialog, "tap", lambda dialog, tag, context: 1 / 0)
        assert table.tap("tank").screen.title == "Error"
    assert table.tap("tank").state["active"] == "tank"


def test_a_second_daemon_on_the_same_data_is_refused(sit_down, tmp_path):
    sit_down(BATTLE)
    with pytest.raises(UserError, match="already running"):
        Box(tmp_path / "data")


def test_a_new_game_from_a_dropped_file_keeps_the_old_one(tmp_path):
    (tmp_path / "scenarios").mkdir()
    scenario_file(tmp_path / "scenarios", CAMPAIGN, "winter")
    with Table(tmp_path) as table:
        battle = table.tap("panzers").state
        table.press("back").choose("The box", "New game", "winter", "Start without a GM")
        campaign = table.tap("red").press(*["up"] * 4).state
        assert campaign["sides"]["red"]["request"] == 5
        assert table.restart().state == campaign
        assert table.press("back").choose("Saved games", "1.", "Resume").state == battle
        assert table.restart().screen.title == "Panzer III"
        table.press("back").choose("The box", "Saved games", "2.", "Resume")
        assert table.state == campaign


def test_a_game_is_exported_and_imported_on_another_box(sit_down, tmp_path):
    table = sit_down(BATTLE, enrolled=False).tap("a").press("back").tap("a")
    table.press("back").choose("The box", "Saved games", "1.", "Export", "OK")
    shutil.copytree(tmp_path / "data/exchange", tmp_path / "other/exchange")
    with Table(tmp_path / "other", enrolled=False) as other:
        other.press("roll", "back", "back").choose("The box", "Import", "1-crossroads", "Import")
        assert other.state == table.state
        assert "Already drawn" in other.tap("a").text


def test_c5_the_menu_makes_no_second_copy_of_a_campaign(sit_down):
    table = sit_down(CAMPAIGN)
    table.sim.call(lambda: table.sim.daemon.act(ExportGame(1)))
    table.press("back").choose("Import", "1-long", "Import")
    assert table.box.saved.numbers() == [1]


def test_a_damaged_game_is_kept_and_what_can_be_read_is_offered(tmp_path):
    with Table(tmp_path) as table:
        table.tap("panzers", "gurkhas", "crusaders")
    file = tmp_path / "games/1.sqlite"
    damaged = file.read_bytes().replace(b'"card":"crusaders"', b'"card":"crusaderz"')
    file.write_bytes(damaged)
    with Table(tmp_path) as table:
        assert "The last game is damaged" in table.text
        table.choose("Saved games", "1.", "Recover")
        assert table.state["active"] == "gurkhas"
    assert file.read_bytes() == damaged


def test_the_language_is_chosen_in_the_menu_and_kept(sit_down):
    table = sit_down(BATTLE).press("back").choose("The box", "Language", "Français")
    assert table.screen.title == "Le boîtier"
    assert (language.current(), table.restart().box.settings.now.language) == ("fr", "fr")


def test_the_menu_shuts_the_pi_down_after_asking(sit_down):
    calls = []
    table = sit_down(BATTLE, power_off=lambda: calls.append("off"))
    assert table.press("back").choose("The box", "Shut down").screen.title == "Shut down?"
    assert calls == []
    assert table.press("down").screen.title == "Shutting down"
    assert calls == ["off"]


def test_a_change_of_game_that_cannot_be_saved_is_not_made(sit_down, monkeypatch):
    def disk_full(journal, record):
        raise NotSaved(OSError(28, "No space left on device"))

    table = sit_down(BATTLE)
    table.box.saved.start(table.box.game.scenario)
    monkeypatch.setattr(Journal, "append", disk_full)
    assert "Not saved" in table.press("back").choose("The box", "Saved games", "2.", "Resume").text
    assert table.box.game.number == 1


@pytest.mark.parametrize("saved", [True, False])
def test_the_die_shows_while_it_is_saved_but_its_verdict_and_beep_wait(
    sit_down, monkeypatch, saved
):
    table = sit_down(BATTLE).end_turn().tap("no-fuel", "tank")
    append, during = Journal.append, []

    def slow(journal, record):
        table.rig.settle()
        during.append((table.sim.daemon.screen, table.rig.pixels(), list(table.rig.beeps)))
        if not saved:
            raise NotSaved(OSError(28, "No space left on device"))
        return append(journal, record)

    assert table.screen.footer == "Roll to move"
    table.rig.beeps.clear()
    with monkeypatch.context() as patch:
        patch.setattr(Journal, "append", slow)
        after = table.press("roll").screen
    [(screen, pixels, beeps)] = during
    assert (screen.text(), beeps) == (["Tank", str(*screen.dice)], [])
    assert pixels.convert("1").tobytes() == paint(screen).tobytes()
    if not saved:
        assert after.title == "Refused"
        after = table.choose("OK").press("roll").screen
    assert after.dice == screen.dice and after.verdict


def test_a_bug_that_the_timeout_meets_gives_the_error_screen(sit_down, monkeypatch):
    table = sit_down(CAMPAIGN).tap("red")
    with monkeypatch.context() as patch:
        patch.setattr(campaign_table, "elsewhere", lambda context: 1 / 0)
        assert "Something went wrong" in table.wait(30).text
    assert "Turn 1" in table.choose("OK").text


def test_the_boxs_menu_keeps_its_places(sit_down):
    def rows():
        context = table.sim.call(lambda: table.sim.daemon.context("table"))
        return [choice.label for choice in box_menu(context).choices]

    table = sit_down(WAR)
    before = rows()
    for line in ("next-phase", "battle Ford guards lancers"):
        assert table.sim.call(lambda line=line: table.sim.daemon.act(command(line))).ok
    assert rows() == [*before, "Back to the campaign"]
    table.sim.call(lambda: table.sim.daemon.act(ShowBattle()))
    table.sim.daemon.emit(Health(Part.BUZZER, Trouble.FAILED))
    assert rows() == before
    assert "Buzzer fault" in table.press("back").choose("Help").text
