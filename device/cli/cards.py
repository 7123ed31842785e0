from pathlib import Path

import click

from quartermaster.device import disk, printing
from quartermaster.device.cli import options
from quartermaster.device.files.scenarios import load, locate
from quartermaster.device.files.text import shown
from quartermaster.device.i18n import _, ngettext


@click.command()
@click.argument("name", metavar="SCENARIO")
@click.option(
    "-o",
    "--output",
    "target",
    required=True,
    type=click.Path(path_type=Path),
    metavar="FILE.pdf",
    help="The file to write.",
)
@click.option(
    "--paper",
    type=click.Choice(list(printing.PAPERS), case_sensitive=False),
    default="a4",
    show_default=True,
)
@options.encoding
@options.lang
def command(name: str, target: Path, paper: str, encoding: str | None, lang: str | None) -> None:
    """Make a scenario's cards and rules reminder, as a PDF to print.

    SCENARIO is a file or the name of a built-in scenario.
    """
    source = locate(name)
    scenario = load(source, encoding)
    disk.write(target, printing.to_pdf(scenario, paper), sources=[source])
    if lacking := printing.unprintable(scenario):
        message = _("Warning: the font lacks some characters of these cards: {names}.")
        click.echo(message.format(names=shown(", ".join(lacking), 300)), err=True)
    count = len(scenario.cards)
    message = ngettext(
        "{file} has {count} card and a page of rules. Print it at actual size.",
        "{file} has {count} cards and a page of rules. Print it at actual size.",
        count,
    )
    click.echo(message.format(file=shown(str(target), 300), count=count), err=True)
