"""The rows of a spreadsheet, from CSV, TSV or a workbook."""

import csv
import subprocess
import sys
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice, pairwise
from typing import NamedTuple, NoReturn

import msgspec

from quartermaster.device.armies import headings, workbook
from quartermaster.device.armies.headings import MAX_COLUMNS, Header, Row
from quartermaster.device.armies.model import Unusable
from quartermaster.device.armies.vocabulary import plain
from quartermaster.device.i18n import _
from quartermaster.rules.scenario import MAX_UNITS

SEPARATORS = "\t;,|"
MAX_ROWS = 3000  # that are not empty
MAX_LINES = 200_000
MAX_CELLS = 3_000_000  # with the empty ones before and between them


class Sheet(NamedTuple):
    name: str
    rows: list[Row]  # those that are not empty
    hidden: bool = False


def from_text(text: str, columns: Mapping[str, str]) -> Sheet | None:
    """None where it is no table, but a list of lines."""

    def sample(separator: str) -> list[Row]:
        lines = (line for line in text[:100_000].split("\n") if line.strip(f" {SEPARATORS}"))
        cells = csv.reader(islice(lines, headings.SEARCHED + headings.SAMPLED), delimiter=separator)
        return [Row(number, row) for number, row in enumerate(cells)]

    def merit(separator: str) -> tuple[int, int]:
        """The right separator is the one that makes the best row of headings."""
        rows = sample(separator)
        header = headings.find(rows, columns)
        return header.merit if header else (0, len(headings.unknown(rows)))

    best = max(SEPARATORS, key=merit)
    return Sheet("", _filled(_records(text, best))) if any(merit(best)) else None


def _records(text: str, separator: str) -> Iterator[Row]:
    if text.count(separator) > MAX_CELLS:
        _too_many_rows()
    lines = text.rstrip().split("\n", MAX_LINES)
    if len(lines) > MAX_LINES and lines.pop().strip(f"\n {SEPARATORS}"):
        _too_many_rows()
    reader = csv.reader((f"{ln}\n" for ln in lines), delimiter=separator, skipinitialspace=True)
    start = 0
    try:
        for number, cells in enumerate(reader, 1):
            record = lines[start : reader.line_num]
            if len(record) > 1 or (cells and cells[-1].endswith("\n")):
                # A stray quote would swallow the rows below it.
                next(csv.reader(record, delimiter=separator, skipinitialspace=True, strict=True))
            start = reader.line_num
            yield Row(number, cells)
    except csv.Error:
        message = _('Line {line} has a " that is never closed, or a cell that is far too long.')
        raise Unusable(message.format(line=start + 1)) from None


def from_workbook(data: bytes) -> list[Sheet]:
    """An xlsx, xls or ods file."""
    command = [sys.executable, "-P", workbook.__file__, str(MAX_CELLS)]
    done = subprocess.run(command, input=data, capture_output=True, check=False)
    if done.returncode == workbook.DAMAGED:
        raise Unusable(_("It is a damaged or locked workbook. Save it again, with no password."))
    if done.returncode:
        _too_many_rows()
    book = msgspec.json.decode(done.stdout, type=list[Sheet])
    return [sheet._replace(rows=_filled(sheet.rows)) for sheet in book]


def lines_of(text: str) -> list[Row]:
    """Each line that is not empty, as one cell."""
    lines = text.rstrip().split("\n", MAX_LINES)
    return _filled(Row(number, [line]) for number, line in enumerate(lines, 1))


def side_by_side(sheet: Sheet, header: Header) -> list[Sheet]:
    """Where the heading of the names comes again, another army begins. Empty if it does not."""
    headings = [*map(plain, header.row.cells[:MAX_COLUMNS])]
    first = header.columns["name"]
    before = first - next(n for n, heading in enumerate(headings) if heading or n == first)
    starts = [n - before for n in range(first + 1, len(headings)) if headings[n] == headings[first]]
    if not starts:
        return []
    parts = []
    for start, end in pairwise([0, *starts, MAX_COLUMNS]):
        rows = _filled(Row(row.number, row.cells[start:end]) for row in sheet.rows)
        titles = [row.filled[0] for row in rows if row.number < header.row.number and row.filled]
        parts.append(Sheet(titles[-1].rstrip(": ") if titles else "", rows))
    return parts


def _filled(rows: Iterable[Row]) -> list[Row]:
    filled = list(islice((row for row in rows if "".join(row.cells).strip()), MAX_ROWS + 1))
    if len(filled) > MAX_ROWS:
        _too_many_rows()
    return filled


def _too_many_rows() -> NoReturn:
    message = _("It has far too many rows or cells: the limit is {limit} units.")
    raise Unusable(message.format(limit=MAX_UNITS))
