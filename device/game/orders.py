"""What can be asked of the box, besides the rules' own commands."""

from collections.abc import Mapping
from pathlib import Path
from typing import Literal, Protocol

from msgspec import Struct

from quartermaster.device.game.stick_jobs import StickJob, Times
from quartermaster.device.store.records import Pack
from quartermaster.rules.commands import Command


class Undo(
    Struct, frozen=True, tag_field="do", tag="undo", forbid_unknown_fields=True, omit_defaults=True
):
    """A phone sends it as it does a command."""

    own: bool = False  # a campaign's GM means their own last entry


class Look(Struct, frozen=True, tag_field="do", tag="look", forbid_unknown_fields=True):
    """The seat has read what changed for it."""


class OpenSeat(Struct, frozen=True):
    pass


class Enrol(Struct, frozen=True):
    card: str
    tag: str
    agreed: bool = False  # by those whose consent a sealed campaign needs


class EnrolCards(Struct, frozen=True):
    tags: Mapping[str, str]
    numbered: bool = False  # they are the numbered deck's, and not the game's


class RevokeLink(Struct, frozen=True):
    seat: str
    by_phone: bool = False


class ShowBattle(Struct, frozen=True, tag_field="do", tag="show-battle"):
    """Puts one of the campaign's open battles on the box, or with None the campaign itself."""

    battle: str | None = None


class Guardable(Struct, frozen=True, kw_only=True):
    """An order that may need a running campaign's consent (C5)."""

    agreed: frozenset[int] = frozenset()  # the campaigns that have given it


class StartGame(Guardable, frozen=True):
    scenario: Path
    gm: bool | None = None
    pack: Pack | None = None  # one that is chosen becomes the usual one


class ResumeGame(Guardable, frozen=True):
    number: int


class RecoverGame(Guardable, frozen=True):
    number: int


class TryDemo(Struct, frozen=True):
    """A new box's demo was laid out before its language was known."""


class UsePack(Struct, frozen=True):
    """Makes it the usual one."""

    pack: Pack


class Archive(Struct, frozen=True):
    number: int
    archived: bool


class ExportGame(Struct, frozen=True):
    number: int


class ImportGame(Guardable, frozen=True):
    file: Path


class UseStick(Struct, frozen=True):
    """It is not carried out at once, as an `Order` is, but sent to a child process."""

    job: StickJob


class TryOut(Struct, frozen=True):
    """For the self-test. It concerns the hardware, and no game."""

    what: Literal["buzzer", "speed"]


class Trials(Protocol):
    @property
    def times(self) -> Times | None: ...  # the latest that were measured
    def run(self, trial: TryOut) -> None: ...


class Speak(Struct, frozen=True):
    language: str


class Hotspot(Protocol):
    """A Wi-Fi network of the box's own, where the system has one to offer."""

    @property
    def on(self) -> bool: ...
    @property
    def lack(self) -> str: ...  # why it cannot be had, if it cannot
    def network(self) -> tuple[str, str]: ...  # its name and passphrase
    def switch(self, on: bool) -> None: ...


class SwitchHotspot(Struct, frozen=True):
    on: bool


class PowerOff(Struct, frozen=True):
    pass


Order = (
    Command
    | Undo
    | Look
    | OpenSeat
    | Enrol
    | EnrolCards
    | RevokeLink
    | ShowBattle
    | StartGame
    | ResumeGame
    | RecoverGame
    | TryDemo
    | UsePack
    | Archive
    | ExportGame
    | ImportGame
    | Speak
    | SwitchHotspot
    | PowerOff
)
