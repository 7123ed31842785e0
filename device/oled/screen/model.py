"""One screenful, ready to draw or to send as JSON."""

import textwrap
from collections.abc import Iterable
from functools import lru_cache

from msgspec import Struct

COLUMNS = 21
SMALL_COLUMNS = 25
BOARD_ROWS = 5
ROWS = 4  # under the title; a footer takes the last
KEYS = ("▲", "ROLL", "▼")  # from top to bottom


class Row(Struct, frozen=True):
    text: str
    selected: bool = False
    key: str = ""  # the button that picks it
    note: str = ""  # at its right end

    def __str__(self) -> str:
        lead = ">" if self.selected else self.key
        return " ".join(filter(None, (lead, self.text + ":" * bool(self.note), self.note)))


class Screen(Struct, frozen=True):
    title: str
    corner: str = ""
    dice: tuple[int, ...] = ()
    verdict: str = ""
    rows: tuple[Row, ...] = ()
    footer: str = ""
    on_roll: bool = False  # the footer says what ROLL does
    more: bool = False  # DOWN shows more
    qr: str = ""
    border: bool = False
    legend: tuple[str, ...] = ()  # what the buttons do, in the place of a title and a footer

    def text(self) -> list[str]:
        """The words and numbers, a string a row."""
        rows = [*self.legend, *map(str, self.rows)]
        footer = f"ROLL: {self.footer}" if self.on_roll else self.footer
        dice = " ".join(map(str, self.dice))
        parts = self.title, dice, self.verdict, *rows, footer
        return [row for part in parts for row in part.split("\n") if row]


@lru_cache(maxsize=512)
def wrap(text: str, columns: int = COLUMNS, indent: str = "") -> tuple[str, ...]:
    if len(text) <= columns:
        return (text,)
    return tuple(textwrap.wrap(text, columns, subsequent_indent=indent, break_on_hyphens=False))


def rows_of(text: Iterable[str]) -> list[str]:
    """A line that is only a little too long keeps its one row, in a smaller font."""
    return [row for line in text for row in ([line] if len(line) <= SMALL_COLUMNS else wrap(line))]


def shorten(text: str, columns: int) -> str:
    """It keeps both ends, since names that begin alike are told apart by how they end."""
    if len(text) <= columns:
        return text
    tail = (columns - 1) // 3
    return f"{text[: columns - 1 - tail].rstrip()}…{text[len(text) - tail :].lstrip()}"
