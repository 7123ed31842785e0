"""The whole card game by cards and buttons, what it costs, and the faults of a hasty hand."""

from statistics import mean

import pytest
from msgspec.structs import replace

from quartermaster.device.game import deck
from quartermaster.device.oled.battle import menus
from quartermaster.device.oled.pages import Choice, Go
from quartermaster.device.present.battle import sheet
from quartermaster.drivers.signals import Button
from quartermaster.rules import commands as cmd
from quartermaster.rules.scenario import MoraleTerms
from tests.bench import games
from tests.bench.presses import cheapest, explore
from tests.device.oled.test_presses import SHORT, costs, tap
from tests.rules.play import command
from tests.scenarios import BATTLE, CARD_GAME, battle


@pytest.fixture
def table(sit_down):
    return sit_down(BATTLE | CARD_GAME)


def give(table, script):
    for line in script.split(";"):
        assert table.sim.call(lambda line=line: table.sim.daemon.act(command(line))).ok
    return table


def test_each_card_of_a_unit_is_tapped_and_shows_its_ap(table):
    assert table.tap("foot/2").text.startswith("Foot 2 AP May move and fire")
    assert table.tap("tank", "foot").state["active"] == "foot"
    assert "Already drawn" in table.tap("tank", "foot/2").text


def test_hidden_units_are_picked_or_tapped(table):
    assert table.tap("hidden-blue").text.startswith("Hidden: Blue army Each has 4 AP.")
    assert table.press("roll", "down").text.startswith("Gun 4 AP · Hidden")
    assert (table.tap("car/2").state["active"], table.state["called"]) == ("car", [])


def test_a_called_units_card_that_is_still_in_the_deck_is_drawn(table):
    assert table.tap("tank", "bonus", "tank").state["called"] == ["lorry"]
    assert "tank/2" in table.state["deck"]
    assert (table.tap("lorry").state["called"], "lorry" in table.state["deck"]) == ([], False)


def test_down_alone_does_not_pass_on_to_the_last_called_unit(table):
    give(table, "shortage fuel on; shortage ammo on; draw bonus; call tank")
    assert table.press("down").state["active"] == "tank"
    assert table.press("roll").state["active"] == "lorry"


def test_hits_then_a_rally_then_the_fuel_roll(table):
    table.tap("no-fuel").press("up", "up").pick("Tank").press("up")
    assert table.roll(9, 10).text.startswith("Tank 9 10 FAILS 2 Demoralised")
    assert "Demoralised, morale 6 Rally on 6 or less" in table.tap("tank").text
    assert "RALLIES Pinned" in table.roll(6).text
    assert "OUT OF FUEL" in table.roll(4).text
    assert "Tank: no fuel, Pinned" in table.press("up").text


def test_an_arrival_is_one_tap_and_one_press(table):
    assert "Pass on 3 or less" in table.end_turn().tap("paras").text
    assert "ARRIVES" in table.roll(3).text


def test_a_dump_is_reached_and_captured(table):
    assert table.tap("dump").text == "Dump Gun is at it (ammo)"
    table.press("roll", "up", "up").pick("Dump").press("up").choose("Captured by Red army")
    assert table.state["profiles"]["dump"]["side"] == "red"


@pytest.mark.parametrize("dice", ["box", "own"])
def test_up_to_three_hits_on_any_of_25_units_cost_eight_presses_and_a_loss_still_six(
    tmp_path, dice
):
    scenario = replace(games.bulge(), dice=dice, morale=MoraleTerms())
    with games.unwired(games.save(tmp_path, scenario)) as box:
        tap(box, "able")
        found = costs(box, 9)
    hits = [found[cmd.Hits(u, n, dice == "own")] for u in scenario.fighters for n in (1, 2, 3)]
    assert mean(hits) <= 8
    assert mean(found[cmd.Destroy(unit)] for unit in scenario.all_units) <= 6


@pytest.mark.parametrize("settings", [{}, {"dice": "own"}, {"deck": "box"}])
def test_each_of_nine_called_units_costs_three_presses(tmp_path, settings):
    units = [{"id": f"u{n}", "side": "red", "hidden": True, "motorised": True} for n in range(9)]
    scenario = battle(units=units, supply_units=[], **settings)
    with games.unwired(games.save(tmp_path, scenario)) as box:
        for order in (*SHORT, cmd.Draw("hidden-red")):
            box.act(order)
        while left := box.game.view("gm").battle.callable:
            assert max(len(cheapest(box, cmd.Call(unit))) for unit in left) <= 3
            box.act(cmd.Call(left[0]))


@pytest.mark.parametrize(
    "script", ["join red Levy", "correct gun ammo no", "rename gun Flak", "last-turn 9", "undo"]
)
def test_on_a_notice_roll_only_closes_it(sit_down, script):
    table = sit_down(BATTLE).tap("no-ammo", "foot")
    before = (table.roll(1, 2).hold("back") if script == "undo" else give(table, script)).state
    assert table.screen.footer == "OK"
    assert (table.press("roll").screen.footer, table.screen.dice, table.state) == (
        "Fire",
        (),
        before,
    )


def test_an_undone_correction_is_named_on_the_first_checklist(sit_down):
    table = give(sit_down(BATTLE), "correct tank fuel no").press("roll").hold("back")
    assert table.text.startswith("UNDONE Tank: Out of fuel (correction)")


def test_the_menus_keep_their_places(tmp_path):
    def places(page):
        return tuple(choice.label.strip("(…)") for choice in page.choices)

    mains, of_a_unit = set(), set()
    script = "draw lorry; leave; draw no-ammo; draw dump; destroy foot; end-turn; draw tank"
    with games.unwired(games.save(tmp_path, battle(**CARD_GAME))) as box:
        for line in script.split(";"):
            assert box.act(command(line)).ok
            context = box.context("gm")
            mains.add(places(menus.main(context)))
            of_a_unit.add(places(menus.units(context).choices[1].open(context)))
    assert len(mains) == len(of_a_unit) == 1


def test_units_are_listed_in_the_order_of_their_cards(tmp_path):
    with games.unwired(games.save(tmp_path, deck.numbered(battle()))) as box:
        names = [choice.label for choice in menus.units(box.context("gm")).choices]
    assert names == ["1 Tank", "2 Foot", "3 Truck", "4 Car", "5 Gun", "6 Van"]


def test_a_unit_added_to_the_numbered_deck_has_one_number(tmp_path):
    with games.unwired(games.save(tmp_path, deck.numbered(battle()))) as box:
        box.act(next(order for order, _presses in explore(box) if isinstance(order, cmd.Join)))
        assert box.screen.title == "7 New unit"


def test_down_pressed_to_scroll_does_nothing_in_any_list(tmp_path):
    with games.unwired(games.save(tmp_path, battle(**CARD_GAME))) as box:
        tap(box, "no-ammo", "lorry")
        for order, presses in explore(box, 9):
            assert presses[-2:] != (Button.DOWN,) * 2, (order, presses)


def test_a_tap_does_not_let_an_unnamed_double_lapse(sit_down):
    table = sit_down(BATTLE).tap("no-ammo", "tank").press("up").roll(3, 3)
    assert "Name the double" in table.tap("gun").text and table.state["shooters"]
    assert not table.press("roll").pick("Car").tap("gun").state["units"]["car"]["ammo"]
    table.press("up").roll(3, 3).tap("foot").press("down")
    assert (table.state["active"], table.state["shooters"]) == ("foot", [])


def test_after_the_last_turn_the_box_asks_who_won(sit_down):
    table = sit_down(BATTLE | {"last_turn": 1}).end_turn()
    assert table.press("roll", "roll", "roll").state["winner"] is None
    assert "Game over Victory for Red army" in table.press("down").text


def test_a_unit_added_in_the_last_turn_is_warned_of(sit_down):
    table = give(sit_down(BATTLE | {"last_turn": 1}).tap("tank"), "join red Levy")
    assert "no next turn" in table.text


def test_an_empty_unit_can_fire_in_defence(sit_down):
    table = sit_down(BATTLE).tap("no-ammo", "foot").roll(2, 2).tap("tank", "foot")
    assert len(table.choose("Defensive fire").screen.dice) == 2


def test_with_no_cards_none_is_set_aside(sit_down):
    table = give(sit_down(BATTLE | {"deck": "box"}, enrolled=False), "draw no-ammo")
    assert "SHORTAGE" in table.text and "aside" not in table.text


@pytest.mark.parametrize("part", ["steps", "reactions", "end_turn"])
@pytest.mark.parametrize("change", [lambda offers: offers[::-1], lambda offers: offers[1:]])
def test_offers_that_are_reordered_or_removed_change_no_buttons_meaning(
    tmp_path, monkeypatch, part, change
):
    def meanings(box):
        box.dialog.follow(Choice(then=Go.HOME))
        return {presses: order for order, presses in explore(box, 2)}

    with games.unwired(games.save(tmp_path, battle())) as box:
        for order in (*SHORT, cmd.Draw("tank")):
            box.act(order)
        before, made = meanings(box), getattr(sheet.Sheet, part)
        getter = getattr(made, "fget", None) or made.func
        monkeypatch.setattr(sheet.Sheet, part, property(lambda self: change(getter(self))))
        after = meanings(box)
    kept = before.keys() & after.keys()
    assert len(kept) >= 2 and all(after[presses] == before[presses] for presses in kept)
