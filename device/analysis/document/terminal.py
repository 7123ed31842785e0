"""A document on standard output, folded to the terminal's width."""

import sys

from rich import box, table
from rich.console import Console

from quartermaster.device.analysis.document.blocks import Document, Heading, Paragraph, Table, plain

_NARROW = 10
_ASCII = str.maketrans({"–": "-", "−": "-", "“": '"', "”": '"', "±": "~", "\u00a0": " "})


def show(document: Document) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    with console.capture() as captured:
        console.print(document.title, style="bold")
        console.print(document.subtitle)
        for block in document.blocks:
            match block:
                case Heading(text):
                    console.print(f"\n{text}", style="bold underline")
                case Paragraph(text):
                    console.print(text)
                case Table():
                    console.print("", _table(block), sep="")
    text = "".join(f"{line.rstrip()}\n" for line in captured.get().splitlines())
    if console.options.ascii_only:
        text = text.translate(_ASCII)
    sys.stdout.write(text.encode(console.encoding, "replace").decode(console.encoding))


def _table(block: Table) -> table.Table:
    drawn = table.Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    rows = [[*map(plain, row)] for row in block.rows]
    for n, title in enumerate(block.head):
        if n < block.labels:
            drawn.add_column(title, overflow="fold")
        else:  # a long title folds before a name does
            width = max(_NARROW, *map(len, [*title.split(), *(row[n] for row in rows)]))
            drawn.add_column(title, justify="right", overflow="fold", max_width=width)
    for row in rows:
        drawn.add_row(*row)
    return drawn
