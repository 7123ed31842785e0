"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path

import click

from quartermaster.device.i18n import language


def _speak(ctx: click.Context, param: click.Parameter, value: str | None) -> str | None:
    if value:
        language.choose(value)
    return value


lang = click.option(
    "--lang",
    type=click.Choice(list(language.LANGUAGES), case_sensitive=False),
    callback=_speak,
    is_eager=True,
    help="The language. By default, that of the locale.",
)
data = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path, resolve_path=True),
    metavar="DIR",
    help="The folder that holds the games.",
)


def _reader(ctx: click.Context, param: click.Parameter, value: str | None) -> object:
    from quartermaster.drivers.settings import ReaderSettings

    try:
        return ReaderSettings.parse(value) if value else None
    except ValueError as error:
        raise click.BadParameter(str(error)) from None


reader = click.option(
    "--reader",
    metavar="KIND[:PORT]",
    callback=_reader,
    help="The card reader: pn532, rdm6300, id12, mfrc522 or usb.",
)
web = click.option("--web", metavar="HOST:PORT", help="Serve the page for phones here.")
new = click.option("--new", is_flag=True, help="Start a new game. The old one is kept.")
gm = click.option(
    "--gm/--no-gm", default=None, help="Whether a new campaign has a human game master."
)


def for_play(command: Callable[..., None]) -> Callable[..., None]:
    """What `sim` and `run` both take."""
    return new(gm(data(lang(reader(web(command))))))
