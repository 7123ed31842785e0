"""L1 to L3, M7: opening a battle, and what the campaign gives it to fight with."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from quartermaster.rules import commands as cmd
from quartermaster.rules import events as ev
from quartermaster.rules.battle import deck
from quartermaster.rules.battle.state import before_play
from quartermaster.rules.campaign import points
from quartermaster.rules.campaign.ground import Ground
from quartermaster.rules.campaign.state import Campaign, Unit
from quartermaster.rules.refusal import Reason, Refusal
from quartermaster.rules.scenario import (
    MAX_NAME,
    TRUCKS,
    Ammo,
    BattleScenario,
    BattleSettings,
    FightingUnit,
    Fuel,
    Side,
    SupplyUnit,
    Troop,
)


def open_(campaign: Campaign, order: cmd.OpenBattle) -> Iterator[ev.CampaignEvent]:
    """L1: the GM names the units of all sides at once."""
    name = _name(campaign, order.battle)
    if name in campaign.battles:
        raise Refusal("L1", Reason.BATTLE_EXISTS, battle=name)
    if campaign.scenario.area_called(name):
        raise Refusal("M9", Reason.NAME_OF_AN_AREA, battle=name)
    units = _free(campaign, order.units)
    sides = _sides(campaign, (campaign.units[unit].side for unit in units))
    yield ev.BattleCalled(name, sides)
    for side in sides:
        yield ev.Committed(name, side, tuple(u for u in units if campaign.units[u].side == side))
    yield _opened(campaign, name, _in_order(campaign, units), order.trucks)


def commit(campaign: Campaign, order: cmd.Commit) -> Iterator[ev.CampaignEvent]:
    """L1 without a GM: the first general calls the battle, and the last one to commit opens it."""
    name, side = _name(campaign, order.battle), order.side
    campaign.side(side)
    units = _free(campaign, order.units)
    if not units or any(campaign.units[unit].side != side for unit in units):
        raise Refusal("L1", Reason.OWN_UNITS)
    called = campaign.battles.get(name)
    if called is None:
        enemies = order.against or campaign.playing
        yield ev.BattleCalled(name, _sides(campaign, (side, *enemies)))
    elif side not in campaign.uncommitted(name):
        raise Refusal("L1", Reason.BATTLE_EXISTS, battle=name)
    yield ev.Committed(name, side, units)
    if called and campaign.uncommitted(name) == (side,):
        yield _opened(campaign, name, _in_order(campaign, (*called.units, *units)), order.trucks)


def open_where_sides_meet(campaign: Campaign) -> Iterator[ev.CampaignEvent]:
    """M7: a battle of all the units in each such area, under the area's id."""
    ground = Ground(campaign)
    for area in campaign.scenario.area:
        there = ground.units[area]
        if len(there) > 1:
            sides = tuple(side for side in campaign.sides if side in there)
            yield ev.BattleCalled(area, sides)
            yield from (ev.Committed(area, side, tuple(there[side])) for side in sides)
            units = [campaign.units[unit] for side in sides for unit in there[side]]
            yield _opened(campaign, area, units, TRUCKS)


def require_uncommitted(campaign: Campaign, unit: str) -> None:
    """Its loss would have to be refused to the next general who commits, and so be told."""
    for name, called in campaign.battles.items():
        if unit in called.units and not called.battle:
            raise Refusal("L1", Reason.IN_BATTLE, unit, battle=name)


def _name(campaign: Campaign, name: str) -> str:
    return campaign.battle_called(points.named(name))


def _free(campaign: Campaign, units: Iterable[str]) -> tuple[str, ...]:
    chosen = tuple(dict.fromkeys(units))
    for unit in chosen:
        if campaign.unit(unit).destroyed or not campaign.units[unit].fit:
            raise Refusal("L1", Reason.DESTROYED, unit)
        for name, other in campaign.battles.items():
            if unit in other.units:
                raise Refusal("L1", Reason.IN_BATTLE, unit, battle=name)
    return chosen


def _sides(campaign: Campaign, named: Iterable[str]) -> tuple[str, ...]:
    there = {side: campaign.side(side) for side in named}
    if len(there) < 2:
        raise Refusal("L1", Reason.ONE_SIDED)
    return tuple(side for side in campaign.sides if side in there)


def _in_order(campaign: Campaign, ids: Iterable[str]) -> list[Unit]:
    chosen = set(ids)
    return [unit for id_, unit in campaign.units.items() if id_ in chosen]


def _opened(campaign: Campaign, name: str, units: Sequence[Unit], trucks: str) -> ev.BattleOpened:
    terms = campaign.scenario.battles
    sides = [side for side in campaign.scenario.sides if any(u.side == side.id for u in units)]
    troops = tuple(  # L2
        FightingUnit(
            **_on_the_table(troop), side=unit.side, morale=unit.morale, isolated=unit.isolated
        )
        for unit in units
        for troop in unit.fit
    )
    taken = {*campaign.sides, *(troop.id for troop in troops)}
    supply = tuple(
        SupplyUnit(id=_supply_id(s.id, taken), name=f"{trucks} {s.name}"[:MAX_NAME], side=s.id)
        for s in sides
        if any(unit.side == s.id and not unit.isolated for unit in units)
    )
    cut_off = {unit.side for unit in units if unit.isolated}
    short = tuple(s.id for s in sides if campaign.sides[s.id].shortfall or s.id in cut_off)  # L3
    scenario = BattleScenario(
        **{key: getattr(terms, key) for key in BattleSettings.__struct_fields__},
        name=campaign.scenario.area[name].name if name in campaign.scenario.area else name,
        sides=tuple(Side(id=side.id, name=side.name) for side in sides),
        units=troops,
        supply_units=supply,
        fuel=Fuel(from_turn=1, sides=short) if short else None,
        ammo=Ammo(from_turn=1, sides=short) if short else None,
    )
    first = (e for e in deck.begin_turn(before_play(scenario)) if isinstance(e, ev.BattleEvent))
    return ev.BattleOpened(name, scenario, tuple(first))


def _on_the_table(troop: Troop) -> dict[str, Any]:
    """L6: what it costs stays in the campaign."""
    return {key: getattr(troop, key) for key in Troop.__struct_fields__}


def _supply_id(side: str, taken: set[str]) -> str:
    id_ = f"{side[: MAX_NAME // 2]}-supply"
    while id_ in taken:  # a scenario may have given that id to a unit
        id_ += "+"
    taken.add(id_)
    return id_
