"""C1, C6, T6 to T8: the phases, and the end of a turn."""

from quartermaster.rules import events as ev
from quartermaster.rules.campaign import (
    battles,
    marches,
    points,
    reinforcements,
    settlement,
    sightings,
    truce,
    victory,
)
from quartermaster.rules.campaign.draft import Draft
from quartermaster.rules.commands import Horizon
from quartermaster.rules.refusal import Reason, Refusal
from quartermaster.rules.scenario import COMBAT, MOVEMENT, PRODUCTION, RECONNAISSANCE


class Marker(Draft):
    """The turn marker. Each move gives all the events so far."""

    def begin_turn(self) -> None:
        campaign = self.campaign
        self.note(ev.TurnBegan(campaign.turn + 1))
        self.note(*reinforcements.arrivals(self.campaign))
        self.survey()
        self._begin_phase(campaign.scenario.phases.index(PRODUCTION) if campaign.truce else 0)  # T6

    def next_phase(self) -> list[ev.CampaignEvent]:
        if not self._phases_left():
            return self.end_turn()
        if self._on_a_map_in(MOVEMENT):
            self.note(*marches.follow(self.campaign))
            self.survey()
            self.note(*sightings.after_movement(self.campaign))
        self._begin_phase(self.campaign.phase + 1)
        return self.events

    def end_turn(self) -> list[ev.CampaignEvent]:
        settlement.require_none_open(self.campaign)
        self.note(*map(ev.CalledOff, self.campaign.battles))  # not all their sides committed
        while self._phases_left():
            self.next_phase()
            if self.campaign.open_battles:
                return self.events  # M7
        campaign = self.campaign
        self.note(*(points.pay_upkeep(campaign, side) for side in campaign.playing))
        ending = victory.as_the_turn_ends(campaign)
        if campaign.verdicts and not ending:
            self.note(ev.EndLapsed())
        self.note(ev.TurnEnded())
        if campaign.truce and campaign.turn == campaign.truce.last_turn:
            self.note(*truce.end(campaign))
        if ending:
            self.note(ending)
        else:
            self.note(*truce.consider(self.campaign))
            self.begin_turn()
        return self.events

    def run_truce(self) -> list[ev.CampaignEvent]:
        present = self.campaign.truce
        while present and self.campaign.truce == present and not self.campaign.over:
            self.end_turn()
        return self.events

    def ready(self, side: str, through: Horizon) -> list[ev.CampaignEvent]:
        campaign = self.campaign
        campaign.side(side)
        if through == "truce" and not campaign.truce:
            raise Refusal("T6", Reason.NO_TRUCE)
        end = len(campaign.scenario.phases)
        next_phase = campaign.phase + 1 if self._phases_left() else end
        wish = {"not-yet": 0, "phase": next_phase, "turn": end, "truce": end + 1}[through]
        if wish >= end:
            settlement.require_none_open(campaign)
        self.note(ev.Readied(side, wish))
        return self.as_far_as_agreed()

    def as_far_as_agreed(self) -> list[ev.CampaignEvent]:
        """Without a GM, the marker goes as far as the least ready general would have it."""
        campaign, end = self.campaign, len(self.campaign.scenario.phases)
        agreed = min(campaign.ready.get(general, 0) for general in campaign.playing)
        if agreed > end:
            return self.run_truce()
        if agreed == end and not campaign.open_battles:
            return self.end_turn()
        if campaign.phase < agreed < end:
            return self.next_phase()
        return self.events

    def _phases_left(self) -> bool:
        campaign = self.campaign
        return not campaign.truce and campaign.phase + 1 < len(campaign.scenario.phases)

    def _on_a_map_in(self, phase: str) -> bool:
        scenario = self.campaign.scenario
        return bool(scenario.areas) and scenario.phases[self.campaign.phase] == phase

    def _begin_phase(self, phase: int) -> None:
        self.note(ev.PhaseBegan(phase))
        if self.campaign.in_production:
            self.note(*points.produce(self.campaign))  # C2
        elif self._on_a_map_in(RECONNAISSANCE):
            self.note(*sightings.reconnaissance(self.campaign))
        elif self._on_a_map_in(COMBAT):
            self.note(*battles.open_where_sides_meet(self.campaign))
            if self.campaign.open_battles:
                self.note(*(ev.Readied(side, 0) for side in self.campaign.ready))  # M7
