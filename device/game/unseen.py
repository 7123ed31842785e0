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
MARKER = ev.PhaseBegan | ev.TurnEnded | ev.Readied | ev.RequestUsed | ev.MovementEnded
QUIET = MARKER | ev.ResultEntered | ev.MoraleEntered | ev.Agreed


class Change(Struct, frozen=True):
    """As much of an action as the seat may know."""

    events: tuple[ev.Event, ...]
    turn: int = 0  # in which it began
    undone: bool = False


class Unseen:
    """The rows' numbers stay in here: they also count what others do in secret (T5)."""

    def __init__(self) -> None:
        self._by_row: dict[str, dict[int, Change]] = defaultdict(dict)
        self._first_row: int | None = None  # what came before it is no news
        self._looked: dict[str, int] = {}  # the row of each seat's last look

    def of(self, seat: str) -> tuple[Change, ...]:
        return tuple(self._by_row[seat].values())

    def note(self, row: int, record: Record, after: Campaign) -> None:
        if self._first_row is None and isinstance(record, Acted | Undone):
            self._first_row = row
        seats = after.scenario.seats
        match record:
            case Looked(seat):
                self._by_row[seat].clear()
                self._looked[seat] = row
            case Acted(action):
                # A word that was the last one needed sets off more than its general did.
                word = isinstance(action.command, cmd.Ready | cmd.Agree)
                told = [seat for seat in seats if word or seat != action.by]
                turns = sum(isinstance(event, ev.TurnBegan) for event in action.events)
                self._tell(told, row, action, after, after.turn - turns)
            case Undone(target, action, by):
                for changes in self._by_row.values():
                    changes.pop(target, None)
                # A slip that a seat never saw is no news to it.
                looked = [s for s in seats if target < self._looked.get(s, self._first_row or row)]
                told = [seat for seat in seats if seat != by and seat in (action.by, *looked)]
                self._tell(told, row, action, after, after.turn, undone=True)

    def _tell(
        self,
        seats: list[str],
        row: int,
        action: Action,
        after: Campaign,
        turn: int,
        undone: bool = False,
    ) -> None:
        for seat in seats:
            known = disclosed(after, action, seat)
            if known and (news := tuple(e for e in known.events if _is_news(e))):
                changes = self._by_row[seat]
                changes[row] = Change(news, turn, undone)
                if len(changes) > KEPT:
                    del changes[next(iter(changes))]


def _is_news(event: ev.Event) -> bool:
    if isinstance(event, ev.Sighted):
        return any(sighting.units for sighting in event.areas.values())
    return not isinstance(event, QUIET)
