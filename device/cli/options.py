"""Options that several commands share."""

import codecs
from collections.abc import Callable, Sequence
from pathlib import Path

import click

from quartermaster.device.errors import UserError
from quartermaster.device.files.text import shown
from quartermaster.device.i18n import _, language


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
config = click.option("--config", "file", type=click.Path(path_type=Path), help="The config file.")
data = click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path, resolve_path=True),
    metavar="DIR",
    help="The folder that holds the games.",
)


def _encoding(ctx: click.Context, param: click.Parameter, value: str | None) -> str | None:
    try:
        "".encode(value or "utf-8")  # refuses the codecs that are not for text, too
    except (LookupError, ValueError):
        raise click.BadParameter(_("Name an encoding, such as cp1250 or mac-roman.")) from None
    return codecs.lookup(value).name if value else None


encoding = click.option(
    "--encoding", metavar="NAME", callback=_encoding, help="Read text as this, such as cp1250."
)


def seat(given: str, seats: Sequence[str]) -> str:
    for seat in seats:
        if seat.casefold() == given.casefold():
            return seat
    message = _("This game has no side {side}. Choose from: {sides}.")
    raise UserError(message.format(side=repr(shown(given)), sides=", ".join(seats)))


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
cards = click.option(
    "--cards",
    type=click.Choice(["own", "numbered", "none"], case_sensitive=False),
    help="The cards of a new battle: its own (the default), the box's numbered deck, or none.",
)


def for_play(command: Callable[..., None]) -> Callable[..., None]:
    """What `sim` and `run` both take."""
    return new(gm(cards(encoding(data(lang(reader(web(command))))))))
