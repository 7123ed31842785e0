"""What the box can be sent to do with a USB stick, and what comes back."""

from msgspec import Struct

from quartermaster.device.store.records import Settings


class _Tagged(Struct, frozen=True, tag=True):
    pass


class Look(_Tagged, frozen=True):
    pass


class TakeScenario(_Tagged, frozen=True):
    file: str


class TakeLists(_Tagged, frozen=True):
    files: tuple[str, ...]


class TakeGame(_Tagged, frozen=True):
    file: str


class WriteReport(_Tagged, frozen=True):
    number: int


class WriteCards(_Tagged, frozen=True):
    number: int


class WriteDeck(_Tagged, frozen=True):
    pass


class WriteGame(_Tagged, frozen=True):
    number: int
    agreed: frozenset[int] | None = None  # the campaigns that may go (C5); None: nobody was asked


class BackUp(_Tagged, frozen=True):
    agreed: frozenset[int] | None = None


class Restore(_Tagged, frozen=True):
    file: str


StickJob = (
    Look
    | TakeScenario
    | TakeLists
    | TakeGame
    | WriteReport
    | WriteCards
    | WriteDeck
    | WriteGame
    | BackUp
    | Restore
)


class Sent(Struct, frozen=True):
    job: StickJob
    data: str
    sticks: str
    config: str | None


class Found(_Tagged, frozen=True):
    scenarios: list[str]
    lists: list[str]
    games: list[str]
    backups: list[str]


class Guarded(Struct, frozen=True):
    """A running campaign, and the seats that must all agree before it leaves the box."""

    number: int
    name: str
    tags: dict[str, str | None]  # by seat
    names: dict[str, str]
    on_the_box: bool


class NeedsConsent(_Tagged, frozen=True):
    """Nothing has been written yet."""

    job: WriteGame | BackUp
    campaigns: list[Guarded]


class Told(_Tagged, frozen=True):
    title: str
    lines: list[str]
    scenario: str | None = None  # to offer a game of
    game: int | None = None  # to offer to resume
    settings: Settings | None = None  # for the box to take up


Answer = Found | NeedsConsent | Told
