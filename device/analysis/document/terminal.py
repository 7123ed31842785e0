"""A document on standard output, folded to the terminal's width."""

import sys

from rich import box, table
from rich.console import Console

from quartermaster.device.analysis.document.blocks import Document, Heading, Paragraph, Table, plain


def show(document: Document) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    with console.capture() as captured:
        console.print(document.title, style="bold")
        console.print(document.subtitle)
        for block in document.blocks:
            match block:
                case Heading(text, level):
                    console.print(f"\n{text}", style="bold underline" if level == 2 else "bold")
                case Paragraph(text):
                    console.print(text)
                case Table():
                    console.print("", _table(block), sep="")
    text = "".join(f"{line.rstrip()}\n" for line in captured.get().splitlines())
    sys.stdout.write(text.encode(console.encoding, "replace").decode(console.encoding))


def _table(block: Table) -> table.Table:
    drawn = table.Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for n, title in enumerate(block.head):
        drawn.add_column(title, justify="left" if n < block.labels else "right", overflow="fold")
    for row in block.rows:
        drawn.add_row(*map(plain, row))
    return drawn
