"""The box's one config file."""

import ipaddress
import logging
import os
import re
from pathlib import Path
from typing import Literal

import msgspec

from quartermaster.device.errors import UserError
from quartermaster.device.files.problems import refuse
from quartermaster.device.files.text import UTF8, read
from quartermaster.device.files.toml_file import MAX_BYTES, TomlFile
from quartermaster.device.i18n import _
from quartermaster.drivers.settings import HardwareSettings
from quartermaster.rules.schema import Flaw, Problem, fit

SYSTEM_CONFIG = Path("/etc/quartermaster/config.toml")
SYSTEM_DATA = Path("/var/lib/quartermaster")
STICKS = "/media/quartermaster/*"
RESTORED = "config.toml.restored"  # in the data folder

_ADDRESS = re.compile(r"(?:([\w.-]*)|\[([0-9A-Fa-f:.]+)\]):([0-9]{1,5})")
_SITE = re.compile(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:.]+\])(?::([0-9]{1,5}))?/?")
_USUAL_PORTS = {"http": 80, "https": 443}

log = logging.getLogger(__name__)


class Config(HardwareSettings, frozen=True):
    data: str | None = None
    lang: Literal["en", "fr", "es"] | None = None
    web: str | None = None  # HOST:PORT
    stick: str = STICKS  # the folder of a USB stick; * matches any name
    country: str | None = None  # whose rules the hotspot keeps to
    public_url: str | None = None  # where a proxy serves the page to the internet
    proxy: str = "127.0.0.1"  # the address from which that proxy connects
    spectators: bool = False  # whether the table's page needs no link there

    @property
    def admits_visitors(self) -> bool:
        return self.spectators or not self.public_url


def load_config(path: Path | None) -> Config:
    """The given file, else the system's if there is one, else the defaults."""
    config, mistakes = read_config(path)
    if mistakes:
        raise mistakes
    return config


def read_config(path: Path | None) -> tuple[Config, UserError | None]:
    """What can be used of it, with defaults for the rest, and what is wrong with that rest."""
    if path is None:
        path = config_in_use()
        if not path.exists():
            return Config(), None
    try:
        # UTF-8 only: telling the encoding would hold up the first screen.
        file = TomlFile(read(path, MAX_BYTES), str(path), Config.__struct_fields__, UTF8)
        file.salvage()
    except UserError as error:
        return Config(), error
    for notice in file.notices:
        log.warning("%s", notice)
    table, problems = fit(file.table, Config)
    if "web" in table and not split_address(table["web"]):
        problems.append(Problem(("web",), Flaw.NOT_AN_ADDRESS, table.pop("web")))
    for key, tidied in (("country", _country), ("public_url", site), ("proxy", _proxy)):
        try:
            if key in table:
                table[key] = tidied(table.pop(key))
        except UserError as error:
            file.faults.append((file.line((key,)), f"{key}: {error}"))
    if table.get("data"):  # a service has no working folder to speak of
        table["data"] = str(path.absolute().parent / _at_home(table["data"]))
    mistakes = refuse(file, problems) if problems or file.faults else None
    try:
        return msgspec.convert(table, Config), mistakes
    except msgspec.ValidationError as error:  # pins that are each right, but not together
        no_pins = {key: table[key] for key in table.keys() - HardwareSettings.__struct_fields__}
        return Config(**no_pins), mistakes or file.refusal([(0, str(error))])


def config_in_use() -> Path:
    """The service cannot write the system's, so a restored one stands in while that is blank."""
    restored = SYSTEM_DATA / RESTORED
    if not os.access(restored, os.R_OK):
        return SYSTEM_CONFIG
    blank = not SYSTEM_CONFIG.exists() or read_config(SYSTEM_CONFIG) == (Config(), None)
    return restored if blank else SYSTEM_CONFIG


def data_folder(given: Path | None = None, config: Config | None = None) -> Path:
    """The option, else the config's, else the installed box's, else this user's."""
    if given:
        return given
    if configured := (config or load_config(None)).data:
        return Path(_at_home(configured)).resolve()
    if os.access(SYSTEM_DATA, os.R_OK | os.X_OK):
        return SYSTEM_DATA
    from platformdirs import user_data_path

    return user_data_path("quartermaster")


def split_address(text: str) -> tuple[str, int] | None:
    """HOST:PORT, where no host means every network."""
    parts = _ADDRESS.fullmatch(text)
    if parts is None or int(parts[3]) >= 2**16:
        return None
    return parts[1] or parts[2] or "0.0.0.0", int(parts[3])


def site(url: str) -> str:
    """As a browser writes it in `Origin`. The pages' addresses start at the root, so no path."""
    parts = _SITE.fullmatch(url.strip().lower())
    if parts is None or int(parts[3] or 0) >= 2**16:
        raise UserError(_('Write a site with no path, like "https://war.example.org".'))
    scheme, host, port = parts.groups()
    return f"{scheme}://{host}" + (f":{port}" if port and int(port) != _USUAL_PORTS[scheme] else "")


def _country(code: str) -> str:
    if not re.fullmatch("[A-Za-z]{2}", code):
        raise UserError(_('Write its two letters, like "GB".'))
    return code


def _proxy(host: str) -> str:
    try:
        return str(ipaddress.ip_address(host))
    except ValueError:
        raise UserError(_('Write an IP address, like "127.0.0.1".')) from None


def _at_home(folder: str) -> str:
    return os.path.expanduser(folder)  # noqa: PTH111 (Path's own raises for an unknown user)
