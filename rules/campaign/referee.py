"""Takes each campaign command to the rule that governs it."""

from itertools import count
from typing import assert_never

from quartermaster.rules import commands as cmd
from quartermaster.rules import events as ev
from quartermaster.rules.campaign import battles, letters, points, rights, settlement, truce
from quartermaster.rules.campaign.state import Campaign
from quartermaster.rules.campaign.turn import Marker
from quartermaster.rules.refusal import Reason, Refusal, require_range
from quartermaster.rules.scenario import GM, MAX_NAME, MAX_POINTS, MAX_UNITS, MapUnit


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
        case cmd.Depot(side, name):
            return [points.stock(campaign, side, name, command.change)]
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
        case cmd.BringBack(unit):
            return [_bring_back(campaign, unit)]
        case cmd.SetUpkeep(unit, upkeep):
            campaign.surviving(unit)
            require_range("C4", upkeep, 0, MAX_POINTS)
            return [ev.UpkeepSet(unit, upkeep)]
        case cmd.SetPlace(unit, place):
            campaign.surviving(unit)
            if len(place) > MAX_NAME:
                raise Refusal("C4", Reason.LONG_TEXT, length=len(place), limit=MAX_NAME)
            return [ev.PlaceSet(unit, place)]
        case cmd.Orders(side, text) | cmd.Tell(side, text):
            return [letters.write(campaign, side, text, by_gm=isinstance(command, cmd.Tell))]
        case cmd.AddPoints(side):
            return [points.add(campaign, side, command.change)]
        case cmd.SetProduction(side, amount):
            campaign.side(side)
            require_range("C4", amount, 0, MAX_POINTS)
            return [ev.ProductionSet(side, amount, campaign.next_production)]
        case cmd.EndGame(winner):
            return _end(campaign, None if by == GM else by, winner)
        case cmd.AgreeEnd(side, winner):
            return _end(campaign, side, winner)
        case cmd.PlayOn(side):
            campaign.side(side)
            return [ev.EndDeclined(side)]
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


def _end(campaign: Campaign, general: str | None, winner: str | None) -> list[ev.CampaignEvent]:
    """C6: it takes the GM's word, or the same word from every general."""
    for side in (general, winner):
        if side is not None:
            campaign.side(side)
    if general is None:
        return [ev.GameEnded(winner)]
    agreed = {general, *(side for side, word in campaign.verdicts.items() if word == winner)}
    return [ev.EndAgreed(general, winner), *[ev.GameEnded(winner)] * (agreed == {*campaign.sides})]


def _bring_back(campaign: Campaign, id_: str) -> ev.BroughtBack:
    """With no troop left it could not fight, so then they all come back with it."""
    unit = campaign.unit(id_)
    if not unit.destroyed:
        raise Refusal("C4", Reason.NOT_DESTROYED, id_)
    return ev.BroughtBack(id_, () if unit.fit else tuple(troop.id for troop in unit.troops))


def _arrive(campaign: Campaign, new: cmd.Arrive) -> ev.Arrived:
    campaign.side(new.side)
    name = points.named(new.name)
    require_range("C4", new.upkeep, 0, MAX_POINTS)
    require_range("C4", new.morale, 0, 10)
    # The id and the limit are each side's own, or they would tell of the others' arrivals.
    if sum(unit.side == new.side for unit in campaign.units.values()) >= MAX_UNITS:
        raise Refusal("C4", Reason.TOO_MANY, limit=MAX_UNITS)
    ids = (f"{new.side}+{n}" for n in count(1))
    id_ = next(id_ for id_ in ids if id_ not in campaign.units)
    unit = MapUnit(
        id=id_,
        name=name,
        side=new.side,
        upkeep=new.upkeep,
        morale=new.morale,
        experience=campaign.scenario.battles.usual_level,
    )
    return ev.Arrived(unit)
