from pathlib import Path

import click

from quartermaster.device import disk, printing
from quartermaster.device.cli import options
from quartermaster.device.errors import UserError
from quartermaster.device.files.scenarios import load, locate
from quartermaster.device.files.text import shown
from quartermaster.device.game import deck
from quartermaster.device.i18n import _, ngettext
from quartermaster.rules.scenario import MAX_STOP_CARDS


def _numbers(ctx: click.Context, param: click.Parameter, value: str | None) -> range | None:
    try:
        return None if value is None else deck.span(value)
    except UserError as error:
        raise click.BadParameter(str(error)) from None


@click.command()
@click.argument("name", metavar="[SCENARIO]", required=False)
@click.option("--roster", is_flag=True, help="The battle's roster sheet, for the numbered deck.")
@click.option("--numbered", is_flag=True, help="The numbered deck, which serves for any battle.")
@click.option(
    "--numbers",
    metavar="FIRST-LAST",
    callback=_numbers,
    help="Only these cards of the numbered deck, such as 41-50.",
)
@click.option(
    "--stop-cards",
    "stops",
    type=click.IntRange(2, MAX_STOP_CARDS),
    default=2,
    show_default=True,
    help="How many the numbered deck has.",
)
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
def command(
    name: str | None,
    roster: bool,
    numbered: bool,
    numbers: range | None,
    stops: int,
    target: Path,
    paper: str,
    encoding: str | None,
    lang: str | None,
) -> None:
    """Make a PDF to print: a scenario's own cards and rules reminder, or the numbered deck.

    SCENARIO is a file or the name of a built-in scenario.
    """
    if bool(name) == bool(numbered or numbers) or (roster and not name):
        raise click.UsageError(_("Name a SCENARIO, with or without --roster, or else --numbered."))
    if name is None:
        cards = deck.to_print(numbers, stops)
        disk.write(target, printing.deck_pdf(cards, paper))
        return _say_printed(target, len(cards))
    source = locate(name)
    scenario = load(source, encoding)
    make = printing.roster_pdf if roster else printing.to_pdf
    disk.write(target, make(scenario, paper), sources=[source])
    if lacking := printing.unprintable(scenario):
        message = _("Warning: the font lacks some characters of these cards: {names}.")
        click.echo(message.format(names=shown(", ".join(lacking), 300)), err=True)
    if getattr(scenario, "areas", ()):
        click.echo(_("The last page is the map."), err=True)
    if not roster:
        return _say_printed(target, len(scenario.cards))
    message = _("{file} has the roster, and labels for the bases.")
    return click.echo(message.format(file=shown(str(target), 300)), err=True)


def _say_printed(target: Path, count: int) -> None:
    message = ngettext(
        "{file} has {count} card and a page of rules. Print it at actual size.",
        "{file} has {count} cards and a page of rules. Print it at actual size.",
        count,
    )
    click.echo(message.format(file=shown(str(target), 300), count=count), err=True)
