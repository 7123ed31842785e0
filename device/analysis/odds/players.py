"""Simulated players. They only choose: the rules core decides what comes of it."""

from itertools import count
from typing import Literal, NamedTuple

from msgspec import Struct

from quartermaster.device.analysis.odds.luck import Luck
from quartermaster.rules import commands as cmd
from quartermaster.rules import game
from quartermaster.rules.battle import supply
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
        self._activation: cmd.Command | None = None  # which has yet to be entered
        self._last_well: dict[str, int] = {}  # the order of the queue for supplies

    def play_turn(self) -> Turn:
        self._events = []
        turn = self._battle.turn
        for card in self._luck.shuffled(turn, self._battle.deck):
            if not self._battle.holds(card):  # its unit has left the table
                continue
            owner = self._battle.scenario.card_owners.get(card)
            if owner and owner in self._fighters:
                self._fight(owner, cmd.Draw(card), luck_of=card)
                continue
            before = self._battle
            self._do(cmd.Draw(card))
            if self._battle.turn > turn or self._battle.over:  # that card ended the turn
                return Turn(before, self._events)
            if self._battle.active:
                self._supply(card)
            for unit in self._battle.callable:
                self._fight(unit, cmd.Call(unit), luck_of=f"{card} {unit}")
        before = self._battle
        self._do(cmd.EndTurn())
        return Turn(before, self._events)

    def _fight(self, unit: str, activation: cmd.Command, luck_of: str) -> None:
        self._activation = activation
        was = self._battle.fighter(unit)
        if not was.in_need:
            self._last_well[unit] = next(self._clock)
        if not was.on_table:
            self._act(cmd.TakeTest())
            if not (was.arriving and self._battle.active):  # only V6 gives a whole activation
                return
        elif was.hidden:
            self._do(cmd.Reveal(unit))
        self._move(unit, luck_of)
        self._fire(unit, luck_of)
        if not self._battle.fighter(unit).fuel and not self._waits(unit):
            self._act(cmd.Leave())

    def _move(self, unit: str, luck_of: str) -> None:
        battle = self._battle
        at_risk = self._fighters[unit].motorised and battle.hit_by("fuel", unit)
        if at_risk and not supply.serving(battle, unit):  # a move would send its supplies away
            for _ in range(self._luck.times(battle.turn, luck_of, "moves", self._style.moves)):
                if self._battle.fighter(unit).fuel:
                    self._act(cmd.Move())

    def _fire(self, unit: str, luck_of: str) -> None:
        battle = self._battle
        if battle.hit_by("ammo", unit):
            for _ in range(self._luck.times(battle.turn, luck_of, "shots", self._style.shots)):
                if self._battle.fighter(unit).ammo:
                    self._do(cmd.Fire(unit))

    def _waits(self, unit: str) -> bool:
        return self._style.when_dry == "wait" and bool(supply.suppliers(self._battle, unit, "fuel"))

    def _supply(self, truck: str) -> None:
        battle = self._battle
        if battle.supplier(truck).target:
            self._do(cmd.TakeTest())
            return
        served = {other.target for other in battle.suppliers.values()}
        waiting = (unit for unit in supply.waiting_for(battle, truck) if unit not in served)
        queue = [unit for unit in waiting if not supply.too_soon(battle, truck, unit)]
        if queue and self._luck.times(battle.turn, truck, "arrives", self._style.arrives):
            self._do(cmd.Reach(min(queue, key=lambda unit: self._last_well.get(unit, -1))))
        elif queue and not battle.scenario.trucks[truck].fixed:
            self._do(cmd.Drive())

    def _act(self, command: cmd.Command) -> None:
        if self._activation:
            self._do(self._activation)
            self._activation = None
        self._do(command)

    def _do(self, command: cmd.Command) -> None:
        for event in game.decide(self._battle, command, self._luck):
            self._battle = apply(self._battle, event)
            self._events.append(event)
