import os
import shlex
from contextlib import closing
from pathlib import Path

import click

from quartermaster.device.cli import options, service
from quartermaster.device.daemon import launch
from quartermaster.device.daemon.box import Box
from quartermaster.device.daemon.equipment import Equipment
from quartermaster.device.files.config import data_folder, load_config
from quartermaster.device.i18n import _
from quartermaster.device.web.listing import listing
from quartermaster.drivers.hardware import NoHardware

BEHIND_THE_PROXY = "127.0.0.1:8080"  # as in the Caddyfile


@click.command()
@click.argument("scenario", required=False)
@options.config
@options.new
@options.gm
@options.encoding
@options.data
@options.lang
@options.web
def command(
    scenario: str | None,
    file: Path | None,
    new: bool,
    gm: bool | None,
    encoding: str | None,
    data: Path | None,
    lang: str | None,
    web: str | None,
) -> None:
    """Serve the pages with no hardware: the game last played, or that of SCENARIO."""
    launch.start_log()
    config = load_config(file)
    address = web or config.web or BEHIND_THE_PROXY
    with closing(Box(data_folder(data, config), Equipment(has_reader=False))) as box:
        launch.choose_language(box, lang, config.lang)
        daemon = service.daemon(box, NoHardware, scenario, new, gm, encoding)
        with service.server(daemon, address, config) as server:
            if os.isatty(1):  # anything else may be a log
                click.echo("\n".join(listing(server.url, box.whole)))
            else:
                message = _("Serving {url}. For the links: {command}")
                links = shlex.join(["quartermaster", "links", "--data", str(box.saved.data)])
                click.echo(message.format(url=server.url, command=links))
            daemon.run()
