"""Writes a campaign's events into its state.

It decides no outcome. It does keep the books: it adds up totals, and forgets what was noted for
a turn or a truce, such as who was ready, when that ends.
"""

from collections import Counter
from collections.abc import Mapping
from functools import reduce
from typing import TypeVar, assert_never

from msgspec import UNSET
from msgspec.structs import replace

from quartermaster.rules import events as ev
from quartermaster.rules.battle.record import apply as apply_in_battle
from quartermaster.rules.battle.state import before_play
from quartermaster.rules.campaign.state import Campaign, Engagement, Letter, PastBattle, Truce, Unit

T = TypeVar("T")


def apply(campaign: Campaign, event: ev.CampaignEvent) -> Campaign:
    match event:
        case ev.TurnBegan(turn):
            return replace(campaign, turn=turn)
        case ev.PhaseBegan(phase):
            return replace(campaign, phase=phase)
        case ev.TurnEnded():
            beyond_turn = len(campaign.scenario.phases) + 1
            standing = {side: to for side, to in campaign.ready.items() if to == beyond_turn}
            return replace(campaign, ready=standing, blocked_by=(), verdicts={}, came_from={})
        case ev.Readied(side, for_phase):
            return replace(campaign, ready={**campaign.ready, side: for_phase})
        case ev.Produced(side, points):
            was = campaign.sides[side]
            gained = was.truce_points + (points if campaign.truce else 0)
            return _side(campaign, side, points=was.points + points, truce_points=gained)
        case ev.PointsAdded(side, points):
            return _side(campaign, side, points=campaign.sides[side].points + points)
        case ev.UpkeepPaid(side, from_points, from_depots, shortfall):
            return _side(_pay(campaign, side, from_points, from_depots), side, shortfall=shortfall)
        case ev.DeliveriesPaid(side, from_points, from_depots):
            return _pay(campaign, side, from_points, from_depots)
        case ev.Stocked(side, depot, points):
            was = campaign.sides[side]
            depots = {**was.depots, depot: was.depots.get(depot, 0) + points}
            return _side(campaign, side, points=was.points - points, depots=depots)
        case ev.ProductionSet(side, points):
            return _side(campaign, side, production=points)
        case ev.Requested(side, turns):
            return _side(campaign, side, request=turns)
        case ev.MoraleSet(unit, morale):
            return _unit(campaign, unit, morale=morale)
        case ev.IsolationSet(unit, isolated):
            if campaign.scenario.areas:
                campaign = replace(campaign, ruled_on=campaign.ruled_on | {unit})
            return _unit(campaign, unit, isolated=isolated)
        case ev.Destroyed(unit):
            return _unit(_stopped(campaign, unit), unit, destroyed=True)
        case ev.BroughtBack(unit, troops):
            still_lost = campaign.units[unit].lost.difference(troops)
            return _unit(campaign, unit, destroyed=False, lost=still_lost)
        case ev.UpkeepSet(unit, upkeep):
            return _unit(campaign, unit, upkeep=upkeep)
        case ev.PlaceSet(unit, place):
            return _unit(_stopped(campaign, unit), unit, place=place)
        case ev.Written(side, text, by_gm):
            letters = (*campaign.sides[side].letters, Letter(campaign.turn, text, by_gm))
            return _side(campaign, side, letters=letters)
        case ev.EndAgreed(side, winner):
            return replace(campaign, verdicts={**campaign.verdicts, side: winner})
        case ev.EndDeclined() | ev.EndLapsed():
            return replace(campaign, verdicts={})
        case ev.Conceded(side):
            return _concede(campaign, side)
        case ev.Rebuilt(unit, troop, points):
            campaign = _pay(campaign, campaign.units[unit].side, points, {})
            return _unit(campaign, unit, lost=campaign.units[unit].lost - {troop})
        case ev.Routed(unit, route):
            campaign = replace(campaign, routes=_without(campaign.routes, unit))
            return replace(campaign, routes={**campaign.routes, unit: route}) if route else campaign
        case ev.MovementEnded():
            return replace(campaign, routes={}, ruled_on=frozenset())
        case ev.Marched(paths=paths):
            return _march(campaign, {unit: path for unit, path in paths.items() if path})
        case ev.FellBack(places=places):
            return _units(campaign, {unit: {"place": area} for unit, area in places.items()})
        case ev.AreasLost(side, areas):
            campaign = replace(campaign, held=_without(campaign.held, *areas))
            return _side(campaign, side, driven_from=campaign.sides[side].driven_from.union(areas))
        case ev.AreasTaken(side, areas):
            return replace(campaign, held={**campaign.held, **dict.fromkeys(areas, side)})
        case ev.DepotsLost(side, depots):
            return _pay(campaign, side, 0, depots)
        case ev.SupplyTraced(_, isolated, relieved):
            now = dict.fromkeys(isolated, True) | dict.fromkeys(relieved, False)
            return _units(campaign, {unit: {"isolated": so} for unit, so in now.items()})
        case ev.Sighted(side, areas):
            was = campaign.sides[side]
            sightings, unseen = {**was.sightings, **areas}, was.driven_from.difference(areas)
            return _side(campaign, side, sightings=sightings, driven_from=unseen)
        case ev.Arrived(spec):
            return replace(campaign, units={**campaign.units, spec.id: Unit.of(spec)})
        case ev.TruceBlocked(isolated):
            return replace(campaign, blocked_by=isolated)
        case ev.TruceBegan(turns, last_turn):
            return replace(campaign, truce=Truce(turns, last_turn))
        case ev.RequestUsed(side):
            return _side(campaign, side, request=None)
        case ev.TruceEnded():
            past = (*campaign.past_truces, *filter(None, [campaign.truce]))
            return replace(campaign, truce=None, past_truces=past, ready={})
        case ev.Rested():
            return _rest(campaign, event)
        case ev.GameEnded(winner, out_of_turns):
            return replace(campaign, over=True, winner=winner, out_of_turns=out_of_turns)
        case ev.TroopsLost(unit, troops):
            return _unit(campaign, unit, lost=campaign.units[unit].lost.union(troops))
        case ev.BattleCalled(name, sides):
            return replace(campaign, battles={**campaign.battles, name: Engagement(sides)})
        case ev.Settled(name, lost, winner):
            won = campaign.battles[name].winner if winner is UNSET else winner
            return _close(campaign, name, lost, won)
        case ev.CalledOff(name):
            return _close(campaign, name, lost=None, winner=None)
        case _:
            return _in_battle(campaign, event)


InBattle = (
    ev.Committed | ev.BattleOpened | ev.Fought | ev.ResultEntered | ev.MoraleEntered | ev.Agreed
)


def _in_battle(campaign: Campaign, event: InBattle) -> Campaign:
    """L4: any change to the result voids every general's word."""
    name, was = event.battle, campaign.battles[event.battle]
    now = _engagement(was, event)
    after = replace(campaign, battles={**campaign.battles, name: now})
    if was.words and after.result(name) != campaign.result(name):
        return replace(campaign, battles={**campaign.battles, name: replace(now, words={})})
    return after


def _engagement(was: Engagement, event: InBattle) -> Engagement:
    match event:
        case ev.Committed(units=units):
            return replace(was, units=(*was.units, *units))
        case ev.BattleOpened(_, scenario, events):
            return replace(was, battle=reduce(apply_in_battle, events, before_play(scenario)))
        case ev.Fought(_, events):
            if was.battle is None:
                raise ValueError(f"{event.battle} is not open")
            battle = reduce(apply_in_battle, events, was.battle)
            trucks = battle.scenario.trucks
            made = Counter(trucks[e.by].side for e in events if isinstance(e, ev.Resupplied))
            deliveries = made + Counter(was.deliveries) if made else was.deliveries
            now = replace(was, battle=battle, deliveries=deliveries)
            if not was.fallen_before:
                return now
            return replace(now, fallen_before=was.fallen_before & now.fallen)  # D8 brings some back
        case ev.LossesEntered(_, troops):
            return replace(was, lost=troops, fallen_before=was.fallen)
        case ev.CostEntered(_, side, points):
            return replace(was, costs={**was.costs, side: points})
        case ev.WinnerEntered(_, winner):
            return replace(was, entered_winner=winner)
        case ev.MoraleEntered(_, unit, morale):
            return replace(was, morale={**was.morale, unit: morale})
        case ev.Agreed(_, side, result):
            return replace(was, words={**was.words, side: result})
        case _:
            assert_never(event)


def _close(
    campaign: Campaign, name: str, lost: tuple[str, ...] | None, winner: str | None
) -> Campaign:
    others = dict(campaign.battles)
    closed, past = others.pop(name), campaign.past_battles
    if battle := closed.battle:
        names = lost and tuple(battle.scenario.names[troop] for troop in lost)
        short = battle.scenario.short_sides
        past += (PastBattle(campaign.turn, name, closed.sides, short, winner, names),)
    return replace(campaign, battles=others, past_battles=past)


def _concede(campaign: Campaign, side: str) -> Campaign:
    """C6: its own words go, and so does anyone's word that it has won."""
    verdicts = {by: winner for by, winner in campaign.verdicts.items() if side not in (by, winner)}
    return replace(
        campaign,
        conceded=(*campaign.conceded, side),
        ready=_without(campaign.ready, side),
        verdicts=verdicts,
    )


def _march(campaign: Campaign, paths: Mapping[str, tuple[str, ...]]) -> Campaign:
    came_from = {unit: (campaign.units[unit].place, *path)[-2] for unit, path in paths.items()}
    campaign = replace(campaign, came_from={**campaign.came_from, **came_from})
    return _units(campaign, {unit: {"place": path[-1]} for unit, path in paths.items()})


def _stopped(campaign: Campaign, unit: str) -> Campaign:
    """M2: a unit that is lost, or put somewhere else, is on no march."""
    routes, came_from = _without(campaign.routes, unit), _without(campaign.came_from, unit)
    return replace(campaign, routes=routes, came_from=came_from)


def _without(table: Mapping[str, T], *keys: str) -> dict[str, T]:
    rest = dict(table)
    for key in keys:
        rest.pop(key, None)
    return rest


def _pay(campaign: Campaign, side: str, points: int, from_depots: dict[str, int]) -> Campaign:
    was = campaign.sides[side]
    depots = {name: held - from_depots.get(name, 0) for name, held in was.depots.items()}
    return _side(campaign, side, points=was.points - points, depots=depots)


def _rest(campaign: Campaign, rest: ev.Rested) -> Campaign:
    units = campaign.survivors(rest.side) if rest.units is None else rest.units
    gain = sum(rest.morale - campaign.units[unit].morale for unit in units)
    campaign = _units(campaign, {unit: {"morale": rest.morale} for unit in units})
    points = campaign.sides[rest.side].truce_points
    return _side(campaign, rest.side, truce_points=0, gained_points=points, gained_morale=gain)


def _side(campaign: Campaign, side: str, **fields: object) -> Campaign:
    changed = replace(campaign.sides[side], **fields)
    return replace(campaign, sides={**campaign.sides, side: changed})


def _unit(campaign: Campaign, unit: str, **fields: object) -> Campaign:
    return _units(campaign, {unit: fields})


def _units(campaign: Campaign, changes: Mapping[str, Mapping[str, object]]) -> Campaign:
    changed = {unit: replace(campaign.units[unit], **fields) for unit, fields in changes.items()}
    return replace(campaign, units={**campaign.units, **changed})
