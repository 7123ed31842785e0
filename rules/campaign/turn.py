"""C1, C6, T6 to T8: the phases, and the end of a turn."""

from quartermaster.rules import events as ev
from quartermaster.rules.campaign import points, settlement, truce
from quartermaster.rules.campaign.record import apply
from quartermaster.rules.campaign.state import Campaign
from quartermaster.rules.commands import Horizon
from quartermaster.rules.refusal import Reason, Refusal
from quartermaster.rules.scenario import PRODUCTION


class Marker:
    """The turn marker, moved step by step, since each step depends on the one before.

    Each move gives all the events so far.
    """

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.events: list[ev.CampaignEvent] = []

    def begin_turn(self) -> None:
        campaign = self.campaign
        self._note(ev.TurnBegan(campaign.turn + 1))
        self._begin_phase(campaign.scenario.phases.index(PRODUCTION) if campaign.truce else 0)  # T6

    def next_phase(self) -> list[ev.CampaignEvent]:
        if not self._phases_left():
            return self.end_turn()
        self._begin_phase(self.campaign.phase + 1)
        return self.events

    def end_turn(self) -> list[ev.CampaignEvent]:
        settlement.require_none_open(self.campaign)
        self._note(*map(ev.CalledOff, self.campaign.battles))  # not all their sides committed
        while self._phases_left():
            self.next_phase()
        campaign = self.campaign
        self._note(*(points.pay_upkeep(campaign, side) for side in campaign.sides), ev.TurnEnded())
        if campaign.truce and campaign.turn == campaign.truce.last_turn:
            self._note(*truce.end(campaign))
        if campaign.turn == campaign.scenario.last_turn:
            self._note(ev.GameEnded(out_of_turns=True))  # C6
        else:
            self._note(*truce.consider(self.campaign))
            self.begin_turn()
        return self.events

    def run_truce(self) -> list[ev.CampaignEvent]:
        present = self.campaign.truce
        while present and self.campaign.truce == present and not self.campaign.over:
            self.end_turn()
        return self.events

    def ready(self, side: str, through: Horizon) -> list[ev.CampaignEvent]:
        """Without a GM, the marker goes as far as the least ready general would have it."""
        campaign = self.campaign
        campaign.side(side)
        if through == "truce" and not campaign.truce:
            raise Refusal("T6", Reason.NO_TRUCE)
        end = len(campaign.scenario.phases)
        next_phase = campaign.phase + 1 if self._phases_left() else end
        wish = {"not-yet": 0, "phase": next_phase, "turn": end, "truce": end + 1}[through]
        if wish >= end:
            settlement.require_none_open(campaign)
        self._note(ev.Readied(side, wish))
        agreed = min(self.campaign.ready.get(general, 0) for general in campaign.sides)
        if agreed > end:
            return self.run_truce()
        if agreed == end:
            return self.end_turn()
        while self.campaign.phase < agreed:
            self.next_phase()
        return self.events

    def _phases_left(self) -> bool:
        campaign = self.campaign
        return not campaign.truce and campaign.phase + 1 < len(campaign.scenario.phases)

    def _begin_phase(self, phase: int) -> None:
        self._note(ev.PhaseBegan(phase))
        if self.campaign.in_production:
            self._note(*points.produce(self.campaign))  # C2

    def _note(self, *events: ev.CampaignEvent) -> None:
        for event in events:
            self.campaign = apply(self.campaign, event)
            self.events.append(event)
