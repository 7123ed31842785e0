"""A document as one HTML file that needs no other file, and no script."""

from collections.abc import Iterator, Mapping
from html import escape
from pathlib import Path

from quartermaster.device.analysis.document import charts
from quartermaster.device.analysis.document.blocks import (
    Block,
    Cell,
    Charts,
    Document,
    Heading,
    Paragraph,
    Table,
)
from quartermaster.device.i18n import language

_STYLE = Path(__file__).with_name("page.css")


def write(document: Document, links: Mapping[str, str] | None = None) -> str:
    """`links` are for a page that the box serves: each address, and its words."""
    ways = "".join(
        f'<a href="{escape(to)}">{escape(text)}</a>' for to, text in (links or {}).items()
    )
    title, subtitle = escape(document.title), escape(document.subtitle)
    head = f"""<!doctype html>
<html lang="{language.current()}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{_STYLE.read_text(encoding="utf-8")}</style>
</head>
<body>
{ways and f"<nav>{ways}</nav>"}<header><h1>{title}</h1><p>{subtitle}</p></header>
<main>
"""
    body = (piece for block in document.blocks for piece in _block(block))
    return "".join([head, *body, "</main>\n</body>\n</html>\n"])


def _block(block: Block) -> Iterator[str]:
    """In pieces, so that a long page is copied only once."""
    match block:
        case Heading(text):
            yield f"<h2>{escape(text)}</h2>\n"
        case Paragraph(text):
            yield f"<p>{escape(text)}</p>\n"
        case Table():
            yield from _table(block)
        case Charts():
            yield f'<div class="charts">{"".join(map(charts.figure, block.charts))}</div>\n'


def _table(table: Table) -> Iterator[str]:
    def row(tag: str, cells: list[str]) -> str:
        kinds = ("" if n < table.labels else ' class="figure"' for n in range(len(cells)))
        filled = (f"<{tag}{kind}>{cell}</{tag}>" for kind, cell in zip(kinds, cells, strict=True))
        return f"<tr>{''.join(filled)}</tr>\n"

    head = row("th", [escape(title) for title in table.head])
    yield f'<div class="scroll" tabindex="0"><table>\n<thead>{head}</thead>\n<tbody>\n'
    yield from (row("td", [_cell(cell) for cell in cells]) for cells in table.rows)
    yield "</tbody></table></div>\n"


def _cell(cell: Cell) -> str:
    if isinstance(cell, str):
        return escape(cell)
    return " ".join(f'<span class="badge {tone}">{escape(text)}</span>' for text, tone in cell)
