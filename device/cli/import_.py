from pathlib import Path

import click

from quartermaster.device import armies, disk
from quartermaster.device.armies.vocabulary import heading_key, plain
from quartermaster.device.cli import options
from quartermaster.device.cli.check import warn
from quartermaster.device.errors import UserError
from quartermaster.device.files import scenarios, text
from quartermaster.device.files.review import review
from quartermaster.device.i18n import _
from quartermaster.rules.scenario import MAX_TURNS

TURN = click.IntRange(1, MAX_TURNS)


def _field_called(word: str) -> str | None:
    for field, words in armies.COLUMNS.items():
        if heading_key(word) in map(heading_key, words):
            return field
    return None


def _columns(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> dict[str, str]:
    columns = {}
    for pair in given:
        word, _equals, heading = pair.partition("=")
        field = _field_called(word)
        if field is None or not plain(heading):
            message = _("Write WHAT=HEADING, where WHAT is one of: {choices}.")
            raise click.BadParameter(message.format(choices=", ".join(armies.COLUMNS)))
        columns[field] = heading
    return columns


@click.command()
@click.argument(
    "files", metavar="FILE...", nargs=-1, required=True, type=click.Path(path_type=Path)
)
@click.option(
    "-o", "--output", "target", type=click.Path(path_type=Path), help="Write to this file."
)
@click.option("--name", default="", help="The scenario's name.")
@click.option("--fuel-from", type=TURN, default=1, metavar="TURN", help="When fuel runs short [1].")
@click.option("--ammo-from", type=TURN, default=1, metavar="TURN", help="Likewise ammunition [1].")
@click.option("--fuel-side", multiple=True, metavar="SIDE", help="Only this side is short of fuel.")
@click.option("--ammo-side", multiple=True, metavar="SIDE", help="Likewise ammunition.")
@click.option("--no-fuel", is_flag=True, help="Play without the fuel shortage.")
@click.option("--no-ammo", is_flag=True, help="Play without the ammunition shortage.")
@click.option("--supply", is_flag=True, help="Add a supply unit to each side that has none.")
@click.option("--split", is_flag=True, help="A count of three is three units, not one of three.")
@click.option(
    "--column",
    "columns",
    multiple=True,
    callback=_columns,
    metavar="WHAT=HEADING",
    help=f"Name a spreadsheet's column. WHAT is one of: {', '.join(armies.COLUMNS)}.",
)
@options.encoding
@options.lang
def command(
    files: tuple[Path, ...],
    target: Path | None,
    name: str,
    fuel_from: int,
    ammo_from: int,
    fuel_side: tuple[str, ...],
    ammo_side: tuple[str, ...],
    no_fuel: bool,
    no_ammo: bool,
    supply: bool,
    split: bool,
    columns: dict[str, str],
    encoding: str | None,
    lang: str | None,
) -> None:
    """Turn army lists into a battle scenario.

    Reads plain text, spreadsheets (CSV, TSV, .xlsx, .xls, .ods) and BattleScribe and New Recruit
    rosters (.ros, .rosz, .json). Each file is a side, unless it names sides. The scenario goes to
    standard output and the guesses to standard error. SIDE is a side's name, id or number.
    """
    contents = ((text.read(file, armies.MAX_BYTES), file.name) for file in files)
    try:
        forces = armies.read(contents, columns, encoding, split)
    except armies.NoNames as error:
        advice = _('Head that column "name", or say which it is with --column name=HEADING.')
        raise UserError(f"{error}\n{advice}") from None
    terms = armies.Terms(
        name=name,
        fuel_from=None if no_fuel else fuel_from,
        ammo_from=None if no_ammo else ammo_from,
        fuel_sides=fuel_side,
        ammo_sides=ammo_side,
        supply=supply,
    )
    toml = armies.to_toml(forces, terms).encode()  # TOML is UTF-8, whatever the locale
    if target:
        replaced = target.is_file() and target.stat().st_size
        disk.write(target, toml, sources=files)
        if replaced:
            message = _("{file} was there already, and has been replaced.")
            click.echo(message.format(file=text.shown(str(target), 300)), err=True)
    else:
        click.echo(toml, nl=False)
    click.echo("\n  ".join([_("Please check these guesses:"), *armies.notices(forces)]), err=True)
    warn(review(scenarios.parse(toml, "", text.UTF8))[1])
    if any(unit.count > 1 for unit in forces.units):
        click.echo(_("To take a count as so many separate units, add --split."), err=True)
    if not (supply or no_ammo or any(unit.supply for unit in forces.units)):
        click.echo(_("To give each side a supply unit, add --supply."), err=True)
