"""Finds a sheet's row of headings, and what each column holds."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from quartermaster.device.armies import vocabulary as words
from quartermaster.device.armies.vocabulary import heading_key, plain

SEARCHED = 30  # rows: titles and remarks may come first
SAMPLED = 30  # rows below a heading, by which its column is judged
MAX_COLUMNS = 200

_KEYS = {field: [*map(heading_key, listed)] for field, listed in words.COLUMNS.items()}
_STAND_INS = [*map(heading_key, words.NAME_STAND_INS)]


class Row(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells[:MAX_COLUMNS] if cell.strip()]


class Header(NamedTuple):
    row: Row
    columns: dict[str, int]  # by the keys of COLUMNS

    @property
    def merit(self) -> tuple[int, int]:
        return len(self.columns), len(self.row.filled)


def find(rows: Sequence[Row], chosen: Mapping[str, str]) -> Header | None:
    """`chosen` gives headings that the player named, which come before the usual ones."""
    first = likeliest(rows)
    headers = (
        Header(row, _Candidate(row, rows[n + 1 : n + 1 + SAMPLED]).columns(chosen, row is first))
        for n, row in enumerate(rows[:SEARCHED])
    )
    named = (header for header in headers if "name" in header.columns)
    return max(named, key=lambda header: header.merit, default=None)


def likeliest(rows: Sequence[Row]) -> Row | None:
    """The row of headings, going by shape alone: the first that is as wide as a table."""
    widest = max((len(row.filled) for row in rows[:SEARCHED]), default=0)
    return next((row for row in rows if 2 * len(row.filled) > widest), None)


class _Candidate:
    """A row that may be the headings. A column is judged by its heading and by its values."""

    def __init__(self, row: Row, below: Sequence[Row]) -> None:
        self._cells = row.cells[:MAX_COLUMNS]
        self._keys = [*map(heading_key, self._cells)]
        self._below = [other for other in below if other.cells != row.cells]

    def columns(self, chosen: Mapping[str, str], likeliest: bool) -> dict[str, int]:
        found: dict[str, int] = {}

        def take(field: str, among: Iterator[int]) -> None:
            free = (n for n in among if n not in found.values())
            if field not in found and (column := next(free, None)) is not None:
                found[field] = column

        for field, heading in chosen.items():
            take(field, (n for n, cell in enumerate(self._cells) if plain(cell) == plain(heading)))
        names = [n for n in self._names(likeliest) if not self._mostly(n, self._label_test(n))]
        take("name", (n for n in names if not self._mostly(n, _is_figure)))
        if self._all_known():  # then units may go by their type, or by numbers
            take("name", (n for n in self._headed(_KEYS["type"]) if likeliest and not names))
        # "Nombre" above numbers is French for a count, unless nothing else can be the names.
        take("name", (n for n in names if "nombre" not in self._keys[n] or self._all_known()))
        take("count", (n for n in self._headed(_KEYS["count"]) if self._mostly(n, _is_figure)))
        for field in (field for field in _KEYS if field not in ("name", "count")):
            take(field, self._headed(_KEYS[field]))
        return found

    def _all_known(self) -> bool:
        return all(any(key in keys for keys in _KEYS.values()) for key in self._keys if key)

    def _headed(self, keys: Sequence[str]) -> Iterator[int]:
        present = (key for key in keys if key in self._keys)
        return (n for key in present for n, own in enumerate(self._keys) if own == key)

    def _names(self, likeliest: bool) -> Iterator[int]:
        """A unit's own row may well say "Unit 1" or "Platoon", so few rows get the benefit."""
        usual = self._headed(_KEYS["name"])
        yield from (n for n in usual if likeliest or not re.search(r"\d", self._cells[n]))
        if likeliest and not re.search("[\t;,|]", "".join(self._cells)):  # not the wrong separator
            yield from (n for n, key in enumerate(self._keys) if words.NAME_OF.fullmatch(key))
            yield from self._headed(_STAND_INS)

    def _label_test(self, column: int) -> Callable[[str], bool]:
        """Where each unit is a block of labelled lines, the first label is no heading."""
        heading = self._cells[column]
        same = heading_key if re.search(r"\d", heading) else plain
        return lambda value: value.endswith(":") or same(value) == same(heading)

    def _mostly(self, column: int, test: Callable[[str], bool]) -> bool:
        values = [value for row in self._below if (value := row.cell(column).strip())]
        return 2 * sum(map(test, values)) > len(values)


def _is_figure(value: str) -> bool:
    return words.number(value) is not None or (len(value) > 1 and plain(value) in words.TRUTH)
