"""The box's settings, in a journal of their own and so as safe as a game."""

import logging
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from quartermaster.device.store.errors import Unreadable
from quartermaster.device.store.journal import Journal
from quartermaster.device.store.records import Record, Settings
from quartermaster.device.store.series import Series

log = logging.getLogger(__name__)


class SettingsStore:
    """An unreadable journal is kept; what can be read of it goes on in a new one."""

    def __init__(self, data: Path) -> None:
        self.now = Settings()
        self._series = Series(data / "settings")
        self._journal: Journal | None = None
        if numbers := self._series.numbers():
            journal = self._series.journal(max(numbers))
            try:
                self._take([journal.last()])
                self._journal = journal
            except Unreadable as error:
                log.warning("%s", error)
                with suppress(Unreadable):
                    self._take(journal.salvage())

    def _take(self, rows: Iterable[Record | None]) -> None:
        for record in rows:
            if isinstance(record, Settings):
                self.now = record

    def change(self, **values: object) -> None:
        changed = replace(self.now, **values)
        if changed == self.now:
            return
        if self._journal:
            self._journal.append(changed)
        else:
            self._journal = self._series.journal(self._series.add([changed]))
        self.now = changed

    def fill_from(self, other: Settings) -> None:
        """Takes each setting and card that is unset here, but not which game is on the box."""
        in_use = set(self.now.deck.values())
        spare = {card: tag for card, tag in other.deck.items() if tag not in in_use}
        self.change(
            language=self.now.language or other.language,
            deck=spare | self.now.deck,
            usual_pack=self.now.usual_pack or other.usual_pack,
            set_aside=tuple(sorted({*self.now.set_aside, *other.set_aside})),
        )

    def close(self) -> None:
        if self._journal:
            self._journal.close()
