import signal
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import click
from msgspec.structs import replace

from quartermaster.device.appliance.power import power_off
from quartermaster.device.cli import options
from quartermaster.device.daemon import launch
from quartermaster.device.daemon.box import Box
from quartermaster.device.daemon.daemon import Daemon
from quartermaster.device.errors import UserError
from quartermaster.device.files.config import SYSTEM_CONFIG, data_folder, load_config
from quartermaster.drivers.hardware import Hardware
from quartermaster.drivers.settings import ReaderSettings


@click.command()
@click.argument("scenario", required=False)
@click.option("--config", "file", type=click.Path(path_type=Path), help="The config file.")
@options.for_play
def command(
    scenario: str | None,
    file: Path | None,
    new: bool,
    gm: bool | None,
    encoding: str | None,
    data: Path | None,
    lang: str | None,
    reader: ReaderSettings | None,
    web: str | None,
) -> None:
    """Play on real hardware: the game last played, or that of SCENARIO."""
    launch.start_log()
    config = load_config(file)
    if reader:
        try:
            config = replace(
                config, reader=replace(config.reader, kind=reader.kind, port=reader.port)
            )
            config.pin_map()
        except ValueError as error:
            raise UserError(str(error)) from None
    with ExitStack() as stack:
        box = stack.enter_context(closing(Box(data_folder(data, config), power_off)))
        box.errands.sticks, box.errands.config = config.stick, file or SYSTEM_CONFIG
        launch.choose_language(box, lang, config.lang)
        if scenario or new:
            launch.open_game(box, scenario, new, gm, encoding)
        else:
            box.open_last()
        daemon = Daemon(box, partial(Hardware, config))
        for number in (signal.SIGTERM, signal.SIGINT):
            signal.signal(number, lambda *_details: daemon.stop())
        if web is not None or config.web:
            from quartermaster.device.web.address import Address
            from quartermaster.device.web.server import Server

            address = Address.parse(web if web is not None else config.web or "")
            # Nobody is there to read an error about the config, and the box can play without.
            stack.enter_context(Server(daemon, address, patient=web is None))
        daemon.run()
