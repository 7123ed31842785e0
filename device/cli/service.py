"""What `run` and `serve` share: a daemon that a signal stops, and its page."""

import signal
from collections.abc import Callable
from typing import TYPE_CHECKING

from quartermaster.device.daemon import launch
from quartermaster.device.daemon.box import Box
from quartermaster.device.daemon.daemon import Daemon
from quartermaster.device.files.config import Config
from quartermaster.device.store.records import Pack
from quartermaster.drivers.hardware import Hardware
from quartermaster.drivers.signals import Emit

if TYPE_CHECKING:
    from quartermaster.device.web.server import Server


def daemon(
    box: Box,
    hardware: Callable[[Emit], Hardware],
    scenario: str | None,
    new: bool,
    gm: bool | None,
    encoding: str | None,
    cards: Pack | None = None,
) -> Daemon:
    if scenario or new:
        launch.open_game(box, scenario, new, gm, encoding, cards)
    else:
        box.open_last()
    made = Daemon(box, hardware)
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_details: made.stop())
    return made


def server(daemon: Daemon, address: str, config: Config, patient: bool = False) -> "Server":
    from quartermaster.device.web.address import Address
    from quartermaster.device.web.server import Server

    return Server(daemon, Address.parse(address), patient=patient, config=config)
