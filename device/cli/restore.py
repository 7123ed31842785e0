from contextlib import closing
from pathlib import Path

import click

from quartermaster.device.cli import options
from quartermaster.device.daemon.box import Box
from quartermaster.device.files.config import SYSTEM_CONFIG, data_folder
from quartermaster.device.game import backup


@click.command()
@click.argument(
    "file", metavar="FILE.zip", type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@options.data
@options.lang
def command(file: Path, data: Path | None, lang: str | None) -> None:
    """Add what a backup has and the box has not. The box must not be running."""
    with closing(Box(data_folder(data))) as box:
        told = backup.restore(file, box.saved, SYSTEM_CONFIG)
        box.take_up(told)
        if told.game and box.settings.now.game is None:
            box.resume(told.game)
    click.echo("\n".join(told.lines))
