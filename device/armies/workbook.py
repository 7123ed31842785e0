"""A workbook on standard input becomes its sheets' rows, as JSON.

It runs as a process of its own: calamine lays a sheet out whole, so a file of a few bytes can ask
it for gigabytes, and it aborts where it gets none.
"""

import io
import json
import resource
import sys
from contextlib import suppress

MAX_MEMORY = 200 * 2**20
DAMAGED, TOO_LARGE = 3, 4  # exit statuses


def main(room: int) -> int:
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    with suppress(ValueError):  # macOS has no such limit
        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    sheets = []
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        for about in book.sheets_metadata:
            sheet = book.get_sheet_by_name(about.name)
            room -= sheet.height * sheet.width
            if room < 0:
                return TOO_LARGE
            first = sheet.start[0] + 1 if sheet.start else 1
            cells = ([*map(_text, row)] for row in sheet.to_python())
            rows = [(number, row) for number, row in enumerate(cells, first) if any(row)]
            sheets.append((about.name, rows, about.visible != SheetVisibleEnum.Visible))
    except CalamineError as error:
        return TOO_LARGE if "limit" in str(error) else DAMAGED
    json.dump(sheets, sys.stdout)
    return 0


def _text(value: object) -> str:
    """Every number comes as a float, but unit 7 is not "7.0"."""
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1])))
