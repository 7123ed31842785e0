"""What a child can be sent to do. A scenario is given whole, or as its file's path."""

from msgspec import Struct

from quartermaster.rules.scenario import Scenario


class _Errand(Struct, tag=True):
    pass


class Report(_Errand):
    journal: str
    viewer: str
    markdown: bool


class Odds(_Errand):
    scenario: Scenario | str


class Cards(_Errand):
    scenario: Scenario | str
    paper: str


class Choices(_Errand):
    data: str
    files: list[str]


class Preview(_Errand):
    file: str


class Load(_Errand):
    file: str


class Upload(_Errand):
    data: str


class Save(_Errand):
    data: str


Errand = Report | Odds | Cards | Choices | Preview | Load | Upload | Save

REFUSED = 2  # the child's exit status when its output is a message for the person
