from contextlib import closing
from pathlib import Path

import click

from quartermaster.device.cli import options
from quartermaster.device.daemon.box import Box
from quartermaster.device.files.config import SYSTEM_CONFIG, data_folder
from quartermaster.device.game import backup, copies
from quartermaster.device.i18n import _


@click.command()
@click.argument(
    "file", metavar="FILE.zip", type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@options.data
@options.lang
def command(file: Path, data: Path | None, lang: str | None) -> None:
    """Add what a backup has and the box has not. The box must not be running."""
    with closing(Box(data_folder(data))) as box:
        told = box.take_up(backup.restore(file, box.saved, SYSTEM_CONFIG))
        number = told.game
        if on_box := box.settings.now.game:
            number = copies.played(box.saved, copies.family_of(box.saved, on_box))
        click.echo("\n".join(told.lines))
        if number and number != on_box:
            box.resume(number)
            click.echo(_("Game {n} is on the box.").format(n=number))
