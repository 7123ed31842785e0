from contextlib import closing
from pathlib import Path

import click

from quartermaster.device.cli import options
from quartermaster.device.daemon.box import Box
from quartermaster.device.files import scenarios
from quartermaster.device.files.config import data_folder
from quartermaster.device.game import copies
from quartermaster.device.game.saved_games import Listing, SavedGames
from quartermaster.device.i18n import _
from quartermaster.device.present.games import standing, title
from quartermaster.device.store.records import Pack

number = click.argument("number", type=int)


def _folder(data: Path | None) -> Path:
    """--data may stand before the sub-command or after it."""
    return data_folder(data or click.get_current_context().obj)


@click.group(invoke_without_command=True)
@options.data
@options.lang
@click.pass_context
def command(ctx: click.Context, data: Path | None, lang: str | None) -> None:
    """List, start, resume, export, import, recover and archive saved games."""
    ctx.obj = data
    if ctx.invoked_subcommand is None:
        ctx.invoke(list_)


@command.command("list")
@click.option("--archived", is_flag=True, help="List the archived games instead.")
@options.data
@options.lang
def list_(archived: bool, data: Path | None, lang: str | None) -> None:
    """List the games, newest first. * marks the one on the box."""
    saved = SavedGames(_folder(data))
    current, missing = copies.on_the_box(saved), saved.missing()
    numbers = saved.archived() if archived else sorted([*saved.numbers(), *missing], reverse=True)
    if not numbers:
        none = _("No game is archived.") if archived else _("There are no games in {folder}.")
        click.echo(none.format(folder=saved.data))
    for game in saved.listed(numbers):
        mark, date = "*" if game.number == current else " ", game.played or ""
        click.echo(f"{mark} {title(game)} ({standing(game)}) {date}".rstrip())
    for error in missing.values():
        click.echo(error, err=True)


@command.command()
@click.argument("scenario")
@options.gm
@options.cards
@options.encoding
@options.data
@options.lang
def start(
    scenario: str,
    gm: bool | None,
    cards: Pack | None,
    encoding: str | None,
    data: Path | None,
    lang: str | None,
) -> None:
    """Start a new game and put it on the box. The box must not be running."""
    with closing(Box(_folder(data))) as box:
        box.open_scenario(scenarios.locate(scenario), True, gm, encoding, cards)
        click.echo(_("Game {n} is on the box.").format(n=box.game.number))


@command.command()
@number
@options.data
@options.lang
def resume(number: int, data: Path | None, lang: str | None) -> None:
    """Put a saved game on the box. The box must not be running."""
    with closing(Box(_folder(data))) as box:
        box.resume(number)
        click.echo(_("Game {n} is on the box.").format(n=number))
        for other in copies.family_of(box.saved, number):
            if other != number:
                click.echo(_("Its other copy, game {n}, is kept and set aside.").format(n=other))


@command.command()
@number
@click.option("-o", "--output", type=click.Path(dir_okay=False, path_type=Path), metavar="FILE")
@options.data
@options.lang
def export(number: int, output: Path | None, data: Path | None, lang: str | None) -> None:
    """Write a game to one file, secrets and all."""
    click.echo(SavedGames(_folder(data)).export(number, output))


@command.command("import")
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@options.data
@options.lang
def import_(file: Path, data: Path | None, lang: str | None) -> None:
    """Add an exported game, as a new one."""
    saved = SavedGames(_folder(data))
    added = saved.import_(file)
    _show_added(saved.listing(added))
    for line in copies.standing(saved, [added]):
        click.echo(line)


@command.command()
@number
@options.data
@options.lang
def recover(number: int, data: Path | None, lang: str | None) -> None:
    """Copy what can be read of a damaged game into a new one, and put that on the box."""
    with closing(Box(_folder(data))) as box:
        box.resume(box.saved.recover(number))
        _show_added(box.saved.listing(box.game.number))


@command.command()
@number
@options.data
@options.lang
def unseal(number: int, data: Path | None, lang: str | None) -> None:
    """Let a campaign's cards be enrolled afresh, when too many are lost to give consent."""
    with closing(Box(_folder(data))) as box:
        game = box.saved.open(number)
        with closing(game.journal):
            game.unseal()
        click.echo(_("The box will ask for every card of game {n}.").format(n=number))


@command.command()
@click.argument("numbers", metavar="NUMBER...", type=int, nargs=-1, required=True)
@options.data
@options.lang
def archive(numbers: tuple[int, ...], data: Path | None, lang: str | None) -> None:
    """Take finished games out of the lists. The box must not be running."""
    with closing(Box(_folder(data))) as box:
        for number in numbers:
            box.saved.archive(number)
            click.echo(_("Game {n} is archived.").format(n=number))


@command.command()
@number
@options.data
@options.lang
def unarchive(number: int, data: Path | None, lang: str | None) -> None:
    """Bring an archived game back into the lists. The box must not be running."""
    with closing(Box(_folder(data))) as box:
        box.saved.bring_back(number)
        _show_added(box.saved.listing(number))


def _show_added(game: Listing) -> None:
    click.echo(_("Added {game} ({progress})").format(game=title(game), progress=standing(game)))
