"""A campaign's turns, from one viewer's first view and the events disclosed to them since."""

from collections.abc import Iterable

from quartermaster.rules import events as ev
from quartermaster.rules.campaign.record import apply
from quartermaster.rules.campaign.state import Campaign, Truce
from quartermaster.rules.scenario import BattleScenario, CampaignScenario
from quartermaster.rules.views import CampaignView


class Ledger:
    """Views alone would not do: one action can end a turn and begin the next, or run a truce."""

    def __init__(self, first: CampaignView, opening: Iterable[ev.Event]) -> None:
        public = CampaignScenario(phases=first.phases, sides=())
        self._known = Campaign(public, first.sides, first.units, first.turn)
        self._ended: dict[int, Campaign] = {}
        self.truces: list[Truce] = []
        self.battles: list[tuple[int, BattleScenario, ev.Settled | ev.CalledOff | None]] = []
        # By side and turn, once the turn has come that far:
        self.produced: dict[tuple[str, int], int] = {}
        self.paid: dict[tuple[str, int], int] = {}
        self.shortfall: dict[tuple[str, int], int] = {}
        for event in opening:
            self._enter(event)

    @property
    def turns(self) -> dict[int, Campaign]:
        """Each turn as it ended, and the present one as it stands."""
        now = self._known
        return self._ended if now.turn in self._ended else {**self._ended, now.turn: now}

    def follow(self, events: Iterable[ev.Event]) -> None:
        for event in events:
            assert isinstance(event, ev.CampaignEvent)
            self._known = apply(self._known, event)
            self._enter(event)

    def _enter(self, event: ev.Event) -> None:
        turn = self._known.turn
        match event:
            case ev.Produced(side, points):
                self.produced[side, turn] = points
            case ev.UpkeepPaid(side, from_points, from_depots, shortfall):
                self.paid[side, turn] = from_points + sum(from_depots.values())
                self.shortfall[side, turn] = shortfall
            case ev.TruceBegan(turns, last_turn):
                self.truces.append(Truce(turns, last_turn))
            case ev.BattleOpened(_, scenario):
                self.battles.append((turn, scenario, None))
            case ev.Settled(name) | ev.CalledOff(name):
                self.battles = [
                    (when, fought, end or (event if fought.name == name else None))
                    for when, fought, end in self.battles
                ]
            case ev.TurnEnded():
                self._ended[turn] = self._known
