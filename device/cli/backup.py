from pathlib import Path

import click

from quartermaster.device import disk
from quartermaster.device.cli import options
from quartermaster.device.errors import UserError
from quartermaster.device.files.config import config_in_use, data_folder
from quartermaster.device.game import backup
from quartermaster.device.game.custody import Custody
from quartermaster.device.game.saved_games import SavedGames
from quartermaster.device.i18n import _


@click.command()
@click.argument("file", metavar="FILE.zip", type=click.Path(dir_okay=False, path_type=Path))
@options.data
@options.lang
def command(file: Path, data: Path | None, lang: str | None) -> None:
    """Write the games, secrets and all, the scenarios, the settings and the config to one file."""
    saved = SavedGames(data_folder(data))
    if not saved.data.is_dir():
        raise UserError(_("There are no games in {folder}.").format(folder=saved.data))
    content, lines = backup.make(saved, Custody(saved, saved.all_numbers()), config_in_use())
    disk.write(file, content, mode=0o660)
    click.echo("\n".join(lines))
