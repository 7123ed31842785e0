"""An action that takes several steps, each of which depends on the one before."""

from quartermaster.rules import events as ev
from quartermaster.rules.campaign import ground
from quartermaster.rules.campaign.record import apply
from quartermaster.rules.campaign.state import Campaign


class Draft:
    """The action's events so far, and the campaign as they would leave it."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.events: list[ev.CampaignEvent] = []

    def note(self, *events: ev.CampaignEvent) -> None:
        for event in events:
            self.campaign = apply(self.campaign, event)
            self.events.append(event)

    def survey(self) -> None:
        """M4, M5: who holds what and who is isolated, after any move, arrival or loss."""
        self.note(*ground.holders(self.campaign))
        self.note(*ground.isolation(self.campaign))
