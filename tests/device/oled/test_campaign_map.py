"""A campaign on a map, by cards and buttons."""

from contextlib import closing

import pytest

from quartermaster.device.daemon.box import Box
from quartermaster.device.daemon.daemon import Daemon
from quartermaster.device.files import scenarios
from quartermaster.drivers.signals import Button, Pressed, Tapped
from quartermaster.rules import commands as cmd
from tests.bench.presses import explore
from tests.device.daemon.test_secrecy import Room
from tests.device.table import Table
from tests.scenarios import FRONT, front

NO_CHANGE = ("roll",) * 4


def opens(table, general):
    """The truce question, the news, and not ready yet."""
    return table.tap(general).press(*NO_CHANGE).choose("OK", "Not now")


def test_a_turn_of_the_built_in_campaign_with_no_gm(tmp_path):
    def ready(general):
        return table.tap(general).press(*NO_CHANGE).choose("OK", "Ready to end the turn")

    with Table(tmp_path, scenarios.locate("sicily"), gm=False) as table:
        opens(table, "allies").choose("March", "2nd Armored", "Licata")
        assert "March to Licata" in table.text
        table.press("up").choose("Further", "Enna", "OK", "Units", "2nd Armored")
        assert "Shermans: Regular, Motorised" in table.choose("Shermans").text
        opens(table, "axis").choose("March", "Assietta", "Licata").press("up").choose("Stay")
        for general in ("allies", "axis"):
            ready(general)
        assert "Combat Enna: Being fought" in table.text

        opens(table, "allies").choose("Map", "Sightings")
        assert table.text.startswith("Sightings Enna: Sixth Army ×1 (this turn)")
        table.press("back", "back").choose("Battles", "Enna", "Put it on the box")
        assert "shermans" in table.state["deck"]
        opens(table, "axis").choose("Battles", "Enna", "Who won?", "Won by Allies")
        table.choose("Battles", "Enna", "Settle", "I agree")
        opens(table, "allies").choose("Battles", "Enna", "Settle", "I agree")
        for general in ("axis", "allies"):
            ready(general)
        state = table.state
        assert (state["turn"], state["score"]["allies"]) == (2, 1)
        assert (state["units"]["livorno"]["place"], state["areas"]["enna"]) == (
            "troina",
            {"held_by": "allies"},
        )


@pytest.fixture
def in_the_menu(tmp_path):
    def sit(scenario):
        box.start(scenario)
        for card in box.game.seats:
            box.game.enrol(card, card)
        daemon = Daemon(box, lambda emit: Room(), lambda: 0)
        for signal in (Tapped("red"), Pressed(Button.BACK)):
            daemon.emit(signal)
            daemon.step(0)
        return daemon

    with closing(Box(tmp_path)) as box:
        yield sit


def test_any_of_nine_units_marches_to_any_of_nine_neighbours_in_five_presses(in_the_menu):
    towns = [f"town-{n}" for n in range(9)]
    areas = [{"id": "hub", "base": "red", "next_to": towns}, {"id": "far", "base": "blue"}]
    units = [{"id": f"unit-{n}", "side": "red", "speed": 1 + n % 2} for n in range(9)]
    daemon = in_the_menu(front(areas=areas + [{"id": town} for town in towns], units=units))
    wanted = {cmd.March(unit["id"], (town,)) for unit in units for town in towns}
    assert wanted - {order for order, _presses in explore(daemon, 5)} == set()


def test_a_general_concedes_by_neither_haste_nor_scrolling(in_the_menu):
    found = explore(in_the_menu(front(areas=FRONT["areas"])), 10)
    [presses] = {presses[-3:] for order, presses in found if order == cmd.Concede("red")}
    assert presses == (Button.ROLL, Button.UP, Button.ROLL)
