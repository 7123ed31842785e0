"""Scenarios to play, and ways to read what is written about them."""

from html.parser import HTMLParser

from click.testing import CliRunner
from markdown_it import MarkdownIt

from quartermaster.device.cli import main
from quartermaster.device.game.saved_games import SavedGames
from quartermaster.rules.check import check

TANK = {"id": "tank", "name": "Tank", "side": "red", "motorised": True, "experience": "veteran"}
FOOT = {"id": "foot", "name": "Foot", "side": "red"}
TRUCK = {"id": "truck", "name": "Truck", "side": "red"}
HOSTILE = [
    "<script>alert(1)</script>",
    '"><img src=x onerror=alert(1)>',
    "a | b \\| **c** _d_ `e` ~~f~~ \\",
    "[link](http://example.org) ![x](y) www.example.org me@example.org",
    "1. &amp; {unit} [bold]x[/bold] :smile: #",
    "- 100% 戦車",
]


def battle(**settings):
    raw = {
        "kind": "battle",
        "name": "Ford",
        "fuel": {"from_turn": 1},
        "ammo": {},
        "sides": [{"id": "red", "name": "Red"}],
        "units": [TANK, FOOT],
        "supply_units": [TRUCK],
    } | settings
    return check({key: value for key, value in raw.items() if value is not None})


def campaign(**settings):
    sides = [
        {"id": "red", "name": "Red", "points": 10, "production": 6},
        {"id": "blue", "name": "Blue", "points": 20, "production": 9},
    ]
    units = [
        {"id": "guards", "name": "Guards", "side": "red", "upkeep": 4, "morale": 6},
        {"id": "marines", "name": "Marines", "side": "blue", "upkeep": 5},
    ]
    return check({"kind": "campaign", "name": "Winter", "sides": sides, "units": units} | settings)


def begin(data, scenario):
    saved = SavedGames(data)
    return saved.open(saved.start(scenario))


def run(*arguments):
    return CliRunner().invoke(main, [*map(str, arguments), "--lang", "en"], catch_exceptions=False)


class Page(HTMLParser):
    """A page's tags, its text, and the rows of all its tables."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.attributes, self.text, self.rows = set(), set(), "", []
        self._in_cell = False
        self.feed(html)

    @classmethod
    def of_markdown(cls, text):
        return cls(MarkdownIt("gfm-like").render(text))

    def starting(self, *cells):
        """The rest of each row that starts with these cells."""
        return [row[len(cells) :] for row in self.rows if row[: len(cells)] == list(cells)]

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes.update(name for name, _ in attrs)
        if tag == "tr":
            self.rows.append([])
        elif tag in ("td", "th"):
            self.rows[-1].append("")
            self._in_cell = True

    def handle_endtag(self, tag):
        self._in_cell &= tag not in ("td", "th")

    def handle_data(self, data):
        self.text += data
        if self._in_cell:
            self.rows[-1][-1] += data
