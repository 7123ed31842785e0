import click

from quartermaster.device.cli import options
from quartermaster.device.files.review import review
from quartermaster.device.files.scenarios import load, locate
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
    summary, warnings = review(load(locate(name), encoding))
    click.echo("\n  ".join(summary))
    warn(warnings)


def warn(warnings: list[str]) -> None:
    for warning in warnings:
        click.echo(_("Warning: {warning}").format(warning=warning), err=True)
