import click

from quartermaster.device.cli import options
from quartermaster.device.files.review import review
from quartermaster.device.files.scenarios import locate, read_file
from quartermaster.device.i18n import _


@click.command()
@click.argument("name", metavar="SCENARIO")
@options.encoding
@options.lang
def command(name: str, encoding: str | None, lang: str | None) -> None:
    """Check a scenario, and summarise it.

    SCENARIO is a file or the name of a built-in scenario. Every error is listed with its place and
    a likely fix.
    """
    reading = read_file(locate(name), encoding)
    summary, warnings = review(reading.scenario)
    click.echo("\n  ".join(summary))
    warn(reading.notices + warnings)


def warn(warnings: list[str]) -> None:
    for warning in warnings:
        click.echo(_("Warning: {warning}").format(warning=warning), err=True)
