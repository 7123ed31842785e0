"""Finds a sheet's row of headings, and what each column holds."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from quartermaster.device.armies.vocabulary import COLUMNS, plain

SEARCHED = 30  # rows: titles and remarks may come first
MAX_COLUMNS = 200


class Row(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Header(NamedTuple):
    row: Row
    columns: dict[str, int]  # by the keys of COLUMNS

    @property
    def merit(self) -> tuple[int, int]:
        return len(self.columns), sum(bool(cell.strip()) for cell in self.row.cells)


def find(rows: Sequence[Row], chosen: Mapping[str, str]) -> Header | None:
    """`chosen` gives headings that the player named, which come before the usual ones."""
    headers = (Header(row, _columns(row, chosen)) for row in rows[:SEARCHED])
    named = (header for header in headers if "name" in header.columns)
    return max(named, key=lambda header: header.merit, default=None)


def _columns(row: Row, chosen: Mapping[str, str]) -> dict[str, int]:
    cells = row.cells[:MAX_COLUMNS]
    whole = [plain(cell) for cell in cells]
    short = [plain(re.sub(r"\(.*|\[.*", "", cell[:100])) for cell in cells]  # "Motorised (y/n)"
    wanted = [(field, plain(heading), whole) for field, heading in chosen.items()]
    wanted += [(field, word, short) for field, words in COLUMNS.items() for word in words]
    columns: dict[str, int] = {}
    for field, heading, among in wanted:
        if field not in columns and heading in among:
            column = among.index(heading)
            if column not in columns.values():
                columns[field] = column
    return columns
