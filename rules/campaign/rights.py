"""C5, T6: who may give which command, and when."""

from typing import assert_never

from quartermaster.rules import commands as cmd
from quartermaster.rules.campaign.state import Campaign
from quartermaster.rules.refusal import Reason, Refusal
from quartermaster.rules.scenario import GM, CampaignScenario

ORDERS = (cmd.Request, cmd.Withdraw, cmd.Depot)
FIGHTING = (cmd.SetMorale, cmd.Isolate, cmd.Destroy, cmd.EndGame)
RECORDS = (*FIGHTING, cmd.Arrive, cmd.AddPoints, cmd.SetProduction)
MARKER = (cmd.NextPhase, cmd.EndTurn, cmd.RunTruce)

Kind = type[cmd.CampaignCommand]


def granted(campaign: Campaign, by: str) -> tuple[Kind, ...]:
    """C5: the kinds of command that are this seat's. One that is not listed here is nobody's."""
    if by == GM:
        return (*ORDERS, *RECORDS, *MARKER, *(() if campaign.scenario.gm else [cmd.Ready]))
    if by in campaign.sides:
        return ORDERS if campaign.scenario.gm else (*ORDERS, *RECORDS, cmd.Ready)
    return ()


def open_to(campaign: Campaign, by: str) -> list[Kind]:
    return [kind for kind in granted(campaign, by) if not bar(campaign, kind, by)]


def bar(campaign: Campaign, kind: Kind, by: str) -> Refusal | None:
    """What forbids every command of this kind now. It rests on nothing secret."""
    if campaign.over:
        return Refusal("C6", Reason.GAME_OVER)
    if kind not in granted(campaign, by):
        return Refusal("C5", Reason.NOT_YOURS)
    if kind in FIGHTING and campaign.truce:
        return Refusal("T6", Reason.IN_TRUCE)
    if kind is cmd.RunTruce and not campaign.truce:
        return Refusal("T6", Reason.NO_TRUCE)
    if kind is cmd.Depot and not campaign.in_production:
        return Refusal("C3", Reason.NOT_PRODUCTION)
    return None


def require(campaign: Campaign, command: cmd.CampaignCommand, by: str) -> None:
    if refusal := bar(campaign, type(command), by):
        raise refusal
    # Another side's unit and one that does not exist get the same answer: arrivals are secret.
    if by != GM and side_of(campaign, command) != by:
        raise Refusal("C5", Reason.NOT_YOURS)


def side_of(campaign: Campaign, command: cmd.CampaignCommand) -> str | None:
    """The one side whose business a command is, if there is one."""
    match command:
        case cmd.SetMorale(unit) | cmd.Isolate(unit) | cmd.Destroy(unit):
            return campaign.units[unit].side if unit in campaign.units else None
        case cmd.Request() | cmd.Withdraw() | cmd.Depot() | cmd.Ready():
            return command.side
        case cmd.Arrive() | cmd.AddPoints() | cmd.SetProduction():
            return command.side
        case cmd.EndGame(winner):
            return winner
        case cmd.NextPhase() | cmd.EndTurn() | cmd.RunTruce():
            return None
        case _:
            assert_never(command)


def consenters(scenario: CampaignScenario, seat: str) -> list[tuple[str, ...]]:
    """C5: the groups of which one must agree before a seat's card is replaced.

    A GM who has lost their card cannot show it, so all the generals together may stand in.
    """
    others = tuple(side.id for side in scenario.sides if side.id != seat)
    if seat == GM:
        return [others, (GM,)]
    return [(GM,)] if scenario.gm else [others]
