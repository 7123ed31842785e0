"""quartermaster report: a game's after-action report."""

from pathlib import Path

import click

from quartermaster.device import disk
from quartermaster.device.analysis.report import report
from quartermaster.device.cli import options
from quartermaster.device.files.config import data_folder
from quartermaster.device.game import copies
from quartermaster.device.game.game import Game
from quartermaster.device.game.saved_games import SavedGames
from quartermaster.device.i18n import _
from quartermaster.rules.scenario import GM, TABLE


@click.command()
@click.argument("number", metavar="[GAME]", type=int, required=False)
@options.data
@click.option("--side", metavar="SIDE", help="Only what this side, or the table, may know.")
@click.option("--markdown", is_flag=True, help="Markdown for a forum, instead of HTML.")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="The file to write, instead of standard output. A .md name means Markdown.",
)
@options.lang
def command(
    number: int | None,
    data: Path | None,
    side: str | None,
    markdown: bool,
    output: Path | None,
    lang: str | None,
) -> None:
    """Write a game's after-action report.

    GAME is a number from `quartermaster games`; by default, the current game.
    """
    saved = SavedGames(data_folder(data))
    game = saved.open(copies.on_the_box(saved) if number is None else number)
    markdown = markdown or bool(output and output.suffix.lower() in (".md", ".markdown"))
    viewer = _widest_viewer(game) if side is None else options.seat(side, [*game.seats, TABLE])
    text = report(game.journal, viewer, "markdown" if markdown else "html").encode()
    if output is None or output == Path("-"):
        click.echo(text, nl=False)
    else:
        disk.write(output, text)


def _widest_viewer(game: Game) -> str:
    if GM not in game.seats and not game.over:  # C5
        note = _("This campaign has no game master, so its secrets are left out until it is over.")
        click.echo(note, err=True)
        return TABLE
    return GM
