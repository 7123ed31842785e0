"""T5: two campaigns that differ only in red's secret actions look the same to everyone else."""

import logging
import random
from contextlib import closing
from functools import partial

import pytest
from msgspec.structs import replace

from quartermaster.device.daemon.box import Box
from quartermaster.device.daemon.daemon import Daemon
from quartermaster.device.game import unseen
from quartermaster.device.game.orders import Look, RevokeLink, Undo
from quartermaster.device.oled.campaign import briefing
from quartermaster.device.oled.pages import Choice, Go
from quartermaster.device.present.campaign.bulletin import bulletin
from quartermaster.device.present.kinds import summary
from quartermaster.drivers.signals import Button, Pressed, Tapped
from quartermaster.rules import commands as cmd
from quartermaster.rules import undo, views
from quartermaster.rules.campaign import rights
from quartermaster.rules.refusal import Reason, Refusal
from tests import moves
from tests.scenarios import campaign

SEEDS = range(12)


class Room:
    """Stands in for the hardware, and notes all that can be seen or heard of the box."""

    def __init__(self):
        self.noticed = []

    def show(self, frame, *first):
        self.noticed.append(frame)

    def beep(self, sound):
        self.noticed.append(sound)

    set_brightness = beep

    def revive(self):
        pass

    hand_over = revive


class World:
    def __init__(self, box, gm, secret_seed):
        box.start(campaign(gm=gm))
        for seat in box.game.scenario.cards:
            box.game.enrol(seat, seat)
        self.room, self.seconds = Room(), 0
        self.daemon = Daemon(box, lambda emit: self.room, lambda: self.seconds)
        self.daemon.refresh()
        self.game = box.game
        self.red = random.Random(secret_seed)

    def sense(self, *signals):
        for signal in signals:
            self.daemon.emit(signal)
            self.daemon.step(0)

    def order(self, command, by):
        return self.daemon.act(command, by)

    def red_plots_by_phone(self):
        for _ in range(self.red.randint(0, 3)):
            command = moves.of_general(self.red, "red", list(self.game.view("red").units))
            self.order(command, "red")
            undoable = self.game.view("red").undo
            if self.red.random() < 0.25 and undoable and undoable.command == command:
                self.order(Undo(), "red")

    def the_gm_deals_with_red(self):
        """Entries and letters for red, their undoing, and who has read what, by phone."""
        red, units = self.red, list(self.game.view("red").units)
        entry = red.choice([moves.of_general(red, "red", units), cmd.Tell("red", "Wait")])
        if red.random() < 0.5 and self.order(entry, "gm").ok and red.random() < 0.3:
            self.order(Undo(own=True), "gm")
        if red.random() < 0.3:
            self.order(red.choice([Look(), RevokeLink("red", by_phone=True)]), "red")
            self.order(Look(), "gm")

    def red_takes_the_box(self):
        """The room hears every press, from tap to tap, but only red sees the screen."""
        self.daemon.dialog.follow(Choice(then=Go.CLOSE))
        before = len(self.room.noticed)
        self.sense(Tapped("red"))
        while self.daemon.screen.title != "Noted":
            self.room.noticed.append("a press")
            self.sense(Pressed(self.red.choice([Button.UP, Button.ROLL, Button.DOWN])))
        while self.daemon.screen.title == "Noted":  # with red's own news
            self.sense(Pressed(Button.ROLL))
        self.sense(Tapped("red"))
        return [thing for thing in self.room.noticed[before:] if isinstance(thing, str)]

    def others_play(self, rng):
        """Gives what blue and the table get from it."""
        self.room.noticed.clear()
        self.red_plots_by_phone()
        self.the_gm_deals_with_red()
        got = []
        match rng.choice(["box", "box", "phone", "phone", "probe", "undo", "turn", "wait", "red"]):
            case "box":
                self.sense(*[Tapped("blue")] * (self.daemon.dialog.viewer != "blue"))
                for _ in range(rng.randint(1, 12)):
                    if self.daemon.dialog.private:
                        self.sense(Pressed(rng.choice(list(Button)), held=rng.random() < 0.1))
            case "phone":
                got.append(self.order(moves.of_general(rng, "blue", ["lancers"]), "blue"))
            case "probe":
                probes = [cmd.Isolate("red+1"), cmd.Destroy("guards"), cmd.Withdraw("red")]
                probes += [cmd.BringBack("guards"), cmd.SetPlace("red+1"), cmd.Orders("red", "?")]
                got += [self.order(p, by) for p in probes for by in ("blue", "table")]
            case "undo":
                got += [self.order(Undo(), by) for by in ("blue", "table")]
            case "turn" if self.game.scenario.gm:
                self.order(rng.choice([cmd.NextPhase(), cmd.EndTurn()]), "gm")
            case "turn":
                self.order(cmd.Ready("red", "turn"), "red")
                self.order(cmd.Ready("blue", rng.choice(["phase", "turn"])), "blue")
            case "wait":
                self.seconds += rng.choice([10, 40, 400, 4000])
                self.daemon.tick()
            case "red" if not self.game.view("table").over:
                return self.red_takes_the_box()
        seen = [self.game.view(viewer) for viewer in ("blue", "table")]
        got += [self.game.unseen.of("blue"), self.game.cards.notices("blue")]
        got += [bulletin(turn, self.game.view("gm")) for turn in (1, seen[0].turn)]
        return [got, seen, [summary(view) for view in seen], list(self.room.noticed)]


def compare(folder, seed, caplog):
    """Gives the number of rounds compared, and whether red's secrets ever differed."""
    caplog.set_level(logging.DEBUG, "quartermaster")
    with closing(Box(folder / f"a{seed}")) as a, closing(Box(folder / f"b{seed}")) as b:
        worlds = [World(box, seed % 2 == 0, f"{seed} {n}") for n, box in enumerate((a, b))]
        differed = False
        for round_ in range(80):
            got = []
            for world in worlds:
                caplog.clear()
                got.append([world.others_play(random.Random(f"{seed} {round_}")), caplog.messages])
            if any(world.game.view("table").truce for world in worlds):
                break
            assert got[0] == got[1], "a secret shows"
            differed |= worlds[0].game.view("red").sides != worlds[1].game.view("red").sides
        return round_, differed


def test_nothing_differs_until_a_truce_begins(tmp_path, caplog):
    results = [compare(tmp_path, seed, caplog) for seed in SEEDS]
    assert sum(rounds for rounds, _differed in results) > 300
    assert all(differed for _rounds, differed in results)


def leak_in_the_view(monkeypatch):
    honest = views._campaign_view

    def leaky(campaign, *rest):
        asked = any(side.request for side in campaign.sides.values())
        return replace(honest(campaign, *rest), minimum_truce=5 + asked)

    monkeypatch.setattr(views, "_campaign_view", leaky)


def leak_in_the_undo_label(monkeypatch):
    monkeypatch.setattr(
        undo, "latest", lambda state, steps, by, own=False: len(steps) - 1 if steps else None
    )


def leak_in_what_changed(monkeypatch):
    monkeypatch.setattr(unseen, "disclosed", lambda state, action, viewer: action)


def leak_in_the_presses_that_news_takes(monkeypatch):
    monkeypatch.setattr(briefing, "Prompt", partial(briefing.Prompt, read_on=True))


def leak_in_an_error(monkeypatch):
    honest = rights.require

    def leaky(campaign, command, by):
        if isinstance(command, cmd.Isolate) and command.unit not in campaign.units:
            raise Refusal(None, Reason.UNKNOWN_UNIT, command.unit)
        honest(campaign, command, by)

    monkeypatch.setattr(rights, "require", leaky)


def _after_each_order(monkeypatch, leak):
    honest = Daemon.refresh

    def leaky(self, outcome=None):
        honest(self, outcome)
        if outcome and outcome.action:
            leak(self)

    monkeypatch.setattr(Daemon, "refresh", leaky)


def leak_in_a_beep(monkeypatch):
    _after_each_order(monkeypatch, lambda daemon: daemon._hardware.beep("saved"))


def leak_in_the_log(monkeypatch):
    _after_each_order(monkeypatch, lambda daemon: logging.getLogger("quartermaster").info("saved"))


@pytest.mark.parametrize(
    "plant",
    [
        leak_in_the_view,
        leak_in_the_undo_label,
        leak_in_what_changed,
        leak_in_the_presses_that_news_takes,
        leak_in_an_error,
        leak_in_a_beep,
        leak_in_the_log,
    ],
)
def test_a_planted_leak_is_found(tmp_path, caplog, monkeypatch, plant):
    plant(monkeypatch)
    with pytest.raises(AssertionError, match="a secret shows"):
        for seed in SEEDS:
            compare(tmp_path, seed, caplog)
