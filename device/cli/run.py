import logging
import threading
from contextlib import ExitStack, closing
from functools import partial
from pathlib import Path

import click
from msgspec.structs import replace

from quartermaster.device.appliance.hotspot import Hotspot
from quartermaster.device.appliance.power import power_off
from quartermaster.device.cli import options, service
from quartermaster.device.daemon import launch
from quartermaster.device.daemon.box import Box
from quartermaster.device.daemon.daemon import Daemon
from quartermaster.device.daemon.equipment import Equipment
from quartermaster.device.errors import UserError
from quartermaster.device.files.config import (
    SYSTEM_DATA,
    Config,
    config_in_use,
    data_folder,
    load_config,
    read_config,
)
from quartermaster.device.i18n import _
from quartermaster.device.oled.pages import notice
from quartermaster.device.store.records import Pack
from quartermaster.drivers.hardware import Hardware
from quartermaster.drivers.settings import ReaderSettings
from quartermaster.rules.schema import tidy

log = logging.getLogger(__name__)

IMAGE_WEB = "0.0.0.0:80"


@click.command()
@click.argument("scenario", required=False)
@options.config
@click.option(
    "--image",
    is_flag=True,
    envvar="QUARTERMASTER_IMAGE",
    help="Run as on the SD-card image: with a hotspot, and the page on port 80.",
)
@options.for_play
def command(
    scenario: str | None,
    file: Path | None,
    image: bool,
    new: bool,
    gm: bool | None,
    cards: Pack | None,
    encoding: str | None,
    data: Path | None,
    lang: str | None,
    reader: ReaderSettings | None,
    web: str | None,
) -> None:
    """Play on real hardware: the game last played, or that of SCENARIO."""
    launch.start_log()
    # Nobody is there to read an error about the system's config, so the OLED names it instead.
    config, mistakes = (load_config(file), None) if file else read_config(None)
    if reader:
        try:
            config = replace(
                config, reader=replace(config.reader, kind=reader.kind, port=reader.port)
            )
            config.pin_map()
        except ValueError as error:
            raise UserError(str(error)) from None
    with ExitStack() as stack:
        folder = data or (SYSTEM_DATA if image else data_folder(None, config))
        hotspot = Hotspot(config.country) if image else None
        equipment = Equipment(
            power_off, hotspot, sticks=config.stick, config=file or config_in_use()
        )
        box = stack.enter_context(closing(Box(folder, equipment)))
        launch.choose_language(box, lang, config.lang)
        hardware = partial(Hardware, config)
        daemon = service.daemon(box, hardware, scenario, new, gm, encoding, cards)
        if mistakes:
            _name_mistakes(daemon)
        if hotspot:
            daemon.submit(hotspot.follow_country)
        if web is not None:
            stack.enter_context(service.server(daemon, web, config))
        elif config.web or image:
            _serve_after_first_screen(daemon, config.web or IMAGE_WEB, config, stack)
        daemon.run()


def _name_mistakes(daemon: Daemon) -> None:
    """It is read again, since the box's language is only now known."""
    path, text = config_in_use(), str(read_config(None)[1])
    log.warning("%s", text)
    lines = text.replace(str(path), path.resolve().name).splitlines()
    daemon.dialog.open(notice(_("Bad config"), *map(tidy, lines), _("Defaults stand in.")))


def _serve_after_first_screen(
    daemon: Daemon, address: str, config: Config, stack: ExitStack
) -> None:
    """The page is slow to load, and the box plays meanwhile."""

    def load() -> None:
        server = service.server(daemon, address, config, patient=True)
        daemon.submit(partial(stack.enter_context, server))

    daemon.submit(threading.Thread(target=load, name="web", daemon=True).start)
