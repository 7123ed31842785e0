"""Simulated players. They only choose: the rules core decides what comes of it."""

from itertools import count
from typing import Literal, NamedTuple

from msgspec import Struct

from quartermaster.device.analysis.odds.luck import Luck
from quartermaster.rules import commands as cmd
from quartermaster.rules import game
from quartermaster.rules.battle import offers, supply
from quartermaster.rules.battle.record import apply
from quartermaster.rules.battle.state import Battle
from quartermaster.rules.events import Event
from quartermaster.rules.scenario import BattleScenario


class Style(Struct, frozen=True):
    moves: float = 0.7  # in an activation, on average
    shots: float = 0.7  # likewise
    arrives: float = 1.0  # the chance that a supply unit gets to its unit in one move
    when_dry: Literal["wait", "leave"] = "wait"


class Turn(NamedTuple):
    end: Battle  # as the turn ended
    events: list[Event]


class Players:
    """Both sides of one game. Moves and shots that can change nothing are left out."""

    def __init__(self, scenario: BattleScenario, style: Style, luck: Luck) -> None:
        battle = game.start(scenario)
        assert isinstance(battle, Battle)
        self._battle = battle
        self._style = style
        self._luck = luck
        self._events: list[Event] = []
        self._clock = count()
        self._last_well: dict[str, int] = {}  # the order of the queue for supplies

    def play_turn(self) -> Turn:
        self._events = []
        turn = self._battle.turn
        for card in self._luck.shuffled(turn, self._battle.deck):
            before = self._battle
            self._do(cmd.Draw(card))
            if self._battle.turn > turn or self._battle.over:  # that card ended the turn
                return Turn(before, self._events)
            if self._battle.active:
                self._activate(self._battle.active)
        before = self._battle
        self._do(cmd.EndTurn())
        return Turn(before, self._events)

    def _activate(self, unit: str) -> None:
        if not self._battle.units[unit].in_need:
            self._last_well[unit] = next(self._clock)
        if offers.owed(self._battle) == "test":
            self._do(cmd.TakeTest())
        elif unit in self._battle.scenario.trucks:
            self._drive(unit)
        else:
            self._move(unit)
            self._fire(unit)
            self._wait_or_leave(unit)

    def _drive(self, truck: str) -> None:
        battle = self._battle
        served = {battle.units[other].target for other in battle.scenario.trucks}
        if queue := [unit for unit in supply.waiting_for(battle, truck) if unit not in served]:
            arrives = self._times(truck, "arrives", self._style.arrives)
            first = min(queue, key=self._last_well.__getitem__)
            self._do(cmd.Reach(first) if arrives else cmd.Drive())

    def _move(self, unit: str) -> None:
        if offers.owed(self._battle) != "fuel" or supply.serving(self._battle, unit):
            return
        for _ in range(self._times(unit, "moves", self._style.moves)):
            if self._battle.units[unit].fuel:
                self._do(cmd.Move())

    def _fire(self, unit: str) -> None:
        if not self._battle.hit_by("ammo", unit):
            return
        for _ in range(self._times(unit, "shots", self._style.shots)):
            if self._battle.units[unit].ammo:
                self._do(cmd.Fire())

    def _wait_or_leave(self, unit: str) -> None:
        if self._battle.units[unit].fuel:
            return
        if self._style.when_dry == "leave" or not supply.suppliers(self._battle, unit):
            self._do(cmd.Leave())

    def _times(self, unit: str, what: str, mean: float) -> int:
        return self._luck.times(self._battle.turn, unit, what, mean)

    def _do(self, command: cmd.Command) -> None:
        for event in game.decide(self._battle, command, self._luck):
            self._battle = apply(self._battle, event)
            self._events.append(event)
