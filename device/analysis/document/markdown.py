"""A document as Markdown, with the tables that forums know."""

import html
import re
from collections.abc import Iterable, Iterator

from quartermaster.device.analysis.document.blocks import Document, Heading, Paragraph, Table, plain

_MARKUP = re.compile(r"[\\`*_\[\]|~#$^@{}]|:(?=\S)|\.(?=[^\W\d])")  # the last two make links
_LIST_MARK = re.compile(r"^(\d*)([-+.)])")


def write(document: Document) -> str:
    return "\n\n".join(_parts(document)) + "\n"


def _parts(document: Document) -> Iterator[str]:
    yield f"# {_escape(document.title)}"
    for block in (Paragraph(document.subtitle), *document.blocks):
        match block:
            case Heading(text):
                yield f"## {_escape(text)}"
            case Paragraph(text):
                yield _LIST_MARK.sub(r"\1\\\2", _escape(text))
            case Table(head, rows, labels):
                rule = ("---" if n < labels else "--:" for n in range(len(head)))
                body = (_row(_escape(plain(cell)) for cell in row) for row in rows)
                yield "\n".join([_row(map(_escape, head)), _row(rule), *body])


def _row(cells: Iterable[str]) -> str:
    return f"| {' | '.join(cells)} |"


def _escape(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", html.escape(text.strip(), quote=False))
