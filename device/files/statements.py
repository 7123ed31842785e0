"""Cuts TOML into its statements, and mends what keyboards and word processors do to them."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from quartermaster.device.files.text import shown
from quartermaster.device.i18n import _
from quartermaster.rules.schema import MAX_ITEMS

MAX_DEPTH = 16
MAX_VALUES = 100_000

_TOKEN = re.compile(
    r'''(?P<text>"""(?:[^"\\]++|\\.|"(?!""))*+"{0,5}'''
    r"""|'''(?:[^']++|'(?!''))*+'{0,5}"""
    r"""|"(?:[^"\\\n]++|\\[^\n])*+"?|'[^'\n]*+'?)"""
    r"""|(?P<curly>[“”„«][^“”»"\n]*+[“”»"]|[‘’](?:[^‘’'\n]|[’'](?=\w))*+[’'])"""
    r"|(?P<end>(?:\#[^\n]*+|\n\s*+)++)"
    r"|(?P<open>[\[{])|(?P<close>[\]}])"
    r"""|(?P<plain>[^"'“”„«‘’\#\n\[\]{}]++|[“”„«‘’][^\n]*+)""",
    re.DOTALL,
)
_NEXT_STATEMENT = re.compile(r"[\w-]++[ \t]*+=|\[\[?[A-Za-z_]")
_INVISIBLE = re.compile("[\u200b-\u200f\u2060]")
_SPACE = re.compile(r"[^\S ]")
_TRUTH = re.compile(r"\b(?:true|false)\b", re.IGNORECASE)


class PastLimit(Exception):
    """Raised with a line and a message, as soon as a limit is passed."""


@dataclass
class Statement:
    """A `[header]`, a `key = value`, or something that should have been."""

    line: int
    parts: list[str] = field(default_factory=list)
    entries: list[int] = field(default_factory=list)  # the line of each { } in a list
    brackets: list[str] = field(default_factory=list)  # those that are still open

    @cached_property
    def text(self) -> str:
        return "".join(self.parts).strip()

    def add(self, kind: str | None, piece: str, line: int) -> None:
        if kind == "curly":
            piece = json.dumps(piece[1:-1], ensure_ascii=False)
        elif kind == "plain":
            piece = _SPACE.sub(" ", _INVISIBLE.sub("", piece))
            piece = _TRUTH.sub(lambda word: word[0].lower(), piece)
        elif kind == "close":
            del self.brackets[-1:]
        elif kind == "open":
            self.brackets.append(piece)
            if self.brackets == ["[", "{"]:
                self.entries.append(line)
            if len(self.brackets) > MAX_DEPTH:
                raise PastLimit(line, too_deep(MAX_DEPTH))
            if len(self.entries) > MAX_ITEMS:
                raise PastLimit(line, too_many_entries(self.parts[0].partition("=")[0]))
        self.parts.append(piece)


def statements(text: str) -> Iterator[Statement]:
    line, values = 1, 0
    statement = Statement(line)
    for token in _TOKEN.finditer(text):
        kind, piece = token.lastgroup, token[0]
        values += piece.count(",") if kind == "plain" else kind in ("open", "end")
        if values > MAX_VALUES:
            message = _("The file holds too much: the limit is {limit} lines and list items.")
            raise PastLimit(line, message.format(limit=MAX_VALUES))
        line += piece.count("\n")
        if kind != "end":
            statement.add(kind, piece, line)
        # A list that was never closed must not swallow the rest of the file.
        elif "{" in statement.brackets or (
            statement.brackets and not _NEXT_STATEMENT.match(text, token.end())
        ):
            statement.parts.append(" ")
        else:
            if statement.text:
                yield statement
            statement = Statement(line)
    if statement.text:
        yield statement


def too_deep(limit: int) -> str:
    return _("It is nested too deeply: the limit is {limit} levels.").format(limit=limit)


def too_many_entries(name: str) -> str:
    message = _("There are too many [[{name}]]: the limit is {limit}.")
    return message.format(name=shown(name), limit=MAX_ITEMS)
