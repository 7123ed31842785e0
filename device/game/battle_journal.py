"""A campaign's battle as a journal of its own, kept in the campaign's.

So opening and settling are one row each, and an export holds it all. Nothing of the campaign
can be read through it (L6).
"""

from collections.abc import Callable, Iterator

from msgspec.structs import replace

from quartermaster.device.store.journal import END, Journal
from quartermaster.device.store.records import Acted, Record, Started, Undone
from quartermaster.rules import events as ev
from quartermaster.rules.undo import fought


class BattleJournal(Journal):
    """`opened` is the number of the campaign's row that opened it, and `keep` adds one."""

    def __init__(
        self, whole: Journal, name: str, opened: int, first: Started, keep: Callable[[Record], int]
    ) -> None:
        super().__init__(whole.path)
        self._whole = whole
        self._opened = opened
        self._first = first
        self._name = name
        self._keep = keep

    def append(self, record: Record) -> int:
        assert isinstance(record, Acted | Undone), (
            "its cards are the box's, its links the campaign's"
        )
        own = tuple(event for event in record.action.events if isinstance(event, ev.BattleEvent))
        action = replace(record.action, events=(ev.Fought(self._name, own),))
        return self._keep(replace(record, action=action))

    def read(
        self, *kinds: type[Record], start: int = 1, stop: int = END
    ) -> Iterator[tuple[int, Record]]:
        if start == 1 and (not kinds or Started in kinds):
            yield 1, self._first
        rows = self._whole.read(Acted, Undone, start=max(start, self._opened), stop=stop)
        for number, row in rows:
            record = self._own(row)
            if record and (not kinds or isinstance(record, kinds)):
                yield number, record

    def _own(self, row: Record) -> Record | None:
        if not isinstance(row, Acted | Undone):
            return None
        event = fought(row.action)
        if event is None or event.battle != self._name:
            return None
        return replace(row, action=replace(row.action, events=event.events))
