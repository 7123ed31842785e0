"""Plays a `.script` on the simulator, and writes down what the OLED and the pages said.

A script's first line is the arguments of `sim`. Besides the script verbs it may say `choose ROW`,
to go down to that row and press ROLL, `read`, to go down through the whole page, and `page SEAT`.
"""

import re
from difflib import SequenceMatcher
from html.parser import HTMLParser
from pathlib import Path

from tests.device.web.site import Site, whole_page
from tests.golden import campaign_offers, offers

SCRIPTS = sorted(Path(__file__).parent.glob("*.script"))
LONGEST_PAGE = 60


class PageText(HTMLParser):
    """A [button], the [[main button]], a <link>, a {field} and a ▸ fold, each where it stands."""

    BLOCKS = ("h1", "h2", "h3", "p", "li", "summary", "form", "section", "div", "dialog")

    def __init__(self, html):
        super().__init__()
        self._parts, self._closers = [], []
        self.feed(re.sub(r"(?s)^.*?(?=<header)|<footer.*", "", html))

    def handle_starttag(self, tag, attributes):
        classes = (dict(attributes).get("class") or "").split()
        button = ("[[", "]]") if "primary" in classes else ("[", "]")
        marks = {"button": button, "a": ("<", ">"), "summary": ("▸ ", ""), "input": ("{}", "")}
        opener, closer = marks.get(tag, ("", ""))
        self._parts.append(("\n" if tag in self.BLOCKS else " ") + opener)
        if tag not in ("input", "img"):
            self._closers.append(closer)

    def handle_endtag(self, tag):
        self._parts.append((self._closers.pop() if self._closers else "") + " ")

    def handle_data(self, data):
        self._parts.append(data)

    def lines(self):
        text = re.sub(r"(?<=\[) +| +(?=\])", "", "".join(self._parts))
        return [" ".join(line.split()) for line in text.splitlines() if line.strip()]


def transcript(script):
    arguments, *lines = script.read_text().splitlines()
    with Site(*arguments.split()) as site:
        pages = {}
        return "".join(f"{row}\n" for line in lines for row in _played(site, line, pages))


def _played(site, line, pages):
    yield line
    verb, _, rest = line.partition(" ")
    if verb == "page":
        before, pages[rest] = pages.get(rest, []), PageText(whole_page(site[rest])).lines()
        yield from (f"    {row}" for row in _abridged(pages[rest], before))
    elif verb == "choose":
        presses = next(n for n, rows in enumerate(_scrolled(site), 1) if _offers(rows, rest))
        yield f"    ({presses} to press)"
        yield from _shown(site.answer("press roll"))
    elif verb == "read":
        yield from dict.fromkeys(f"    | {' | '.join(rows)}" for rows in _scrolled(site))
    elif verb not in ("", "#"):
        answer = site.answer(line)
        yield from [] if verb == "dice" else _shown(answer)


def _abridged(rows, before):
    """A long stretch that this seat's last page had too is cut to its two ends."""
    for kind, _, _, start, stop in SequenceMatcher(None, before, rows, False).get_opcodes():
        if kind == "equal" and stop - start > 3:
            yield from (rows[start], "⋮", rows[stop - 1])
        else:
            yield from rows[start:stop]


def _scrolled(site):
    """Each screen down to the page's end, and so round to where it began."""
    first = rows = site.answer("state")["screen"]
    for _ in range(LONGEST_PAGE):
        yield rows
        if (rows := site.answer("press down")["screen"]) == first:
            return


def _offers(rows, label):
    lit = " ".join(row[2:].strip() for row in rows if row.startswith("> "))
    return lit.startswith(label) or rows[-1].startswith(f"ROLL: {label}")


def _shown(answer):
    if not answer["ok"]:
        yield f"    refused: {answer['message']}"
    yield f"    | {' | '.join(answer['screen'])}"


if __name__ == "__main__":
    for script in SCRIPTS:
        script.with_suffix(".txt").write_text(transcript(script))
    for listing in (offers, campaign_offers):
        listing.FILE.write_text(listing.transcript())
