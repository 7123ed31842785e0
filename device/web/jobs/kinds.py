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


class Odds(_Job):
    scenario: Scenario | str


class Cards(_Job):
    scenario: Scenario | str
    paper: str


class AsFile(_Job):
    scenario: Scenario


class Choices(_Job):
    data: str
    files: list[str]


class Preview(_Job):
    file: str


class Load(_Job):
    file: str


class Upload(_Job):
    data: str


class Save(_Job):
    data: str


Job = Report | Odds | Cards | AsFile | Choices | Preview | Load | Upload | Save
