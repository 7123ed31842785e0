"""A campaign's turns, from one viewer's first view and the events disclosed to them since."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from quartermaster.device.analysis.document.blocks import Badge
from quartermaster.device.analysis.report.timeline import Timeline
from quartermaster.device.analysis.report.unit_history import lost
from quartermaster.device.i18n import _
from quartermaster.rules import events as ev
from quartermaster.rules.campaign.record import apply
from quartermaster.rules.campaign.state import Campaign, Truce, Unit
from quartermaster.rules.scenario import CampaignScenario
from quartermaster.rules.views import CampaignView


class Account(Struct, gc=False):
    """One side's turn. A flow is None until the turn has come that far."""

    produced: int | None = None
    paid: int | None = None
    shortfall: int | None = None
    # As the turn ended, or as it stands:
    points: int = 0
    depots: Mapping[str, int] = {}
    request: int | None = None
    truce: bool = False

    @property
    def in_depots(self) -> int:
        return sum(self.depots.values())


class Ledger:
    """Views alone would not do: one action can end a turn and begin the next, or run a truce."""

    def __init__(self, first: CampaignView, opening: Iterable[ev.Event]) -> None:
        public = CampaignScenario(phases=first.phases, sides=())
        self._known = Campaign(public, first.sides, first.units, first.turn)
        self._noted: Mapping[str, Unit] = {}  # as the timeline has them
        self._ended = 0  # the last turn that has
        self.accounts = {side: [Account()] for side in first.sides}
        self.timeline = Timeline()
        self.truces: list[Truce] = []
        for event in opening:
            self._enter(event)

    def follow(self, events: Iterable[ev.Event]) -> None:
        for event in events:
            assert isinstance(event, ev.CampaignEvent)
            self._known = apply(self._known, event)
            self._enter(event)

    def close(self) -> None:
        """Enters the present turn as it stands, unless it has ended."""
        now = self._known
        if now.turn == self._ended:
            return
        self._ended = now.turn
        for id_, side in now.sides.items():
            account = self._account(id_)
            earlier = self.accounts[id_][-2:][0].depots  # shared, if they have not changed
            account.points = side.points
            account.depots = earlier if earlier == side.depots else side.depots
            account.request, account.truce = side.request, bool(now.truce)
        for id_, unit in now.units.items() if now.units is not self._noted else ():
            if unit is not self._noted.get(id_):
                self.timeline.set(id_, now.turn, _condition(unit))
        self._noted = now.units

    def _account(self, side: str) -> Account:
        accounts = self.accounts[side]
        accounts += (Account() for _turn in range(len(accounts), self._known.turn))
        return accounts[-1]

    def _enter(self, event: ev.Event) -> None:
        match event:
            case ev.Produced(side, points):
                self._account(side).produced = points
            case ev.UpkeepPaid(side, from_points, from_depots, shortfall):
                account = self._account(side)
                account.paid, account.shortfall = from_points + sum(from_depots.values()), shortfall
            case ev.TruceBegan(turns, last_turn):
                self.truces.append(Truce(turns, last_turn))
            case ev.TurnEnded():
                self.close()


def _condition(unit: Unit) -> list[Badge]:
    if unit.destroyed:
        return [lost()]
    morale = Badge(_("Morale {morale}").format(morale=unit.morale))
    return [morale, Badge(_("Isolated"), "bad")] if unit.isolated else [morale]
