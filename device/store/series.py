"""A folder of numbered journals. A number is never used twice, so none is ever overwritten."""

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
        return self._numbers(r"([0-9]+)\.sqlite")

    def journal(self, number: int) -> Journal:
        return Journal(self.folder / f"{number}.sqlite")

    def add(self, first: Iterable[Record]) -> int:
        try:
            disk.make_folder(self.folder)
            with closing(disk.Lock(self.folder, wait=True)):
                # A log left by a deleted journal keeps its number too.
                number = max(self._numbers(r"([0-9]+)\.sqlite.*"), default=0) + 1
                Journal.create(self.journal(number).path, first)
        except OSError as error:
            raise NotSaved(error) from error
        return number

    def _numbers(self, pattern: str) -> list[int]:
        files = self.folder.iterdir() if self.folder.is_dir() else []
        matches = (re.fullmatch(pattern, file.name) for file in files)
        return sorted((int(match[1]) for match in matches if match), reverse=True)
