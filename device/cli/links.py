from contextlib import closing
from pathlib import Path

import click

from quartermaster.device.cli import options
from quartermaster.device.daemon.box import Box
from quartermaster.device.errors import UserError
from quartermaster.device.files.config import Config, data_folder, load_config
from quartermaster.device.game import copies
from quartermaster.device.game.saved_games import SavedGames
from quartermaster.device.i18n import _
from quartermaster.device.web.address import Address, noted
from quartermaster.device.web.listing import listing


@click.command()
@options.config
@options.data
@click.option("--web", metavar="HOST:PORT", help="By default, where the box last served the page.")
@click.option("--revoke", metavar="SEAT", help="Replace this link. The box must not be running.")
@options.lang
def command(
    file: Path | None, data: Path | None, web: str | None, revoke: str | None, lang: str | None
) -> None:
    """Print the link of the table's page and of each seat, for the game on the box."""
    config = load_config(file) if file else None
    saved = SavedGames(data_folder(data, config))
    game = saved.open(copies.on_the_box(saved))
    url = _url(web, saved.data, config)
    if revoke is not None:
        with closing(Box(saved.data)) as box:
            box.open_last(or_another=False)
            game = box.whole
            game.revoke(options.seat(revoke, game.seats))
    click.echo("\n".join(listing(url, game)))


def _url(web: str | None, data: Path, config: Config | None) -> str:
    if web is None and (url := noted(data)):
        return url
    if web is None:
        config = config or load_config(None)
        if config.public_url:
            return config.public_url
        web = config.web
    if web:
        return Address.parse(web).url()
    raise UserError(_("The box has not served the page yet. Give its address with --web."))
