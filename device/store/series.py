"""A folder of numbered journals. A number is never used twice, so none is ever overwritten."""

import os
import re
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from quartermaster.device import disk
from quartermaster.device.store.errors import NotSaved
from quartermaster.device.store.journal import Journal
from quartermaster.device.store.records import Record


class Series:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def numbers(self) -> list[int]:
        """Newest first."""
        return self._numbers(r"\.sqlite")

    def archived(self) -> list[int]:
        return self._numbers(r"\.sqlite\.archived")

    def orphans(self) -> list[int]:
        """Those of which only the log is left."""
        logs = self._numbers(r"\.sqlite-wal")
        return [number for number in logs if not os.path.lexists(self.journal(number).path)]

    def journal(self, number: int, archived: bool = False) -> Journal:
        ending = ".sqlite.archived" if archived else ".sqlite"
        return Journal(self.folder / f"{number}{ending}")

    def located(self, number: int) -> Journal | None:
        """Its journal, archived or not."""
        journals = (self.journal(number, archived) for archived in (False, True))
        return next((journal for journal in journals if os.path.lexists(journal.path)), None)

    def add(self, first: Iterable[Record]) -> int:
        try:
            disk.make_folder(self.folder)
            with closing(disk.Lock(self.folder, wait=True)):
                # An archived journal keeps its number, and so does the log of a deleted one.
                number = max(self._numbers(r"\.sqlite.*"), default=0) + 1
                Journal.create(self.journal(number).path, first)
        except OSError as error:
            raise NotSaved(error) from error
        return number

    def _numbers(self, ending: str) -> list[int]:
        files = os.listdir(self.folder) if self.folder.is_dir() else []  # noqa: PTH208 (quicker)
        names = "\n".join(files)
        return sorted(map(int, re.findall(rf"^([0-9]+){ending}$", names, re.M)), reverse=True)
