"""Finds a sheet's row of headings, and what each column holds."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from quartermaster.device.armies import guessing
from quartermaster.device.armies import vocabulary as words
from quartermaster.device.armies.vocabulary import heading_key, plain

SEARCHED = 30  # rows: titles and remarks may come first
SAMPLED = 30  # rows below a heading, by which its column is judged
MAX_COLUMNS = 200
MAX_TITLES = 3  # above a single column's heading

_KEYS = {field: [*map(heading_key, listed)] for field, listed in words.COLUMNS.items()}
_UNIT = [*map(heading_key, ("unit", "unité", "unidad", "unidades"))]
_STAND_INS = [*map(heading_key, words.NAME_STAND_INS)]
_ONE_OF_MANY = re.compile(r"\d|\bA\b")  # as in "Section 1" and "A Company"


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

    @property
    def may_be_a_unit(self) -> bool:
        """Such as "Platoon", alone on its line."""
        return len(self.row.filled) == 1 and heading_key(self.row.filled[0]) in _STAND_INS


def find(rows: Sequence[Row], chosen: Mapping[str, str]) -> Header | None:
    """`chosen` gives headings that the player named, which come before the usual ones."""
    first = likeliest(rows)
    headers = (
        Header(row, _Candidate(row, rows[n + 1 : n + 1 + SAMPLED]).columns(chosen, row is first))
        for n, row in enumerate(rows[:SEARCHED])
        if not any(map(_is_value, row.filled))
    )
    named = (
        h for h in headers if "name" in h.columns and ("name" in chosen or _heads_a_table(h, rows))
    )
    return max(named, key=lambda header: header.merit, default=None)


def _heads_a_table(header: Header, rows: Sequence[Row]) -> bool:
    """A "Unit 1", "Vehicles" or "Units:" among typed lines does not make a table of them."""
    row, sample = header.row, rows[:SEARCHED]
    heading = row.cell(header.columns["name"])
    if len(row.filled) > 1:
        wide = 2 * sum(len(other.cells) > 1 for other in sample) > len(sample)
        return wide or len(header.columns) > 1 or heading_key(heading) in _KEYS["name"]
    late = sum(other.number < row.number for other in sample) > MAX_TITLES
    priced = any(words.POINTS.search(" ".join(other.filled)[:300]) for other in sample)
    of_vehicles = words.LIST_OF_VEHICLES.search(plain(heading)) and row is not rows[0]
    described = heading_key(heading) in _STAND_INS and "(" in heading  # "Section (Bren)"
    a_line = _ONE_OF_MANY.search(heading) or heading.endswith(":") or described
    return not (late or priced or of_vehicles or a_line)


def unknown(rows: Sequence[Row]) -> list[str]:
    """Headings in no words of ours: above a column of numbers, or labels that end in a colon."""
    first = likeliest(rows)
    if first is None or len(first.filled) < 2:
        return []
    if any(_is_value(cell) or plain(cell) in words.LEVELS for cell in first.filled):
        return []
    below = [row for row in rows[: SEARCHED + SAMPLED] if row.number > first.number]
    if 2 * sum(len(row.cells) == len(first.cells) for row in below) <= len(below):
        return []
    column = _Candidate(first, below)
    figures = any(column.mostly(n, _is_number) for n in range(len(first.cells[:MAX_COLUMNS])))
    labels = column.mostly(0, lambda value: value.endswith(":"))
    numbered = any(cell.strip()[0].isdigit() for cell in first.filled)
    return first.filled if labels or (figures and not numbered) else []


def likeliest(rows: Sequence[Row]) -> Row | None:
    """The row of headings, going by shape alone: the first that is as wide as a table."""
    widest = max((len(row.filled) for row in rows[:SEARCHED]), default=0)
    return next((row for row in rows if 2 * len(row.filled) > widest), None)


class _Candidate:
    """A row that may be the headings. A column is judged by its heading and by its values."""

    def __init__(self, row: Row, below: Sequence[Row]) -> None:
        self._cells = row.cells[:MAX_COLUMNS]
        self._keys = [*map(heading_key, self._cells)]
        self._by_words = [*map(_word_keys, self._cells)]
        self._below = [other for other in below if other.cells != row.cells]

    def columns(self, chosen: Mapping[str, str], likeliest: bool) -> dict[str, int]:
        found: dict[str, int] = {}

        def take(field: str, among: Iterator[int]) -> None:
            free = (n for n in among if n not in found.values())
            if field not in found and (column := next(free, None)) is not None:
                found[field] = column

        for field, heading in chosen.items():
            take(field, (n for n, cell in enumerate(self._cells) if plain(cell) == plain(heading)))
        names = [n for n in self._names(likeliest) if not self._is_like_its_values(n)]
        if len(names) > 1 and self._keys[names[1]] in _UNIT and self._keys[names[0]] not in _UNIT:
            names[:2] = sorted(names[:2], key=self._repeats)  # "Name" may be the player's
        take("name", (n for n in names if not self.mostly(n, _is_figure)))
        if self._all_known():  # then units may go by their type, or by numbers
            take("name", (n for n in self._headed(_KEYS["type"]) if likeliest and not names))
        # "Nombre" above numbers is French for a count, unless nothing else can be the names.
        take("name", (n for n in names if "nombre" not in self._keys[n] or self._all_known()))
        take("count", (n for n in self._headed(_KEYS["count"]) if self.mostly(n, _is_figure)))
        for field in (field for field in _KEYS if field not in ("name", "count")):
            take(field, self._headed(_KEYS[field]))
        for field in (field for field in _KEYS if field != "name"):
            of_figures = field in ("count", "morale", "arrival")
            worded = self._worded(_KEYS[field])
            take(field, (n for n in worded if self.mostly(n, _is_number) == of_figures))
        return found

    def _all_known(self) -> bool:
        return all(any(key in keys for keys in _KEYS.values()) for key in self._keys if key)

    def _headed(self, keys: Sequence[str]) -> Iterator[int]:
        present = (key for key in keys if key in self._keys)
        return (n for key in present for n, own in enumerate(self._keys) if own == key)

    def _worded(self, keys: Sequence[str]) -> Iterator[int]:
        return (n for n, own in enumerate(self._by_words) if not own.isdisjoint(keys))

    def _names(self, likeliest: bool) -> Iterator[int]:
        """A unit's own row may well say "Unit 1" or "Platoon", so few rows get the benefit."""
        usual = self._headed(_KEYS["name"])
        yield from (n for n in usual if likeliest or not _ONE_OF_MANY.search(self._cells[n]))
        if likeliest and not re.search("[\t;,|]", "".join(self._cells)):  # not the wrong separator
            yield from (n for n, key in enumerate(self._keys) if words.NAME_OF.fullmatch(key))
            either = self._worded([*_KEYS["name"], *_STAND_INS])
            for n in (*self._headed(_STAND_INS), *(n for n in either if "/" in self._cells[n])):
                if not _ONE_OF_MANY.search(f"{self._cells[0]} {self._cells[n]}"):
                    yield n

    def _is_like_its_values(self, column: int) -> bool:
        """Then it is no heading: "Section 1" above "Section 2", or the first of many labels."""
        heading = self._cells[column]
        if re.search(r"\d", heading):
            return self._keys[column] in map(heading_key, self._values(column))
        return self.mostly(column, lambda v: v.endswith(":") or plain(v) == plain(heading))

    def _repeats(self, column: int) -> int:
        values = self._values(column)
        return len(self._below) - len(set(values))

    def _values(self, column: int) -> list[str]:
        return [value for row in self._below if (value := row.cell(column).strip())]

    def mostly(self, column: int, test: Callable[[str], bool]) -> bool:
        values = self._values(column)
        return 2 * sum(map(test, values)) > len(values)


def _word_keys(heading: str) -> set[str]:
    """What it is about: "equipment_type", "Type de matériel" and "Type / Role" are all types."""
    keys = set()
    for part in heading[:100].split("/"):
        said = words.parted(re.sub(r"[(\[].*", "", part)).split()
        if said:
            keys.add(heading_key(said[0] if {"de", "du", "d", "of"} & {*said} else said[-1]))
    return keys


def _is_value(cell: str) -> bool:
    """Of a unit's own line, such as "Squad (Veteran)", whatever heading it resembles."""
    priced = words.POINTS.search(cell[:300])
    return bool(priced) or any(map(guessing.quality, re.findall(r"\(\w+\)", cell[:300])))


def _is_number(value: str) -> bool:
    return words.number(value) is not None


def _is_figure(value: str) -> bool:
    return _is_number(value) or (len(value) > 1 and plain(value) in words.TRUTH)
