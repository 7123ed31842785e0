import click

from quartermaster.device.cli import options
from quartermaster.device.files import review
from quartermaster.device.files.scenarios import load, locate
from quartermaster.device.i18n import _
from quartermaster.rules.scenario import Scenario


@click.command()
@click.argument("name", metavar="SCENARIO")
@options.lang
def command(name: str, lang: str | None) -> None:
    """Check a scenario, and summarise it.

    SCENARIO is a file or the name of a built-in scenario. Every error is listed with its place and
    a likely fix.
    """
    scenario = load(locate(name))
    click.echo("\n  ".join(review.summary(scenario)))
    warn(scenario)


def warn(scenario: Scenario) -> None:
    for warning in review.warnings(scenario):
        click.echo(_("Warning: {warning}").format(warning=warning), err=True)
