"""L6, T5: through a campaign's battles, red's secrets show to nobody else."""

import random
from contextlib import closing

import pytest
from msgspec.structs import replace

from quartermaster.device.analysis.report import report
from quartermaster.device.daemon.box import Box
from quartermaster.device.daemon.daemon import Daemon
from quartermaster.device.game import saved_games
from quartermaster.device.game.orders import ShowBattle, Undo
from quartermaster.device.oled.pages import notice
from quartermaster.device.present.campaign.bulletin import bulletin
from quartermaster.drivers.signals import Button, Pressed, Tapped
from quartermaster.rules import commands as cmd
from quartermaster.rules import views
from tests import moves
from tests.device.daemon.test_secrecy import Room
from tests.scenarios import WAR, war

SEEDS = range(6)
RICH = [WAR["sides"][0] | {"points": 5000}, WAR["sides"][1]]  # a shortfall would rightly show


class World:
    """Red always fights with its guards. All else that it does is drawn from its own seed."""

    def __init__(self, box, gm, secret_seed):
        box.start(war(gm=gm, sides=RICH, phases=["combat", "production"]))
        self.box, self.campaign, self.gm, self.room = box, box.whole, gm, Room()
        for seat in self.campaign.seats:
            self.campaign.enrol(seat, seat)
        self.daemon = Daemon(box, lambda emit: self.room, lambda: 0)
        self.red, self.keys = random.Random(secret_seed), map(str, range(10**6))

    def order(self, command, by, game=None):
        """By phone."""
        return self.daemon.obey(game or self.campaign, command, by, next(self.keys))

    def red_plots(self):
        red, by = self.red, "gm" if self.gm else "red"
        for _ in range(red.randint(0, 2)):
            secrets = [cmd.SetMoraleAfter("Ford", "militia", red.randint(0, 10))]
            secrets += [cmd.SetCost("Ford", "red", red.randint(0, 9))] * self.gm
            command = red.choice([*secrets, *[moves.of_general(red, "red", ["militia"])] * 3])
            if self.order(command, by).ok and red.random() < 0.3:
                self.order(Undo(), by)

    def feint(self):
        """Which units red committed to a battle that never opens."""
        self.order(cmd.Arrive("red", "Levy"), "red")
        own = self.campaign.view("red").units
        free = [id_ for id_, unit in own.items() if id_ != "guards" and not unit.destroyed]
        self.order(cmd.Commit("red", "Hill", (self.red.choice(free),)), "red")
        seen = self.campaign.view("blue")
        return [seen, self.order(cmd.Agree("blue", "Hill", settle=False), "blue")]

    def others_play(self, rng):
        self.room.noticed.clear()
        self.red_plots()
        got, gm, on_box = [], self.gm, self.campaign.on_box
        match rng.choice(["open", "fight", "result", "close"] * 2 + ["box", "undo", "phase"]):
            case "open" if gm:
                self.order(cmd.OpenBattle("Ford", ("guards", "lancers")), "gm")
            case "open":
                got += self.feint()
                self.order(cmd.Commit("red", "Ford", ("guards",)), "red")
                got.append(self.order(cmd.Commit("blue", "Ford", ("lancers",)), "blue"))
            case "fight" if on_box is self.campaign:
                got.append(self.order(ShowBattle("Ford"), "gm" if gm else "blue"))
            case "fight":
                for _ in range(4):
                    move = moves.in_battle(rng, on_box.view("gm").battle)
                    got.append(self.order(rng.choice([move, move, Undo()]), "gm", on_box))
            case "box":
                self.sense(Tapped("blue"))
                for _ in range(rng.randint(1, 9)):
                    if self.daemon.dialog.private:
                        self.sense(Pressed(rng.choice([Button.ROLL, Button.DOWN, Button.BACK])))
            case "result":
                self.order(cmd.SetLosses("Ford"), "gm" if gm else "red")
                got.append(self.order(cmd.SetMoraleAfter("Ford", "guards", 1), "blue"))
            case "close" if gm:
                self.order(rng.choice([cmd.Settle, cmd.Settle, cmd.CallOff])("Ford"), "gm")
            case "close":
                self.order(cmd.Agree("red", "Ford", settle := rng.random() < 0.7), "red")
                got.append(self.order(cmd.Agree("blue", "Ford", settle), "blue").ok)
            case "undo":
                got.append(self.order(Undo(), "blue"))
            case "phase" if gm:
                self.order(cmd.NextPhase(), "gm")
            case "phase":
                for side in ("red", "blue"):
                    got.append(self.order(cmd.Ready(side, "phase"), side).message)
        view = self.campaign.view("red")
        got += [self.campaign.unseen.of("blue"), bulletin(view.turn, view)]
        games = self.campaign, self.campaign.on_box
        return got, [g.view(v) for g in games for v in ("blue", "table")], [*self.room.noticed]

    def sense(self, signal):
        self.daemon.emit(signal)
        self.daemon.step(0)


def compare(folder, seed):
    """Gives how many battles were settled, and whether red's secrets differed."""
    with closing(Box(folder / f"a{seed}")) as a, closing(Box(folder / f"b{seed}")) as b:
        worlds = [World(box, seed % 2 == 0, f"{seed} {n}") for n, box in enumerate((a, b))]
        for round_ in range(90):
            got = [world.others_play(random.Random(f"{seed} {round_}")) for world in worlds]
            if any(world.campaign.view("table").truce for world in worlds):
                return 0, True
            assert got[0] == got[1], "a secret shows"
        assert report(a.whole.journal, "blue") == report(b.whole.journal, "blue"), "a secret shows"
        return len(a.whole.view("gm").settled), a.whole.view("red") != b.whole.view("red")


@pytest.fixture(autouse=True)
def same_dice(monkeypatch):
    monkeypatch.setattr(saved_games.secrets, "token_bytes", bytes)


def test_nothing_differs_through_opening_fighting_and_settling(tmp_path):
    results = [compare(tmp_path, seed) for seed in SEEDS]
    assert sum(settled for settled, _differed in results) >= len(SEEDS)
    assert all(differed for _settled, differed in results)


def all_units(campaign, name, viewer, honest=views._engagement_view):
    return replace(honest(campaign, name, viewer), units=campaign.battles[name].units)


def restless(self, game, order, by, key, honest=Daemon.obey):
    if isinstance(order, cmd.Request):
        self.dialog.open(notice("Saved"))
    return honest(self, game, order, by, key)


LEAKS = {
    "who was committed": (views, "_engagement_view", all_units),
    "what it costs": (views, "_settles", lambda campaign, battle, viewer: True),
    "an order stirs the OLED": (Daemon, "obey", restless),
}


@pytest.mark.parametrize("leak", LEAKS.values(), ids=LEAKS)
def test_a_planted_leak_is_found(tmp_path, monkeypatch, leak):
    monkeypatch.setattr(*leak)
    with pytest.raises(AssertionError, match="a secret shows"):
        for seed in SEEDS:
            compare(tmp_path, seed)
