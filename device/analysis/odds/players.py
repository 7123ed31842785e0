"""Simulated players. They only choose: the rules core decides what comes of it."""

from itertools import count
from typing import Literal, NamedTuple

from msgspec import Struct

from quartermaster.device.analysis.odds.luck import Luck
from quartermaster.rules import commands as cmd
from quartermaster.rules import game
from quartermaster.rules.battle import legal, supply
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
    """Both sides of one game. As at the table, what can change nothing is not entered."""

    def __init__(self, scenario: BattleScenario, style: Style, luck: Luck) -> None:
        battle = game.start(scenario)
        assert isinstance(battle, Battle)
        self._battle = battle
        self._fighters = scenario.fighters
        self._style = style
        self._luck = luck
        self._events: list[Event] = []
        self._clock = count()
        self._last_well: dict[str, int] = {}  # the order of the queue for supplies

    def play_turn(self) -> Turn:
        self._events = []
        turn = self._battle.turn
        for card in self._luck.shuffled(turn, self._battle.deck):
            if card in self._fighters:
                self._fight(card, turn)
                continue
            before = self._battle
            self._do(cmd.Draw(card))
            if self._battle.turn > turn or self._battle.over:  # that card ended the turn
                return Turn(before, self._events)
            if self._battle.active:
                self._supply(card, turn)
        before = self._battle
        self._do(cmd.EndTurn())
        return Turn(before, self._events)

    def _fight(self, unit: str, turn: int) -> None:
        battle, style = self._battle, self._style
        status = battle.units[unit]
        if not status.in_need:
            self._last_well[unit] = next(self._clock)
        if not status.on_table:
            self._activate(unit, cmd.TakeTest())
            return
        at_risk = status.fuel and self._fighters[unit].motorised and battle.hit_by("fuel", unit)
        if at_risk and not supply.serving(battle, unit):  # a move would send its supplies away
            for _ in range(self._luck.times(turn, unit, "moves", style.moves)):
                if self._battle.units[unit].fuel:
                    self._activate(unit, cmd.Move())
        if status.ammo and battle.hit_by("ammo", unit):
            for _ in range(self._luck.times(turn, unit, "shots", style.shots)):
                if self._battle.units[unit].ammo:
                    self._do(cmd.Fire(unit))
        dry = not self._battle.units[unit].fuel
        if dry and (style.when_dry == "leave" or not battle.scenario.carriers(unit, "fuel")):
            self._activate(unit, cmd.Leave())

    def _supply(self, truck: str, turn: int) -> None:
        battle = self._battle
        if legal.owed(battle) == "test":
            self._do(cmd.TakeTest())
            return
        served = {battle.units[other].target for other in battle.scenario.trucks}
        waiting = (unit for unit in supply.waiting_for(battle, truck) if unit not in served)
        if queue := [unit for unit in waiting if not supply.too_soon(battle, truck, unit)]:
            arrives = self._luck.times(turn, truck, "arrives", self._style.arrives)
            first = min(queue, key=self._last_well.__getitem__)
            self._do(cmd.Reach(first) if arrives else cmd.Drive())

    def _activate(self, unit: str, command: cmd.Command) -> None:
        if self._battle.active != unit:
            self._do(cmd.Draw(unit))
        self._do(command)

    def _do(self, command: cmd.Command) -> None:
        for event in game.decide(self._battle, command, self._luck):
            self._battle = apply(self._battle, event)
            self._events.append(event)
