"""Writes a campaign's events into its state.

It decides no outcome. It does keep the books: it adds up totals, and forgets what was noted for
a turn or a truce, such as who was ready, when that ends.
"""

from typing import assert_never

from msgspec.structs import replace

from quartermaster.rules import events as ev
from quartermaster.rules.campaign.state import Campaign, Truce, Unit


def apply(campaign: Campaign, event: ev.CampaignEvent) -> Campaign:
    match event:
        case ev.TurnBegan(turn):
            return replace(campaign, turn=turn)
        case ev.PhaseBegan(phase):
            return replace(campaign, phase=phase)
        case ev.TurnEnded():
            beyond_turn = len(campaign.scenario.phases) + 1
            standing = {side: to for side, to in campaign.ready.items() if to == beyond_turn}
            return replace(campaign, ready=standing, blocked_by=())
        case ev.Readied(side, for_phase):
            return replace(campaign, ready={**campaign.ready, side: for_phase})
        case ev.Produced(side, points):
            was = campaign.sides[side]
            gained = was.truce_points + (points if campaign.truce else 0)
            return _side(campaign, side, points=was.points + points, truce_points=gained)
        case ev.PointsAdded(side, points):
            return _side(campaign, side, points=campaign.sides[side].points + points)
        case ev.UpkeepPaid(side, from_points, from_depots, shortfall):
            was = campaign.sides[side]
            depots = {name: held - from_depots.get(name, 0) for name, held in was.depots.items()}
            left = was.points - from_points
            return _side(campaign, side, points=left, depots=depots, shortfall=shortfall)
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
            return _unit(campaign, unit, isolated=isolated)
        case ev.Destroyed(unit):
            return _unit(campaign, unit, destroyed=True)
        case ev.Arrived(spec):
            return replace(campaign, units={**campaign.units, spec.id: Unit.of(spec)})
        case ev.TruceBlocked(isolated):
            return replace(campaign, blocked_by=isolated)
        case ev.TruceBegan(turns, last_turn):
            return replace(campaign, truce=Truce(turns, last_turn))
        case ev.RequestUsed(side):
            return _side(campaign, side, request=None)
        case ev.TruceEnded():
            return replace(campaign, truce=None, last_truce=campaign.truce, ready={})
        case ev.Rested():
            return _rest(campaign, event)
        case ev.GameEnded(winner):
            return replace(campaign, over=True, winner=winner)
        case _:
            assert_never(event)


def _rest(campaign: Campaign, rest: ev.Rested) -> Campaign:
    units = campaign.survivors(rest.side) if rest.units is None else rest.units
    gain = sum(rest.morale - campaign.units[unit].morale for unit in units)
    for unit in units:
        campaign = _unit(campaign, unit, morale=rest.morale)
    points = campaign.sides[rest.side].truce_points
    return _side(campaign, rest.side, truce_points=0, gained_points=points, gained_morale=gain)


def _side(campaign: Campaign, side: str, **fields: object) -> Campaign:
    changed = replace(campaign.sides[side], **fields)
    return replace(campaign, sides={**campaign.sides, side: changed})


def _unit(campaign: Campaign, unit: str, **fields: object) -> Campaign:
    changed = replace(campaign.units[unit], **fields)
    return replace(campaign, units={**campaign.units, unit: changed})
