"""Takes each campaign command to the rule that governs it."""

from itertools import count
from typing import assert_never

from quartermaster.rules import commands as cmd
from quartermaster.rules import events as ev
from quartermaster.rules.campaign import battles, points, rights, settlement, truce
from quartermaster.rules.campaign.state import Campaign
from quartermaster.rules.campaign.turn import Marker
from quartermaster.rules.refusal import Reason, Refusal, require_range
from quartermaster.rules.scenario import MAX_POINTS, MAX_UNITS, MapUnit


def decide(campaign: Campaign, command: cmd.CampaignCommand, by: str) -> list[ev.CampaignEvent]:
    rights.require(campaign, command, by)
    match command:
        case cmd.NextPhase():
            return Marker(campaign).next_phase()
        case cmd.EndTurn():
            return Marker(campaign).end_turn()
        case cmd.RunTruce():
            return Marker(campaign).run_truce()
        case cmd.Ready(side, through):
            return Marker(campaign).ready(side, through)
        case cmd.Request(side, turns):
            return [truce.request(campaign, side, turns)]
        case cmd.Withdraw(side):
            return [truce.request(campaign, side, None)]
        case cmd.Depot(side, name, amount):
            return [points.stock(campaign, side, name, amount)]
        case cmd.SetMorale(unit, morale):
            campaign.surviving(unit)
            require_range("C4", morale, 0, 10)
            return [ev.MoraleSet(unit, morale)]
        case cmd.Isolate(unit, isolated):
            campaign.surviving(unit)
            return [ev.IsolationSet(unit, isolated)]
        case cmd.Destroy(unit):
            campaign.surviving(unit)
            battles.require_uncommitted(campaign, unit)
            return [ev.Destroyed(unit)]
        case cmd.Arrive():
            return [_arrive(campaign, command)]
        case cmd.AddPoints(side, amount):
            return [points.add(campaign, side, amount)]
        case cmd.SetProduction(side, amount):
            campaign.side(side)
            require_range("C4", amount, 0, MAX_POINTS)
            return [ev.ProductionSet(side, amount)]
        case cmd.EndGame(winner):
            if winner is not None:
                campaign.side(winner)
            return [ev.GameEnded(winner)]  # C6
        case cmd.OpenBattle():
            return [*battles.open_(campaign, command)]
        case cmd.Commit():
            return [*battles.commit(campaign, command)]
        case cmd.SetLosses(battle, troops):
            return [settlement.set_losses(campaign, battle, troops)]
        case cmd.SetCost(battle, side, amount):
            return [settlement.set_cost(campaign, battle, side, amount)]
        case cmd.SetMoraleAfter(battle, unit, morale):
            return [settlement.set_morale(campaign, battle, unit, morale)]
        case cmd.Settle(battle):
            return [*settlement.settle(campaign, battle)]
        case cmd.CallOff(battle):
            return [*settlement.call_off(campaign, battle)]
        case cmd.Agree():
            return [*settlement.agree(campaign, command)]
        case _:
            assert_never(command)


def _arrive(campaign: Campaign, new: cmd.Arrive) -> ev.Arrived:
    campaign.side(new.side)
    points.require_name(new.name)
    require_range("C4", new.upkeep, 0, MAX_POINTS)
    require_range("C4", new.morale, 0, 10)
    # The id and the limit are each side's own, or they would tell of the others' arrivals.
    if sum(unit.side == new.side for unit in campaign.units.values()) >= MAX_UNITS:
        raise Refusal("C4", Reason.TOO_MANY, limit=MAX_UNITS)
    ids = (f"{new.side}+{n}" for n in count(1))
    id_ = next(id_ for id_ in ids if id_ not in campaign.units)
    unit = MapUnit(
        id=id_,
        name=new.name,
        side=new.side,
        upkeep=new.upkeep,
        morale=new.morale,
        experience=campaign.scenario.battles.usual_level,
    )
    return ev.Arrived(unit)
