"""What a document is made of. Every string is plain text: each writer does its own escaping."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from msgspec import Struct

from quartermaster.device.html import Html

Tone = Literal["plain", "good", "warn", "bad", "gone"]


class Heading(Struct, frozen=True):
    text: str


class Paragraph(Struct, frozen=True):
    text: str


class Badge(NamedTuple):
    text: str
    tone: Tone = "plain"


Cell = str | Sequence[Badge]


class Table(Struct, frozen=True):
    """The first `labels` columns are words, and any after them figures."""

    head: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    labels: int = 1


class Point(NamedTuple):
    value: float
    low: float
    high: float


class Lines(Struct, frozen=True):
    """Up to three named series, with a point or a gap for each turn from the first."""

    title: str
    series: dict[str, Sequence[Point | None]]
    shares: bool = False


class Bars(Struct, frozen=True):
    """Named shares. The first is the one to compare with."""

    title: str
    bars: dict[str, Point]


class Faces(Struct, frozen=True):
    """How often each face of a die came up."""

    title: str
    counts: Sequence[int]


class Charts(Struct, frozen=True):
    """Only HTML shows them, so their figures belong in a table too."""

    charts: Sequence[Lines | Bars | Faces]


class Figure(Struct, frozen=True):
    """A drawing that is markup already. Like a chart, it needs a table of its facts beside it."""

    caption: str
    drawing: Html


Block = Heading | Paragraph | Table | Charts | Figure


class Document(Struct, frozen=True):
    title: str
    subtitle: str
    blocks: Sequence[Block]


def plain(cell: Cell) -> str:
    return cell if isinstance(cell, str) else ", ".join(badge.text for badge in cell)
