"""What a campaign costs at the box, found by trying every button on the real dialog."""

from contextlib import closing

import pytest

from quartermaster.device.daemon.box import Box
from quartermaster.device.daemon.daemon import Daemon
from quartermaster.device.files import scenarios
from quartermaster.drivers.signals import Button, Pressed, Tapped
from quartermaster.rules import commands as cmd
from tests.bench.presses import explore
from tests.device.daemon.test_secrecy import Room
from tests.rules.play import command

MOST = 6
ANSWERS = ["up up roll up", "roll roll roll roll", "down down down down"]
NEWS = (
    "morale pavia 1; isolate ariete; points axis -20; production axis 0; tell axis Hold on;"
    "request axis 9; request allies 9; end-turn; points axis 1"
)
FINAL = cmd.EndTurn | cmd.RunTruce | cmd.Ready | cmd.EndGame | cmd.AgreeEnd | cmd.Destroy


class Seat:
    """At the built-in campaign, just after tapping their card."""

    def __init__(self, box, seat, gm, script):
        box.open_scenario(scenarios.locate("campaign"), new=True, gm=gm)
        for card in box.game.seats:
            box.game.enrol(card, card)
        for line in filter(None, script.split(";")):
            box.game.do(command(line))
        self.room = Room()
        self.daemon = Daemon(box, lambda emit: self.room, lambda: 0)
        self.sense(Tapped(seat))

    def sense(self, signal):
        self.daemon.emit(signal)
        self.daemon.step(0)

    def press(self, buttons):
        for button in buttons.split():
            self.sense(Pressed(Button(button)))
        return self


@pytest.fixture
def sit(tmp_path):
    with closing(Box(tmp_path)) as box:
        yield lambda seat, gm=True, script="": Seat(box, seat, gm, script)


@pytest.mark.parametrize("script", ["", NEWS], ids=["no news", "much news"])
def test_the_gms_commonest_entries_take_a_tap_and_six_presses(sit, script):
    daemon = sit("gm", script=script).daemon
    view = daemon.game.view("gm")
    wanted = {cmd.NextPhase(), cmd.EndTurn()}
    for id_, unit in view.units.items():
        wanted |= {cmd.SetMorale(id_, morale) for morale in range(11)}
        wanted |= {cmd.Isolate(id_, not unit.isolated), cmd.Destroy(id_)}
    for id_, side in view.sides.items():
        wanted |= {cmd.AddPoints(id_, n) for n in range(1, 10)}
        wanted |= {cmd.AddPoints(id_, n, spent=True) for n in range(1, min(side.points, 9) + 1)}
    found = dict(reversed([*explore(daemon, MOST + 1)]))
    asked_again = (Button.DOWN, Button.DOWN, Button.ROLL)  # in case DOWN was meant to scroll
    assert {found[order][-3:] for order in wanted if len(found[order]) > MOST} <= {asked_again}


@pytest.mark.parametrize(("last", "through"), [("down roll", "turn"), ("up", "phase")])
def test_answer_news_and_ready_take_a_tap_and_six_presses_that_always_sound_alike(
    sit, last, through
):
    heard = set()
    for script in ("end-turn", NEWS):
        for answer in ANSWERS:
            seat = sit("axis", gm=False, script=script).press(f"{answer} roll {last}")
            assert seat.daemon.outcome.action.command == cmd.Ready("axis", through)
            assert not seat.daemon.dialog.private
            heard.add(tuple(sound for sound in seat.room.noticed if isinstance(sound, str)))
    [sounds] = heard
    assert len(sounds) == MOST + len(last.split())


def test_a_blocked_truce_costs_the_gm_no_press_more(sit):
    for script in ("", "isolate pavia; request axis 5; request allies 5"):
        seat = sit("gm", script=script).press("roll down roll roll")
        assert seat.daemon.screen.title == "Turn 2/30: Production"


@pytest.mark.parametrize("gm", [True, False])
@pytest.mark.parametrize("script", ["", "request axis 5; request allies 5; end-turn"])
def test_roll_twice_in_haste_ends_and_destroys_nothing(sit, gm, script):
    seat = sit("gm", script=script) if gm else sit("axis", gm, script).press(f"{ANSWERS[1]} roll")
    final = [(o, presses) for o, presses in explore(seat.daemon, 10) if isinstance(o, FINAL)]
    assert final and [order for order, presses in final if presses[-2:] == (Button.ROLL,) * 2] == []


@pytest.mark.parametrize("way_in", ["", "down", "down down", "roll", "down down down"])
def test_down_that_was_meant_to_scroll_does_nothing_for_a_gm(sit, way_in):
    seat = sit("gm")
    before = seat.daemon.game.view("gm")
    seat.press(way_in + " down" * 8)
    assert seat.daemon.game.view("gm") == before


def test_nor_does_it_spend_a_sides_points(sit):
    seat = sit("gm").press("up down down")
    assert seat.daemon.screen.title.startswith("Panzerarmee: Points")
    assert seat.press("down down down down").daemon.game.view("gm").undo is None
