"""What a child can be sent to do. A scenario is given whole, or as its file's path."""

from msgspec import Struct

from quartermaster.rules.scenario import Scenario


class _Job(Struct, tag=True):
    pass


class Report(_Job):
    journal: str
    viewer: str
    markdown: bool
    battle: str | None = None  # an open one of that campaign
    links: dict[str, str] = {}  # the page's ways on: each address and its words


class Odds(_Job):
    scenario: Scenario | str
    links: dict[str, str]


class Cards(_Job):
    scenario: Scenario | str
    paper: str
    roster: bool = False


class Deck(_Job):
    cards: tuple[str, ...]
    paper: str


class AsFile(_Job):
    scenario: Scenario


class Download(_Job):
    data: str
    file: str
    own: list[int]  # the campaign whose GM is asking, if any (C5)


class Export(_Job):
    data: str
    game: int
    own: list[int]


class Choices(_Job):
    data: str
    files: list[str]
    skip: int = 0  # so many of the newest games


class Preview(_Job):
    file: str
    deck: dict[str, str] | None  # the numbered one's tags, on a box that has a reader


class Load(_Job):
    file: str


class Delete(_Job):
    file: str


class Edit(_Job):
    file: str | None  # None: from nothing
    copy: bool


class Upload(_Job):
    data: str


class Save(_Job):
    data: str
    file: str | None  # the one that is being changed


Document = Report | Odds | Cards | Deck | AsFile | Download | Export
Job = Document | Choices | Preview | Load | Delete | Edit | Upload | Save
