"""Takes each campaign command to the rule that governs it."""

from collections.abc import Iterable
from typing import assert_never

from quartermaster.rules import commands as cmd
from quartermaster.rules import events as ev
from quartermaster.rules.campaign import (
    battles,
    concession,
    letters,
    marches,
    points,
    reinforcements,
    rights,
    settlement,
    truce,
    victory,
)
from quartermaster.rules.campaign.draft import Draft
from quartermaster.rules.campaign.state import Campaign
from quartermaster.rules.campaign.turn import Marker
from quartermaster.rules.refusal import Reason, Refusal, require_range
from quartermaster.rules.scenario import GM, MAX_NAME, MAX_POINTS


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
            return _on_the_map(campaign, ev.Destroyed(unit))
        case cmd.Arrive():
            return _on_the_map(campaign, reinforcements.arrive(campaign, command))
        case cmd.BringBack(unit):
            return _on_the_map(campaign, reinforcements.bring_back(campaign, unit))
        case cmd.Rebuild(troop):
            return [reinforcements.rebuild(campaign, troop)]
        case cmd.March(unit, route):
            return [marches.order(campaign, unit, route)]
        case cmd.SetUpkeep(unit, upkeep):
            campaign.surviving(unit)
            require_range("C4", upkeep, 0, MAX_POINTS)
            return [ev.UpkeepSet(unit, upkeep)]
        case cmd.SetPlace(unit, place):
            campaign.surviving(unit)
            if campaign.scenario.areas:
                return _on_the_map(campaign, ev.PlaceSet(unit, campaign.area(place)))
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
            return victory.declare(campaign, None if by == GM else by, winner)
        case cmd.AgreeEnd(side, winner):
            return victory.declare(campaign, side, winner)
        case cmd.PlayOn(side):
            campaign.side(side)
            return [ev.EndDeclined(side)]
        case cmd.Concede(side):
            return concession.concede(campaign, side)
        case cmd.OpenBattle():
            return [*battles.open_(campaign, command)]
        case cmd.Commit():
            return [*battles.commit(campaign, command)]
        case cmd.SetLosses(battle, troops):
            return [settlement.set_losses(campaign, battle, troops)]
        case cmd.SetCost(battle, side, amount):
            return [settlement.set_cost(campaign, battle, side, amount)]
        case cmd.SetWinner(battle, winner):
            return [settlement.set_winner(campaign, battle, winner)]
        case cmd.SetMoraleAfter(battle, unit, morale):
            return [settlement.set_morale(campaign, battle, unit, morale)]
        case cmd.Settle(battle):
            return _closing(campaign, settlement.settle(campaign, battle))
        case cmd.CallOff(battle):
            return _closing(campaign, settlement.call_off(campaign, battle))
        case cmd.Agree():
            return _closing(campaign, settlement.agree(campaign, command))
        case _:
            assert_never(command)


def _closing(campaign: Campaign, events: Iterable[ev.CampaignEvent]) -> list[ev.CampaignEvent]:
    """L5: a battle may be all that the turn's end was still waiting for."""
    marker = Marker(campaign)
    marker.note(*events)
    return marker.as_far_as_agreed()


def _on_the_map(campaign: Campaign, change: ev.CampaignEvent) -> list[ev.CampaignEvent]:
    """A move, an arrival or a loss, with what follows from it."""
    draft = Draft(campaign)
    draft.note(change)
    draft.survey()
    return draft.events
