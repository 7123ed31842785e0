from pathlib import Path

import click

from quartermaster.device.appliance import install
from quartermaster.device.appliance.root import Root
from quartermaster.device.cli import options


@click.command()
@click.option(
    "--root",
    type=click.Path(file_okay=False),
    metavar="DIR",
    help="Write under DIR only, ask nothing and start nothing.",
)
@click.option("--undo", is_flag=True, help="Take it away. Games and an edited config stay.")
@click.option("--yes", is_flag=True, help="Change the boot settings without asking.")
@options.lang
def command(root: str | None, undo: bool, yes: bool, lang: str | None) -> None:
    """Make this Pi boot into the game. It is safe to run again."""
    if root == "":  # as from an unset shell variable
        raise click.BadParameter("it is empty", param_hint="--root")
    if root is None:
        (install.undo if undo else install.install)(Root(), ask=not yes)
    else:
        (install.undo_under if undo else install.install_under)(Path(root).resolve())
