"""What the box can be sent to do with a USB stick, and what comes back."""

from collections.abc import Sequence

from msgspec import Struct

from quartermaster.device.game.custody import Guarded
from quartermaster.device.store.records import Settings


class Browse(Struct, frozen=True):
    pass


class TakeScenario(Struct, frozen=True):
    file: str


class TakeLists(Struct, frozen=True):
    files: tuple[str, ...]


class TakeGame(Struct, frozen=True):
    file: str
    agreed: frozenset[int] = frozenset()  # the campaigns that have consented (C5)


class WriteReport(Struct, frozen=True):
    number: int


class WriteCards(Struct, frozen=True):
    number: int


class WriteDeck(Struct, frozen=True):
    pass


class WriteGame(Struct, frozen=True):
    number: int
    agreed: frozenset[int] = frozenset()


class BackUp(Struct, frozen=True):
    agreed: frozenset[int] | None = None  # None: nobody has been asked yet


class Restore(Struct, frozen=True):
    file: str


class Times(Struct, frozen=True):
    """The seconds that each of several took."""

    tap: list[float]
    roll: list[float]
    fsync: list[float]


class WriteSelfTest(Struct, frozen=True):
    findings: dict[str, str]  # in English, for whoever reads the bug report
    times: Times | None


StickJob = (
    Browse
    | TakeScenario
    | TakeLists
    | TakeGame
    | WriteReport
    | WriteCards
    | WriteDeck
    | WriteGame
    | BackUp
    | Restore
    | WriteSelfTest
)


class Found(Struct, frozen=True):
    scenarios: list[str]
    lists: list[str]
    games: list[str]
    backups: list[str]


class NeedsConsent(Struct, frozen=True):
    """Nothing has been written yet."""

    job: TakeGame | WriteGame | BackUp
    campaigns: list[Guarded]


class Told(Struct, frozen=True):
    title: str
    lines: list[str]
    scenario: str | None = None  # to offer a game of
    game: int | None = None  # to offer to resume
    agreed: frozenset[int] = frozenset()  # to that
    settings: Settings | None = None  # for the box to take up
    added: Sequence[int] = ()  # games, of which the box says how they stand to their copies


Answer = Found | NeedsConsent | Told
