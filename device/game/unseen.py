"""What has changed for each seat of a campaign since it last looked."""

from collections import defaultdict

from msgspec import Struct

from quartermaster.device.store.records import Acted, Looked, Record, Undone
from quartermaster.rules import commands as cmd
from quartermaster.rules import events as ev
from quartermaster.rules.campaign.state import Campaign
from quartermaster.rules.undo import Action
from quartermaster.rules.views import disclosed

KEPT = 100  # for a seat; its report has the older ones

# The marker and a battle's result show as they stand, so their steps are no news.
MARKER = ev.PhaseBegan | ev.TurnEnded | ev.Readied | ev.RequestUsed
QUIET = MARKER | ev.LossesEntered | ev.CostEntered | ev.MoraleEntered | ev.Agreed


class Change(Struct, frozen=True):
    """As much of an action as the seat may know."""

    events: tuple[ev.Event, ...]
    undone: bool = False


class Unseen:
    """The rows' numbers stay in here: they also count what others do in secret (T5)."""

    def __init__(self) -> None:
        self._by_row: dict[str, dict[int, Change]] = defaultdict(dict)

    def of(self, seat: str) -> tuple[Change, ...]:
        return tuple(self._by_row[seat].values())

    def note(self, row: int, record: Record, after: Campaign) -> None:
        match record:
            case Looked(seat):
                self._by_row[seat].clear()
            case Acted(action):
                # A word that was the last one needed sets off more than its general did.
                word = isinstance(action.command, cmd.Ready | cmd.Agree)
                self._tell(row, action, after, "" if word else action.by, undone=False)
            case Undone(target, action, by):
                for changes in self._by_row.values():
                    changes.pop(target, None)
                self._tell(row, action, after, by, undone=True)

    def _tell(self, row: int, action: Action, after: Campaign, by: str, undone: bool) -> None:
        for seat in after.scenario.seats:
            known = disclosed(after, action, seat) if seat != by else None
            if known and (news := tuple(e for e in known.events if not isinstance(e, QUIET))):
                changes = self._by_row[seat]
                changes[row] = Change(news, undone)
                if len(changes) > KEPT:
                    del changes[next(iter(changes))]
