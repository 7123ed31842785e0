"""Options that several commands share."""

from pathlib import Path

import click

from quartermaster.device.words import language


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
