"""C5, T6: who may give which command, and when."""

from quartermaster.rules import commands as cmd
from quartermaster.rules.campaign.state import Campaign
from quartermaster.rules.refusal import Reason, Refusal
from quartermaster.rules.scenario import GM, CampaignScenario

ORDERS = (cmd.Request, cmd.Withdraw, cmd.Depot)
FIGHTING = (cmd.SetMorale, cmd.Isolate, cmd.Destroy, cmd.EndGame)
RECORDS = (*FIGHTING, cmd.Arrive, cmd.AddPoints, cmd.SetProduction)
MARKER = (cmd.NextPhase, cmd.EndTurn, cmd.RunTruce)
KINDS: tuple[type[cmd.Command], ...] = (*ORDERS, *RECORDS, *MARKER, cmd.Ready)


def bar(campaign: Campaign, kind: type[cmd.Command], by: str) -> Refusal | None:
    """What forbids every command of this kind now. It rests on nothing secret."""
    if campaign.over:
        return Refusal("C6", Reason.GAME_OVER)
    if kind not in KINDS:
        return Refusal(None, Reason.WRONG_KIND)
    generals = ORDERS if campaign.scenario.gm else (*ORDERS, *RECORDS, cmd.Ready)
    if by != GM and (by not in campaign.sides or kind not in generals):
        return Refusal("C5", Reason.NOT_YOURS)
    if kind is cmd.Ready and campaign.scenario.gm:
        return Refusal("C5", Reason.NOT_YOURS)
    if kind in FIGHTING and campaign.truce:
        return Refusal("T6", Reason.IN_TRUCE)
    if kind is cmd.RunTruce and not campaign.truce:
        return Refusal("T6", Reason.NO_TRUCE)
    if kind is cmd.Depot and not campaign.in_production:
        return Refusal("C3", Reason.NOT_PRODUCTION)
    return None


def require(campaign: Campaign, command: cmd.Command, by: str) -> None:
    if refusal := bar(campaign, type(command), by):
        raise refusal
    # Another side's unit and one that does not exist get the same answer: arrivals are secret.
    if by != GM and side_of(campaign, command) != by:
        raise Refusal("C5", Reason.NOT_YOURS)


def side_of(campaign: Campaign, command: cmd.Command) -> str | None:
    match command:
        case cmd.SetMorale(unit) | cmd.Isolate(unit) | cmd.Destroy(unit):
            return campaign.units[unit].side if unit in campaign.units else None
        case cmd.EndGame(winner):
            return winner
    return getattr(command, "side", None)


def consenters(scenario: CampaignScenario, seat: str) -> list[tuple[str, ...]]:
    """C5: the groups of which one must agree before a seat's card is replaced.

    A GM who has lost their card cannot show it, so all the generals together may stand in.
    """
    others = tuple(side.id for side in scenario.sides if side.id != seat)
    if seat == GM:
        return [others, (GM,)]
    return [(GM,)] if scenario.gm else [others]
