"""Cuts TOML into its statements, and mends what keyboards and word processors do to them."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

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


@dataclass
class Statement:
    """A `[header]`, a `key = value`, or something that should have been."""

    line: int
    text: str = ""
    entries: list[int] = field(default_factory=list)  # the line of each { } in a list


def statements(text: str) -> Iterator[Statement]:
    line, depth, braces = 1, 0, 0
    statement = Statement(line)
    parts: list[str] = []
    for token in _TOKEN.finditer(text + "\n"):
        piece = token[0]
        match token.lastgroup:
            case "end":
                line += piece.count("\n")
                # A list that was never closed must not swallow the rest of the file.
                unclosed = not braces and _NEXT_STATEMENT.match(text, token.end())
                if depth > 0 and not unclosed and token.end() <= len(text):
                    parts.append(" ")
                    continue
                statement.text = "".join(parts).strip()
                if statement.text:
                    yield statement
                statement, parts, depth, braces = Statement(line), [], 0, 0
                continue
            case "text":
                line += piece.count("\n")
            case "curly":
                piece = json.dumps(piece[1:-1], ensure_ascii=False)
            case "open":
                if piece == "{" and depth == 1:
                    statement.entries.append(line)
                depth, braces = depth + 1, braces + (piece == "{")
            case "close":
                depth, braces = depth - 1, braces - (piece == "}")
            case "plain":
                piece = _SPACE.sub(" ", _INVISIBLE.sub("", piece))
                piece = _TRUTH.sub(lambda word: word[0].lower(), piece)
        parts.append(piece)
