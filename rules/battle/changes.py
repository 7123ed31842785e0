"""D9: a battle in play gains a unit, a name or another last turn."""

from collections.abc import Iterator
from itertools import count

from quartermaster.rules import events as ev
from quartermaster.rules.battle import deck
from quartermaster.rules.battle.record import apply
from quartermaster.rules.battle.state import Battle
from quartermaster.rules.commands import Join
from quartermaster.rules.refusal import Reason, Refusal, require_range
from quartermaster.rules.scenario import (
    MAX_NAME,
    MAX_TURNS,
    MAX_UNITS,
    BattleScenario,
    FightingUnit,
    SupplyUnit,
)
from quartermaster.rules.schema import tidy


def join(battle: Battle, new: Join) -> Iterator[ev.Event]:
    scenario, side, name = battle.scenario, battle.side(new.side), _name(new.name)
    if len(battle.units) >= MAX_UNITS:
        raise Refusal("D9", Reason.BATTLE_FULL, limit=MAX_UNITS)
    id_ = _new_id(scenario, side)
    joined: ev.Event
    if not new.supply:
        joined = ev.Joined(
            FightingUnit(id=id_, name=name, side=side, experience=scenario.usual_level)
        )
    elif any(unit.side == side and not unit.isolated for unit in scenario.units):
        joined = ev.SupplyJoined(SupplyUnit(id=id_, name=name, side=side))
    else:
        raise Refusal("S2", Reason.NOBODY_TO_SUPPORT, side)
    yield joined
    yield from deck.deal_in(apply(battle, joined), id_)


def rename(battle: Battle, id_: str, name: str) -> Iterator[ev.Event]:
    if id_ not in battle.scenario.side_ids:
        battle.known(id_)
    yield ev.Renamed(id_, _name(name))


def set_last_turn(battle: Battle, turn: int | None) -> Iterator[ev.Event]:
    """If the old last turn has ended the battle, the next one begins."""
    if battle.over and not battle.out_of_turns:
        raise Refusal("D7", Reason.ENDED_BY_PLAYERS)
    if turn is not None:
        require_range("D9", turn, battle.turn, MAX_TURNS)
    yield ev.LastTurnSet(turn)
    if battle.out_of_turns and turn != battle.turn:
        yield ev.Reopened()
        yield from deck.begin_turn(battle)


def _name(text: str) -> str:
    name = tidy(text)
    if not 0 < len(name) <= MAX_NAME:
        raise Refusal("D9", Reason.BAD_NAME, limit=MAX_NAME)
    return name


def _new_id(scenario: BattleScenario, side: str) -> str:
    taken = {id_.casefold() for id_ in (*scenario.draws, *scenario.side_ids)}
    ids = (f"{side}+{n}"[-MAX_NAME:] for n in count(1))
    return next(id_ for id_ in ids if id_.casefold() not in taken)
