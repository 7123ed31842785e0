"""The rows of a spreadsheet, from CSV, TSV or xlsx."""

import csv
import io
import warnings
import zipfile
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import NamedTuple, NoReturn

from quartermaster.device.armies import containers, headings
from quartermaster.device.armies.headings import Row
from quartermaster.device.armies.model import Unusable
from quartermaster.device.i18n import _
from quartermaster.rules.scenario import MAX_UNITS

SEPARATORS = "\t;,|"
MAX_ROWS = 3000  # that are not empty
MAX_LINES = 200_000
MAX_CELLS = 3_000_000  # with the empty ones before and between them
MAX_ELEMENTS = 100_000


class Sheet(NamedTuple):
    name: str
    rows: list[Row]  # those that are not empty
    hidden: bool = False


def from_text(text: str, columns: Mapping[str, str]) -> Sheet:
    def merit(separator: str) -> tuple[int, ...]:
        """The right separator is the one that makes the best row of headings."""
        lines = (line for line in text[:100_000].split("\n") if line.strip(f" {SEPARATORS}"))
        cells = csv.reader(islice(lines, headings.SEARCHED + headings.SAMPLED), delimiter=separator)
        rows = [Row(0, row) for row in cells]
        header = headings.find(rows, columns)
        return header.merit if header else (0, max((len(row.cells) for row in rows), default=0))

    return Sheet("", _filled(_records(text, max(SEPARATORS, key=merit))))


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


def from_workbook(parts: Mapping[str, bytes]) -> list[Sheet]:
    """openpyxl refuses entities but has no limits, so it gets only the parts that passed ours."""
    xml = {name: data for name, data in parts.items() if name.endswith((".xml", ".rels"))}
    containers.require_small_xml(b"".join(xml.values()), MAX_ELEMENTS)
    checked = io.BytesIO()
    with zipfile.ZipFile(checked, "w") as archive:
        for name, data in xml.items():
            archive.writestr(name, data)
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and the like
            return list(_worksheets(checked))
    except Unusable:
        raise
    except Exception:  # openpyxl raises every kind for a damaged file
        raise Unusable(_("It is a damaged workbook. Save it again as .xlsx or CSV.")) from None


def _worksheets(file: io.BytesIO) -> Iterator[Sheet]:
    import openpyxl  # slow to load, and most imports do without it

    room = MAX_CELLS

    def rows(values: Iterable[tuple[object, ...]]) -> Iterator[Row]:
        nonlocal room
        for number, row in enumerate(values, 1):
            room -= len(row) + 1
            if room < 0:
                _too_many_rows()
            if row:
                yield Row(number, ["" if value is None else str(value) for value in row])

    book = openpyxl.load_workbook(file, read_only=True, data_only=True, keep_links=False)
    for sheet in book.worksheets:
        sheet.reset_dimensions()  # some programs state a wrong size
        filled = _filled(rows(sheet.iter_rows(values_only=True)))
        yield Sheet(sheet.title, filled, hidden=sheet.sheet_state != "visible")


def _filled(rows: Iterable[Row]) -> list[Row]:
    filled = list(islice((row for row in rows if "".join(row.cells).strip()), MAX_ROWS + 1))
    if len(filled) > MAX_ROWS:
        _too_many_rows()
    return filled


def _too_many_rows() -> NoReturn:
    message = _("It has far too many rows or cells: the limit is {limit} units.")
    raise Unusable(message.format(limit=MAX_UNITS))
