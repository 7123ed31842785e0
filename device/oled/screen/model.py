"""One screenful, ready to draw or to send as JSON."""

import textwrap
from functools import lru_cache

from msgspec import Struct

COLUMNS = 21
ROWS = 4  # under the title; a footer takes the last


class Row(Struct, frozen=True):
    text: str
    selected: bool = False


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

    def text(self) -> list[str]:
        """The words and numbers, a string a row."""
        rows = [f"> {row.text}" if row.selected else row.text for row in self.rows]
        footer = f"ROLL: {self.footer}" if self.on_roll else self.footer
        dice = " ".join(map(str, self.dice))
        return [row for row in (self.title, dice, self.verdict, *rows, footer) if row]


@lru_cache(maxsize=512)
def wrap(text: str, columns: int = COLUMNS, indent: str = "") -> tuple[str, ...]:
    if len(text) <= columns:
        return (text,)
    return tuple(textwrap.wrap(text, columns, subsequent_indent=indent, break_on_hyphens=False))
