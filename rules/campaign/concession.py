"""C6: a side gives up, and whatever was waiting for it goes on."""

from quartermaster.rules import events as ev
from quartermaster.rules.campaign import settlement, victory
from quartermaster.rules.campaign.state import Campaign
from quartermaster.rules.campaign.turn import Marker


def concede(campaign: Campaign, side: str) -> list[ev.CampaignEvent]:
    campaign.side(side)
    marker = Marker(campaign)
    marker.note(ev.Conceded(side), *map(ev.Destroyed, campaign.survivors(side)))
    if campaign.sides[side].request:
        marker.note(ev.Requested(side, None))
    if areas := tuple(area for area in campaign.scenario.area if campaign.held.get(area) == side):
        marker.note(ev.AreasLost(side, areas))
    marker.survey()
    for battle in campaign.battles:
        marker.note(*settlement.without_the_conceded(marker.campaign, battle))
    if ending := victory.after_a_concession(marker.campaign):
        marker.note(ending)
        return marker.events
    return marker.as_far_as_agreed()
