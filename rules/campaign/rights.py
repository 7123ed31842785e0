"""C5, T6: who may give which command, and when."""

from collections.abc import Collection
from typing import assert_never

from quartermaster.rules import commands as cmd
from quartermaster.rules.campaign.state import Campaign
from quartermaster.rules.refusal import Reason, Refusal
from quartermaster.rules.scenario import GM, CampaignScenario

ORDERS = (cmd.Request, cmd.Withdraw, cmd.Depot, cmd.March, cmd.Rebuild, cmd.Concede)
FIGHTING = (cmd.SetMorale, cmd.Isolate, cmd.Destroy, cmd.EndGame)
OF_UNITS = (cmd.Arrive, cmd.BringBack, cmd.SetUpkeep, cmd.SetPlace)
RECORDS = (*FIGHTING, *OF_UNITS, cmd.AddPoints, cmd.SetProduction)
RESULTS = (cmd.SetLosses, cmd.SetCost, cmd.SetWinner, cmd.SetMoraleAfter)
UMPIRING = (cmd.NextPhase, cmd.EndTurn, cmd.RunTruce, cmd.OpenBattle, cmd.Settle, cmd.CallOff)
AGREEING = (cmd.Ready, cmd.Commit, cmd.Agree, cmd.AgreeEnd, cmd.PlayOn)  # in place of umpiring

Kind = type[cmd.CampaignCommand]


def granted(campaign: Campaign, by: str) -> tuple[Kind, ...]:
    """C5: the kinds of command that are this seat's. One that is not listed here is nobody's."""
    gm = campaign.scenario.gm
    if by == GM:
        agreeing = () if gm else AGREEING
        return (*ORDERS, cmd.Orders, cmd.Tell, *RECORDS, *RESULTS, *UMPIRING, *agreeing)
    if by in campaign.sides:
        return (*ORDERS, cmd.Orders) if gm else (*ORDERS, *RECORDS, *RESULTS, *AGREEING)
    return ()


def open_to(campaign: Campaign, by: str) -> list[Kind]:
    return [kind for kind in granted(campaign, by) if not bar(campaign, kind, by)]


def bar(campaign: Campaign, kind: Kind, by: str) -> Refusal | None:
    """What forbids every command of this kind now. It rests on nothing secret."""
    if campaign.over:
        return Refusal("C6", Reason.GAME_OVER)
    if kind not in granted(campaign, by):
        return Refusal("C5", Reason.NOT_YOURS)
    if by in campaign.conceded:
        return Refusal("C6", Reason.CONCEDED, by)
    if _left_to_the_box(campaign, kind, by):
        return Refusal("M9", Reason.BOX_IS_UMPIRE)
    if kind is cmd.March and not campaign.scenario.areas:
        return Refusal("M2", Reason.NO_MAP)
    if kind is cmd.March and not campaign.takes_routes:
        return Refusal("M2", Reason.TOO_LATE_TO_MARCH)
    if kind is cmd.Rebuild and not campaign.in_production:
        return Refusal("C9", Reason.REBUILD_IN_PRODUCTION)
    if kind in (*FIGHTING, cmd.AgreeEnd) and campaign.truce:
        return Refusal("T6", Reason.IN_TRUCE)
    if kind is cmd.RunTruce and not campaign.truce:
        return Refusal("T6", Reason.NO_TRUCE)
    if kind is cmd.Depot and not campaign.in_production:
        return Refusal("C3", Reason.NOT_PRODUCTION)
    if kind in (cmd.OpenBattle, cmd.Commit) and not campaign.in_combat:
        return Refusal("L1", Reason.NOT_COMBAT)
    return None


def _left_to_the_box(campaign: Campaign, kind: Kind, by: str) -> bool:
    """M9: on a map with no GM. A script keeps the GM's other records, and a victory is C6's."""
    if campaign.scenario.gm or not campaign.scenario.areas:
        return False
    if kind in (cmd.SetPlace, cmd.Isolate, cmd.Commit):
        return True
    return by != GM and kind in RECORDS and kind is not cmd.EndGame


def require(campaign: Campaign, command: cmd.CampaignCommand, by: str) -> None:
    if refusal := bar(campaign, type(command), by):
        raise refusal
    # Another side's unit and one that does not exist get the same answer: arrivals are secret.
    if by != GM and not _concerns(campaign, command, by):
        raise Refusal("C5", Reason.NOT_YOURS)


def _concerns(campaign: Campaign, command: cmd.CampaignCommand, side: str) -> bool:
    """Whether a command is this side's own business."""
    match command:
        case cmd.SetMorale() | cmd.Isolate() | cmd.Destroy() | cmd.SetMoraleAfter():
            return campaign.owns(side, command.unit)
        case cmd.SetUpkeep() | cmd.SetPlace() | cmd.BringBack() | cmd.March():
            return campaign.owns(side, command.unit)
        case cmd.Rebuild(troop):
            return campaign.owns(side, campaign.unit_of(troop) or "")
        case cmd.Orders() | cmd.AgreeEnd() | cmd.PlayOn() | cmd.Concede():
            return command.side == side
        case cmd.Request() | cmd.Withdraw() | cmd.Depot() | cmd.Ready() | cmd.Agree():
            return command.side == side
        case cmd.Arrive() | cmd.AddPoints() | cmd.SetProduction():
            return command.side == side
        case cmd.EndGame():
            return True  # it is only their word (C6)
        case cmd.Commit():
            return command.side == side and all(campaign.owns(side, u) for u in command.units)
        case cmd.SetLosses(battle) | cmd.SetCost(battle) | cmd.SetWinner(battle):
            fought = campaign.battles.get(campaign.battle_called(battle))
            return fought is not None and side in fought.sides
        case cmd.NextPhase() | cmd.EndTurn() | cmd.RunTruce() | cmd.Tell():
            return False
        case cmd.OpenBattle() | cmd.Settle() | cmd.CallOff():
            return False
        case _:
            assert_never(command)


def consenters(
    scenario: CampaignScenario, seat: str, conceded: Collection[str] = ()
) -> list[tuple[str, ...]]:
    """C5: the groups of which one must agree before a seat's card is replaced.

    A GM who has lost their card cannot show it, so all the generals together may stand in.
    """
    rivals = tuple(side.id for side in scenario.sides if side.id != seat)
    others = tuple(side for side in rivals if side not in conceded) or rivals  # C6
    if seat == GM:
        return [others, (GM,)]
    return [(GM,)] if scenario.gm else [others]
