"""What one box has besides its games. It is settled before the box opens."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from quartermaster.device.errors import UserError
from quartermaster.device.files.config import STICKS
from quartermaster.device.game.orders import Hotspot
from quartermaster.device.i18n import _


def _no_power_switch() -> None:
    raise UserError(_("The simulator has no Pi to shut down."))


@dataclass(frozen=True)
class Equipment:
    power_off: Callable[[], None] = _no_power_switch
    hotspot: Hotspot | None = None
    has_reader: bool = True  # a server has none, so its games need no cards
    sticks: str = STICKS
    config: Path | None = None  # the file, for a backup
