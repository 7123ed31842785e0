"""Writes a campaign's events into its state. No rule is applied here."""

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
            sides = {id_: replace(side, request=None) for id_, side in campaign.sides.items()}
            return replace(campaign, truce=Truce(turns, last_turn), sides=sides)
        case ev.TruceEnded(morale):
            return _rest(replace(campaign, truce=None, last_truce=campaign.truce, ready={}), morale)
        case ev.GameEnded(winner):
            return replace(campaign, over=True, winner=winner)
        case _:
            assert_never(event)


def _rest(campaign: Campaign, morale: int) -> Campaign:
    rested = {id_: unit for id_, unit in campaign.units.items() if not unit.destroyed}
    for side, was in campaign.sides.items():
        gain = sum(morale - unit.morale for unit in rested.values() if unit.side == side)
        campaign = _side(
            campaign, side, truce_points=0, gained_points=was.truce_points, gained_morale=gain
        )
    units = {id_: replace(unit, morale=morale) for id_, unit in rested.items()}
    return replace(campaign, units={**campaign.units, **units})


def _side(campaign: Campaign, side: str, **fields: object) -> Campaign:
    changed = replace(campaign.sides[side], **fields)
    return replace(campaign, sides={**campaign.sides, side: changed})


def _unit(campaign: Campaign, unit: str, **fields: object) -> Campaign:
    changed = replace(campaign.units[unit], **fields)
    return replace(campaign, units={**campaign.units, unit: changed})
