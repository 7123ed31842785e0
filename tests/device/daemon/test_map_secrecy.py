"""M6: two campaigns that differ only in what blue may not learn look the same to blue.

Red's guards and militia do the same in both, though only after feints that differ. Its scouts
roam the hinterland each in their own way. Whether blue has rightly learnt of a difference is
judged from the true state, without the views.
"""

import random
from contextlib import closing
from functools import partial

import pytest
from msgspec.structs import replace

from quartermaster.device.analysis.report import report
from quartermaster.device.daemon.box import Box
from quartermaster.device.daemon.daemon import Daemon
from quartermaster.device.game import chronicle, saved_games
from quartermaster.device.game.orders import Look, Undo
from quartermaster.device.present.campaign.bulletin import bulletin
from quartermaster.device.web import page_data
from quartermaster.device.web.pages import campaign as campaign_page
from quartermaster.device.web.pages import later
from quartermaster.drivers.signals import Button, Pressed, Tapped
from quartermaster.rules import commands as cmd
from quartermaster.rules import events as ev
from quartermaster.rules import views
from quartermaster.rules.campaign import chart, marches
from quartermaster.rules.campaign.ground import Ground
from quartermaster.rules.refusal import Reason, Refusal
from tests.device.daemon.test_secrecy import Room
from tests.device.web.site import Site, Stream, unfold
from tests.scenarios import FRONT, front

SEEDS = range(4)
ROUNDS = 30
HINTERLAND = ("west", "wood", "fen", "moor", "crag")
RAIDERS = ("commandos", "partisans")
MAP = {
    "sides": [FRONT["sides"][0] | {"points": 5000}, FRONT["sides"][1]],  # a shortfall would show
    "areas": [
        *FRONT["areas"],
        {"id": "fen", "next_to": ["wood", "moor"], "production": 1},
        {"id": "moor", "next_to": ["west", "crag"], "value": 1},
        {"id": "crag", "next_to": ["fen"]},
    ],
    "units": [
        *FRONT["units"],
        {"id": "scouts", "side": "red", "speed": 2},
        {"id": "reserve", "side": "red", "from_turn": 3},
        *({"id": id_, "side": "red"} for id_ in RAIDERS),
    ],
}
WAYS = {  # the areas that each keeps to
    "blue": ("east", "town", "marsh", "farm", "ford"),
    "red": ("west", "mill", "hill", "ford", "town", "farm"),
}


class World:
    def __init__(self, box, gm, secret_seed, raider):
        box.start(front(gm=gm, **MAP))
        self.game, self.gm, self.room = box.game, gm, Room()
        for seat in self.game.seats:
            self.game.enrol(seat, seat)
        self.daemon = Daemon(box, lambda emit: self.room, lambda: 0)
        self.raider = raider
        self.red, self.keys = random.Random(secret_seed), map(str, range(10**6))

    @property
    def truth(self):
        return self.game.view("gm")

    def order(self, command, by):
        outcome = self.daemon.obey(self.game, command, by, next(self.keys))
        return outcome.ok, outcome.message, outcome.rule

    def march(self, rng, unit, within):
        truth, route = self.truth, ()
        for _ in range(rng.randint(1, 2)):
            here = route[-1] if route else truth.units[unit].place
            route += (rng.choice([a for a in truth.map.roads[here] if a in within] or [here]),)
        return cmd.March(unit, route[: truth.units[unit].speed])

    def red_plots(self):
        red = self.red
        self.order(self.march(red, "scouts", HINTERLAND), "red")
        if self.order(self.march(red, "guards", self.truth.map.areas), "red")[0]:  # a feint
            self.order(Undo(), "red")
        if self.gm:
            moves = [cmd.SetPlace("scouts", red.choice(HINTERLAND)), cmd.Arrive("red", "Levy")]
            moves += [cmd.Isolate("scouts"), cmd.Destroy("scouts"), cmd.BringBack("scouts")]
            self.order(red.choice(moves), "gm")

    def play(self, rng):
        """Gives all that blue and the table can notice of the rest of a round."""
        self.order(self.march(rng, rng.choice(["guards", "militia"]), WAYS["red"]), "red")
        if self.gm and rng.random() < 0.3:
            self.gm_sends_a_raid(rng)
        got = self.go_on(rng)
        self.sense(Tapped("blue"))
        self.sense(Pressed(Button.BACK))
        for _ in range(10):
            if self.daemon.dialog.private:
                self.sense(Pressed(rng.choice([Button.ROLL, Button.ROLL, Button.DOWN])))
        if self.daemon.dialog.private:
            self.sense(Tapped("blue"))
        return got, self.page("blue"), self.page("table"), [*self.room.noticed]

    def blue_tries(self, rng):
        unit, anywhere = rng.choice(["lancers", "hussars"]), rng.choice([*self.truth.map.areas])
        foreign = rng.choice(["scouts", "reserve", "red+1", "nobody"])
        tries = [self.march(rng, unit, WAYS["blue"])] * 4
        tries += [cmd.March(unit, (anywhere,)), cmd.March(foreign), cmd.Rebuild(foreign)]
        tries += [cmd.Rebuild("car"), cmd.Depot("blue", "Mill", 1), Undo(), Undo(), Look()]
        return self.order(rng.choice(tries), "blue")

    def gm_sends_a_raid(self, rng):
        """Which unit it is differs, and it is home again before anybody can sight it."""
        manned = {self.truth.units[id_].place for id_ in ("lancers", "hussars")}
        blues = [area for area in WAYS["blue"] if self.truth.map.held.get(area) == "blue"]
        undefended = [area for area in blues if area not in manned]
        for place in (rng.choice(undefended or ["west"]), "west"):
            self.order(cmd.SetPlace(self.raider, place), "gm")

    def go_on(self, rng):
        for name, battle in self.truth.battles.items():
            by = "gm" if self.gm else "red"
            self.order(cmd.SetWinner(name, rng.choice(["red", "blue", None])), by)
            self.order(cmd.SetLosses(name, ("car",) if "car" in battle.troops else ()), by)
            if self.gm:
                return self.order(cmd.Settle(name), "gm")
            return [self.order(cmd.Agree(side, name), side) for side in ("red", "blue")]
        if self.gm:
            return self.order(rng.choice([cmd.NextPhase(), cmd.EndTurn()]), "gm")
        through = rng.choice(["phase", "turn"])
        return [self.order(cmd.Ready(side, through), side) for side in ("red", "blue")]

    def page(self, viewer):
        """With every fold open. A push is this page, sent whenever it has changed."""
        data = page_data.look(self.daemon, self.game, viewer)
        draw = partial(campaign_page.page, data.view, data)
        told = bulletin(data.view.turn, data.view), page_data.state(data.view)
        return unfold(draw(), partial(later.contents, draw)), told

    def sense(self, signal):
        self.daemon.emit(signal)
        self.daemon.step(0)

    def blues_due(self):
        truth = self.truth
        units = {id_: unit for id_, unit in truth.units.items() if unit.side == "blue"}
        held = {area for area, side in truth.map.held.items() if side == "blue"}
        battles = {name: (b.troops, b.short) for name, b in truth.battles.items()}
        return (
            truth.turn,
            truth.phase,
            truth.sides["blue"],
            units,
            held,
            battles,
            truth.past_battles,
        )


def compare(folder, seed):
    """Gives how many rounds were compared, how many battles, and how often the maps differed."""
    with closing(Box(folder / f"a{seed}")) as a, closing(Box(folder / f"b{seed}")) as b:
        worlds = one, other = [
            World(box, seed % 2 == 0, f"{seed} {raider}", raider)
            for box, raider in zip((a, b), RAIDERS, strict=True)
        ]
        differed = 0
        for round_ in range(ROUNDS):
            for world in worlds:
                world.room.noticed.clear()
                world.red_plots()
            if one.blues_due() == other.blues_due():
                for attempt in range(3):
                    ours, theirs = (
                        w.blue_tries(random.Random(f"{seed} {round_} {attempt}")) for w in worlds
                    )
                    assert ours == theirs, "a secret shows"
            got = [world.play(random.Random(f"{seed} {round_}")) for world in worlds]
            if one.blues_due() != other.blues_due() or one.truth.over:
                return round_, len(one.truth.past_battles), differed
            assert got[0] == got[1], "a secret shows"
            differed += one.truth.map.held != other.truth.map.held
            for viewer in ("blue", "table") if round_ % 10 == 9 else ():
                ours, theirs = (report(world.game.journal, viewer) for world in worlds)
                assert ours == theirs, "a secret shows"
        return ROUNDS, len(one.truth.past_battles), differed


@pytest.fixture(autouse=True)
def same_links(monkeypatch):
    monkeypatch.setattr(saved_games.secrets, "token_bytes", bytes)


def test_nothing_differs_through_marches_sightings_battles_and_retreats(tmp_path):
    rounds, battles, differed = map(sum, zip(*(compare(tmp_path, s) for s in SEEDS), strict=True))
    assert rounds >= len(SEEDS) * ROUNDS / 2
    assert battles >= len(SEEDS) and differed >= rounds / 5


def in_the_chart(**leaks):
    def plant(patch):
        def leaky(campaign, viewer):
            true = {key: leak(campaign, viewer) for key, leak in leaks.items()}
            return replace(chart.chart(campaign, viewer), **true if viewer == "blue" else {})

        patch.setattr(views, "chart", leaky)

    return plant


def a_refusal_that_minds_the_enemy(patch):
    honest = marches.order

    def leaky(campaign, unit, areas):
        if campaign.owns("blue", unit) and len(campaign.routes.get("scouts", ())) > 1:
            raise Refusal("M2", Reason.TOO_LATE_TO_MARCH)
        return honest(campaign, unit, areas)

    patch.setattr(marches, "order", leaky)


def news_of_every(kind):
    def plant(patch):
        honest = views._known_to
        patch.setattr(views, "_known_to", lambda c, e, v: isinstance(e, kind) or honest(c, e, v))

    return plant


def an_undo_that_minds_the_enemy(patch):
    honest = views.undo._overtaken

    def leaky(state, step, since):
        minds = step.action.by == "blue" and len(state.routes.get("scouts", ())) > 1
        return minds or honest(state, step, since)

    patch.setattr(views.undo, "_overtaken", leaky)


LEAKS = {
    "true holders": in_the_chart(reported=lambda campaign, _: campaign.held),
    "true supply lines": in_the_chart(supply=lambda c, side: {"blue": Ground(c).connected("blue")}),
    "a refusal": a_refusal_that_minds_the_enemy,
    "an undo": an_undo_that_minds_the_enemy,
    "news of marches": news_of_every(ev.Marched),
    "the GM's entry": lambda patch: patch.setattr(views, "_as_told", lambda c, command, v: command),
    "the report's map": lambda patch: patch.setattr(chronicle, "_shown_to", lambda *_: "gm"),
}


@pytest.mark.parametrize("plant", LEAKS.values(), ids=LEAKS)
def test_a_planted_leak_is_found(tmp_path, monkeypatch, plant):
    plant(monkeypatch)
    with pytest.raises(AssertionError, match="a secret shows"):
        for seed in SEEDS:
            compare(tmp_path, seed)


def test_an_enemys_route_sends_no_push():
    with Site("sicily") as site, closing(Stream(f"{site['allies']}/api/events")) as stream:
        stream.next()
        site.play("march panzer caltagirone", "undo", "place livorno troina", "next-phase")
        assert "Reconnaissance</h2>" in stream.next()
