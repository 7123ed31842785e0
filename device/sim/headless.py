"""Plays a script from standard input, and prints JSON or the game for a person to read."""

import io
import json
import sys
from collections.abc import Iterator

from quartermaster.device.oled.screen.model import COLUMNS
from quartermaster.device.sim.log import log_line
from quartermaster.device.sim.script import MAX_LINE, Answer, Script
from quartermaster.rules.schema import tidy

UTF16_MARKS = (b"\xff\xfe", b"\xfe\xff")


def play(script: Script, as_json: bool) -> bool:
    """Gives whether there was anything to answer."""
    answered = False
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    for line in _lines():
        if answer := script.answer(line):
            print(json.dumps(answer.json()) if as_json else _readable(line, answer), flush=True)
            answered = True
    return answered


def _lines() -> Iterator[str]:
    """Each line; of one that is too long, just enough to refuse it."""
    if sys.stdin is None:
        return
    source = io.BufferedReader(io.FileIO(sys.stdin.fileno(), closefd=False))
    encoding = "utf-16" if source.peek(2)[:2] in UTF16_MARKS else "utf-8-sig"
    text = io.TextIOWrapper(source, encoding, errors="replace")
    while line := text.readline(MAX_LINE + 1):
        rest = line
        while len(rest) > MAX_LINE and not rest.endswith("\n"):
            rest = text.readline(MAX_LINE + 1)
        yield line


def _readable(line: str, answer: Answer) -> str:
    width = max(COLUMNS, *map(len, answer.screen))
    screen = [f"  | {row:{width}} |" for row in answer.screen]
    told = log_line(answer.outcome, answer.view)
    return "\n".join([f"> {tidy(line[:200])}", *([f"  {told}"] if told else []), *screen, ""])
