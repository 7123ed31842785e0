"""T1 to T4, T7: asking for a truce, whether it begins, and its end."""

from quartermaster.rules import events as ev
from quartermaster.rules.campaign.state import Campaign
from quartermaster.rules.refusal import Reason, Refusal, require_range

MAX_TRUCE = 999


def request(campaign: Campaign, side: str, turns: int | None) -> ev.Requested:
    """T1, T2: replaces the side's standing request; None withdraws it."""
    campaign.side(side)
    minimum = campaign.scenario.truce.minimum_turns
    if turns is not None:
        if turns < minimum:
            raise Refusal("T1", Reason.TRUCE_TOO_SHORT, minimum=minimum)
        require_range("T1", turns, minimum, MAX_TRUCE)
    return ev.Requested(side, turns)


def consider(campaign: Campaign) -> list[ev.CampaignEvent]:
    """What the standing requests come to at the end of a turn."""
    requests = [side.request for side in campaign.sides.values() if side.request]
    if campaign.truce or len(requests) < len(campaign.playing):  # T8, T3
        return []
    isolated = tuple(id_ for id_, u in campaign.units.items() if u.isolated and not u.destroyed)
    if isolated:
        return [ev.TruceBlocked(isolated)]  # T4
    began = ev.TruceBegan(min(requests), last_turn=campaign.turn + min(requests))
    return [began, *map(ev.RequestUsed, campaign.playing)]  # T3


def end(campaign: Campaign) -> list[ev.CampaignEvent]:
    """T7: every surviving unit has the same morale, from above as from below."""
    morale = campaign.scenario.truce.morale
    rested = (ev.Rested(side, campaign.survivors(side), morale) for side in campaign.playing)
    return [ev.TruceEnded(morale), *rested]
