"""A document as one HTML file that needs no other file, and no script."""

from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from quartermaster.device.analysis.document import charts
from quartermaster.device.analysis.document.blocks import (
    Block,
    Cell,
    Charts,
    Document,
    Figure,
    Heading,
    Paragraph,
    Table,
)
from quartermaster.device.html import Child, Html, h, join
from quartermaster.device.i18n import language

_STYLE = Path(__file__).with_name("page.css")
END = Html("</main></body></html>\n")


def write(document: Document, links: Mapping[str, str] | None = None) -> str:
    """`links` are for a page that the box serves: each address, and its words."""
    return beginning(document, links) + END


def beginning(document: Document, links: Mapping[str, str] | None = None) -> Html:
    """All but its `END`, so that more blocks can follow as they are worked out."""
    head = h(
        "head",
        h("meta", charset="utf-8"),
        h("meta", name="viewport", content="width=device-width, initial-scale=1"),
        h("title", document.title),
        h("link", rel="icon", href="data:,") if links else None,  # or the box is asked for one
        h("style", Html(_STYLE.read_text(encoding="utf-8"))),
    )
    return join(
        Html(f'<!doctype html>\n<html lang="{language.current()}">{head}<body>'),
        h("nav", (h("a", text, href=to) for to, text in links.items())) if links else None,
        h("header", h("h1", document.title), h("p", document.subtitle)),
        Html("<main>"),
        blocks(document.blocks),
    )


def blocks(each: Iterable[Block]) -> Html:
    return join((_block(block), "\n") for block in each)


def _block(block: Block) -> Html:
    match block:
        case Heading(text):
            return h("h2", text)
        case Paragraph(text):
            return h("p", text)
        case Table():
            return _table(block)
        case Charts():
            return h("div.charts", map(charts.figure, block.charts))
        case Figure(caption, drawing):
            return h("figure.map", drawing, h("figcaption", caption))


def _table(table: Table) -> Html:
    def row(tag: str, cells: Sequence[Cell]) -> Child:
        labels = (h(tag, _cell(cell)) for cell in cells[: table.labels])
        figures = (h(f"{tag}.figure", _cell(cell)) for cell in cells[table.labels :])
        return h("tr", labels, figures), "\n"

    body = h("tbody", (row("td", cells) for cells in table.rows))
    return h("div.scroll", h("table", h("thead", row("th", table.head)), body), tabindex=0)


def _cell(cell: Cell) -> Child:
    if isinstance(cell, str):
        return cell
    return Html(" ".join(h(f"span.badge.{tone}", text) for text, tone in cell))
