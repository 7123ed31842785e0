"""A page is longer than the screen: which part of it shows at each stop of the cursor."""

from math import ceil

from quartermaster.device.i18n import _
from quartermaster.device.oled.pages import SIGNS, Board, Choice, Dial, Fork, Menu, Page, Prompt
from quartermaster.device.oled.screen.model import (
    BOARD_ROWS,
    COLUMNS,
    ROWS,
    Row,
    Screen,
    rows_of,
    wrap,
)
from quartermaster.drivers.signals import Button


def stops(page: Page) -> int:
    match page:
        case Prompt():
            return len(_leaves(page))
        case Menu():
            return max(1, len(_menu_stops(page)))
        case Dial():
            return len(page.values)
        case Fork():
            return 1
        case Board():
            return max(1, ceil(len(page.notes) / BOARD_ROWS))


def first_stop(page: Page) -> int:
    if isinstance(page, Menu) and page.start:
        return _menu_stops(page).index((page.start, 0))
    return page.values.index(page.start) if isinstance(page, Dial) else 0


def chosen(page: Page, stop: int) -> Choice | None:
    """What ROLL does."""
    match page:
        case Dial():
            return page.choose(page.values[stop])
        case Menu() if page.choices:
            return page.choices[_menu_stops(page)[stop][0]]
        case Prompt() if page.once_read and stop + 1 == stops(page):
            return page.once_read
        case Prompt() if not _unread(page, stop):
            return page.roll
    return None


def screen(page: Page, stop: int) -> Screen:
    if isinstance(page, Menu):
        return _menu(page, stop)
    choice = chosen(page, stop)
    match page:
        case Fork():
            return Screen(
                page.title,
                rows=tuple(Row(c.label, key=SIGNS[k]) for k in SIGNS if (c := page.keys.get(k))),
            )
        case Board():
            return _board(page, stop)
        case Dial():
            return Screen(
                page.title,
                verdict=str(page.values[stop]),
                rows=tuple(map(Row, wrap(f"▲▼ {page.caption}"))),
                footer=choice.label if choice else "",
                on_roll=True,
            )
        case Prompt():
            leaves = _leaves(page)
            on_roll = _("More") if _unread(page, stop) else choice and choice.label
            return Screen(
                page.title,
                corner=f"{stop + 1}/{len(leaves)}" if len(leaves) > 1 else page.corner,
                dice=page.dice,
                verdict=page.verdict if stop == 0 and _stands_out(page) else "",
                rows=tuple(map(Row, [*leaves[stop], *page.legend])),
                footer=on_roll or page.hint,
                on_roll=bool(on_roll),
                more=stops(page) > 1
                and bool(on_roll or page.hint)
                and Button.DOWN not in page.keys,
                qr=page.qr,
                border=page.border,
            )


def _board(board: Board, stop: int) -> Screen:
    notes, leaves = board.notes[stop * BOARD_ROWS :][:BOARD_ROWS], stops(board)
    return Screen(
        "",
        corner=f"▼{stop + 1}/{leaves}" if leaves > 1 else "",
        rows=tuple(Row(name, note=note) for name, note in notes),
        legend=tuple(f"{SIGNS[key]} {choice.label}" for key, choice in board.keys.items()),
    )


def _unread(page: Prompt, stop: int) -> bool:
    return page.read_on and stop + 1 < len(_leaves(page))


def _leaves(page: Prompt) -> list[list[str]]:
    if page.dice or page.qr or page.border:
        return [list(page.text)]  # a few words, which the layout fits beside them
    text = page.text if _stands_out(page) or not page.verdict else [page.verdict, *page.text]
    rows = rows_of(text)
    room = ROWS - bool(page.roll or page.hint) - len(page.legend)
    first = room - _stands_out(page)
    return [rows[:first], *(rows[n : n + room] for n in range(first, len(rows), room))]


def _stands_out(page: Prompt) -> bool:
    """A verdict that is too long for a row of its own becomes the first line of the text."""
    return bool(page.dice) or 0 < len(page.verdict) <= COLUMNS


def _rows(choice: Choice) -> list[str]:
    details = (row for line in choice.detail for row in wrap(line, COLUMNS - 2))
    return [*wrap(choice.label, COLUMNS, indent=" "), *(f"  {row}" for row in details)]


def _menu_stops(menu: Menu) -> list[tuple[int, int]]:
    """Each choice and its first row; a choice taller than the screen has several stops."""
    return [(n, top) for n, c in enumerate(menu.choices) for top in range(0, len(_rows(c)), ROWS)]


def _menu(menu: Menu, stop: int) -> Screen:
    if not menu.choices:
        return Screen(menu.title, rows=(Row(_("Nothing here.")),))
    n, top = _menu_stops(menu)[stop]
    before = [Row(row) for choice in menu.choices[max(0, n - ROWS) : n] for row in _rows(choice)]
    own = [Row(row, selected=True) for row in _rows(menu.choices[n])[top : top + ROWS]]
    after = [Row(row) for choice in menu.choices[n + 1 : n + ROWS] for row in _rows(choice)]
    spare = ROWS - len(own)
    # One row of what went before stays in sight, and more where the menu ends.
    above = 0 if top else min(len(before), max(spare - len(after), min(1, spare - 1)))
    rows = (before[len(before) - above :] + own + after)[:ROWS]
    return Screen(menu.title, corner=f"{n + 1}/{len(menu.choices)}", rows=tuple(rows))
