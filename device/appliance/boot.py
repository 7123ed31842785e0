"""The Pi's boot settings: UART, SPI and fast I2C on, and the serial console off."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass

from quartermaster.device.appliance.root import Root

BACKUP = ".before-quartermaster"
BEGIN, END = "# Quartermaster: begin", "# Quartermaster: end"
OVERRIDDEN = "#quartermaster# "
SETTINGS = (
    "[all]",  # the file may end inside a section for one model
    "dtparam=i2c_arm=on",
    "dtparam=i2c_arm_baudrate=400000",
    "dtparam=spi=on",
    "enable_uart=1",
    "[pi5]",
    "dtoverlay=uart0-pi5",
    "[all]",
)

_CONTRARY = re.compile(
    r"^(?=[ \t]*(?:enable_uart=0|dtparam=(?:i2c|i2c1|i2c_arm|spi|uart0)=(?:off|false|no|0)"
    r"|dtparam=i2c(?:1|_arm)?_baudrate=(?!400000\b)\d+)[ \t\r]*$)",
    re.MULTILINE,
)
_BLOCK = re.compile(rf"^{BEGIN}\r?\n(?:(?!{BEGIN}).*\n)*?{END}\r?$\n?", re.MULTILINE)
_SECTION = re.compile(r"^[ \t]*\[(.*?)\]", re.MULTILINE)
_CONSOLE = re.compile(r"(?<!\S)(?:console|kgdboc)=(?:serial0|ttyAMA0|ttyS0)(?:,\S*)?(?!\S) *")
_MOVED = "has moved to /boot/firmware"  # all that Bookworm's /boot/config.txt says


def with_settings(config: str) -> str:
    """Ours go last, where they win. A line that only says the opposite is commented out."""
    newline = _newline(config)
    config = _CONTRARY.sub(OVERRIDDEN, without_settings(config))
    if config and not config.endswith("\n"):
        config += newline
    return config + newline.join((BEGIN, *SETTINGS, END, ""))


def without_settings(config: str) -> str:
    def gap(block: re.Match[str]) -> str:
        """Lines that were added after ours must still apply to every model."""
        section = ["all", *_SECTION.findall(config[: block.start()])][-1]
        return "[all]" + _newline(config) if section != "all" and config[block.end() :] else ""

    return re.sub(f"(?m)^{OVERRIDDEN}", "", _BLOCK.sub(gap, config))


def without_console(cmdline: str) -> str:
    return _CONSOLE.sub("", cmdline)


def with_console(cmdline: str, original: str) -> str:
    if _CONSOLE.search(cmdline):
        return cmdline
    return "".join(f"{console.strip()} " for console in _CONSOLE.findall(original)) + cmdline


def _newline(text: str) -> str:
    return "\r\n" if "\r\n" in text else "\n"


@dataclass(frozen=True)
class BootFile:
    path: str
    text: str
    backup: str | None
    _apply: Callable[[str], str]
    _revert: Callable[[str, str], str]

    @property
    def wanted(self) -> str:
        return self._apply(self.text)

    @property
    def undone(self) -> str:
        """The backup, unless the file has been edited since: then only our part is taken back."""
        if self.backup is not None and self._apply(self.backup) == self.text:
            return self.backup
        return self._revert(self.text, self.backup or "")


def boot_files(root: Root) -> Iterator[BootFile]:
    """Those that exist. One made from nothing would stop the Pi from starting."""
    for folder in ("/boot/firmware", "/boot"):
        config, cmdline = f"{folder}/config.txt", f"{folder}/cmdline.txt"
        if (text := root.read(config)) is None or _MOVED in text:
            continue
        yield BootFile(
            config,
            text,
            root.read(config + BACKUP),
            with_settings,
            lambda text, _original: without_settings(text),
        )
        if (text := root.read(cmdline)) is not None:
            yield BootFile(
                cmdline, text, root.read(cmdline + BACKUP), without_console, with_console
            )
        return
