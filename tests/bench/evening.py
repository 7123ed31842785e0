"""A club's evening of `bulge`, played by taps and the fewest presses."""

import random
from collections import Counter

from msgspec.structs import replace

from quartermaster.device.sim.simulator import paper_tag
from quartermaster.drivers.signals import Pressed, Tapped
from quartermaster.rules import commands as cmd
from quartermaster.rules.battle import supply
from tests.bench import games
from tests.bench.presses import cheapest
from tests.bench.table import Row

SEED = 16  # the first whose dry units and doubles leave work for ten truck moves and ten tests
TAPS = (19, 19, 19, 18, 18, 18, 18, 17, 17, 17)  # in each turn
MOMENTS = {
    "turn": 10,
    "tap": 180,
    "fuel roll": 10,
    "test": 10,
    "truck move": 10,
    "shot": 54,
    "double": 6,
    "reaction": 18,
    "reaction double": 2,
    "loss": 8,
}
BUDGETS = {"box": 210, "own": 125}


class Evening:
    """The same moments in the same order, whoever's dice are rolled."""

    def __init__(self, daemon, seed=SEED):
        self.daemon, self.rng = daemon, random.Random(seed)
        self.moments, self.presses = Counter(), Counter()

    @property
    def battle(self):
        return self.daemon.game.view("gm").battle

    def play(self):
        while not self.battle.over:
            for card in self._cards():
                games.give(self.daemon, Tapped(paper_tag(card)))
                self.moments["tap"] += 1
                self._activation(self.battle.active)
                self._out_of_turn()
            self._press("turn", cmd.EndTurn())
        return self

    def give(self, order, faces=()):
        """The number of presses that it took."""
        presses = cheapest(self.daemon, order)
        self.daemon.game.dice.forced = faces
        for button in presses:
            games.give(self.daemon, Pressed(button))
        assert self.daemon.outcome.action.command == order
        return len(presses)

    def react(self, unit, double):
        if self.battle.own_dice:
            return self.give(cmd.Fire(unit, told=False)) if double else 0
        rolled = self.give(cmd.React(), (4, 4) if double else (4, 5))
        return rolled + (self.give(cmd.NameShot(unit)) if double else 0)

    def _cards(self):
        """Shortages come first, and the cards that stay in the deck are of units at ease."""
        battle = self.battle
        deck = self.rng.sample(battle.deck, len(battle.deck))
        deck.sort(key=lambda card: card in battle.scenario.fighters and battle.units[card].on_table)
        deck = deck[: TAPS[battle.turn - 1]]
        self.rng.shuffle(deck)
        deck.sort(key=lambda card: card in battle.units)
        self.to_come = set(deck)
        return deck

    def _activation(self, unit):
        if unit is None:
            return
        battle, has = self.battle, self.battle.units[unit]
        is_truck = unit in battle.scenario.trucks
        if has.target if is_truck else not has.on_table:
            if self._due("test", early=True):
                self._roll("test", cmd.TakeTest, self.rng.random() < 0.6, (1,), (10,))
        elif is_truck:
            if self._due("truck move", early=True):
                free = [
                    u for u in supply.waiting_for(battle, unit) if not supply.serving(battle, u)
                ]
                self._press("truck move", cmd.Reach(self.rng.choice(free)) if free else cmd.Drive())
        else:
            at_risk = battle.scenario.fighters[unit].motorised and battle.hit_by("fuel", unit)
            if at_risk and has.fuel and self._due("fuel roll"):
                self._roll("fuel roll", cmd.Move, self.rng.random() < 0.5, (1,), (10,))
            if has.ammo and battle.hit_by("ammo", unit):
                self._shot(unit)

    def _shot(self, unit):
        own = self.battle.own_dice
        if self._due("double"):
            self._press("double", cmd.Fire(unit, told=False if own else None), (4, 4, 5))
        elif self._due("shot"):
            self._press("shot", None if own else cmd.Fire(unit), (4, 5, 6))

    def _out_of_turn(self):
        battle = self.battle
        if battle.active is None or "ammo" not in battle.shortages:
            return
        side = battle.scenario.all_units[battle.active].side
        enemies = [u for u in battle.scenario.units if u.side != side]
        enemies = [u for u in enemies if not battle.units[u.id].destroyed]
        armed = [u.id for u in enemies if battle.units[u.id].ammo and u.fire_dice == 2]
        for moment in ("reaction", "reaction double"):
            if self._due(moment):
                self.moments[moment] += 1
                self.presses[moment] += self.react(self.rng.choice(armed), moment != "reaction")
        spare = [u.id for u in enemies if u.id not in self.to_come or u.id in battle.drawn]
        if spare and self._due("loss"):
            self._press("loss", cmd.Destroy(self.rng.choice(spare)))

    def _due(self, moment, early=False):
        """Each kind is spread over the evening. Losses come late, so that enough cards are left."""
        gone = self.moments["tap"] / MOMENTS["tap"]
        share = 1 if early else gone**3 * 1.1 if moment == "loss" else gone * 1.15
        return self.moments[moment] < MOMENTS[moment] * min(1, share)

    def _roll(self, moment, command, good, if_good, if_bad):
        order = command(good if self.battle.own_dice else None)
        self._press(moment, order, if_good if good else if_bad)

    def _press(self, moment, order, faces=()):
        self.moments[moment] += 1
        self.presses[moment] += self.give(order, faces) if order else 0


def play(data, dice):
    with games.unwired(games.save(data, replace(games.bulge(), dice=dice))) as daemon:
        return Evening(daemon).play()


def measure(run):
    for dice, budget in BUDGETS.items():
        presses = play(run.folder(), dice).presses.total()
        figure = f'presses in an evening, dice = "{dice}"'
        yield Row(figure, str(presses), goal=str(budget), met=presses <= budget)
