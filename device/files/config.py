"""The box's one config file."""

import os
import tomllib
from pathlib import Path
from typing import Literal

import msgspec

from quartermaster.device.errors import UserError
from quartermaster.drivers.settings import HardwareSettings

SYSTEM_CONFIG = Path("/etc/quartermaster/config.toml")
SYSTEM_DATA = Path("/var/lib/quartermaster")


class Config(HardwareSettings, frozen=True):
    data: str | None = None
    lang: Literal["en", "fr", "es"] | None = None
    web: str | None = None


def load_config(path: Path | None) -> Config:
    """The given file, else the system's if there is one, else the defaults."""
    if path is None and not SYSTEM_CONFIG.exists():
        return Config()
    try:
        return msgspec.convert(tomllib.loads((path or SYSTEM_CONFIG).read_text()), Config)
    except (OSError, ValueError) as error:
        raise UserError(f"{path}: {error}") from None


def data_folder(given: Path | None = None, config: Config | None = None) -> Path:
    """The option, else the config's, else the installed box's, else this user's."""
    if given:
        return given
    if configured := (config or load_config(None)).data:
        return Path(configured).expanduser().resolve()
    if os.access(SYSTEM_DATA, os.R_OK | os.X_OK):
        return SYSTEM_DATA
    from platformdirs import user_data_path

    return user_data_path("quartermaster")
