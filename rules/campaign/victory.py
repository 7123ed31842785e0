"""C6, M8: when a campaign is over, and who has won it."""

from quartermaster.rules import events as ev
from quartermaster.rules.campaign.state import Campaign


def declare(campaign: Campaign, general: str | None, winner: str | None) -> list[ev.CampaignEvent]:
    """C6: it takes the GM's word, or the same word from every general."""
    for side in (general, winner):
        if side is not None:
            campaign.side(side)
    if general is None:
        return [ev.GameEnded(winner)]
    word = ev.EndAgreed(general, winner)
    agreed = {general, *(side for side, said in campaign.verdicts.items() if said == winner)}
    return [word, ev.GameEnded(winner)] if agreed == {*campaign.playing} else [word]


def after_a_concession(campaign: Campaign) -> ev.GameEnded | None:
    """C6: the last side left wins. So does the one that all who are left had named."""
    if len(campaign.playing) == 1:
        return ev.GameEnded(campaign.playing[0])
    winners = set(campaign.verdicts.values())
    if len(campaign.verdicts) == len(campaign.playing) and len(winners) == 1:
        return ev.GameEnded(winners.pop())
    return None


def as_the_turn_ends(campaign: Campaign) -> ev.GameEnded | None:
    """M8. Without a map nobody holds anything, so the last turn ends with no winner (C6)."""
    scenario = campaign.scenario
    values = dict.fromkeys(campaign.playing, 0)
    for area, side in campaign.held.items():
        values[side] += scenario.area[area].value
    most = max(values.values())
    leaders = [side for side, value in values.items() if value == most]
    leader = leaders[0] if len(leaders) == 1 else None
    if campaign.turn == scenario.last_turn:
        return ev.GameEnded(leader, out_of_turns=True)
    enough = scenario.map.wins_with is not None and most >= scenario.map.wins_with
    return ev.GameEnded(leader) if leader and enough and not campaign.truce else None
