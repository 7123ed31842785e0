"""What can be asked of the box, besides the rules' own commands."""

from collections.abc import Mapping
from pathlib import Path
from typing import Protocol

from msgspec import Struct

from quartermaster.device.game.stick_jobs import StickJob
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


class StartGame(Struct, frozen=True):
    scenario: Path
    gm: bool | None = None
    numbered: bool = False


class ResumeGame(Struct, frozen=True):
    number: int


class RecoverGame(Struct, frozen=True):
    number: int


class Archive(Struct, frozen=True):
    number: int
    archived: bool


class ExportGame(Struct, frozen=True):
    number: int


class ImportGame(Struct, frozen=True):
    file: Path


class Send(Struct, frozen=True):
    job: StickJob


class Speak(Struct, frozen=True):
    language: str


class Hotspot(Protocol):
    """A Wi-Fi network of the box's own, where the system has one to offer."""

    @property
    def on(self) -> bool: ...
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
    | Archive
    | ExportGame
    | ImportGame
    | Send
    | Speak
    | SwitchHotspot
    | PowerOff
)
