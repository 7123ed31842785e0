import sys
from pathlib import Path

import click

from quartermaster.device.appliance.doctor.examination import examine
from quartermaster.device.appliance.doctor.findings import Verdict
from quartermaster.device.appliance.doctor.system import System
from quartermaster.device.appliance.root import Root
from quartermaster.device.cli import options
from quartermaster.device.files.config import load_config
from quartermaster.device.i18n import _, language
from quartermaster.drivers.hardware import real_wiring


class AtTheTerminal:
    def tell(self, what_to_do: str) -> None:
        click.echo(what_to_do)

    def agrees(self, question: str) -> bool:
        try:
            return click.confirm(question, default=None)
        except click.Abort:  # an Exception, which would be taken for the part's own fault
            raise KeyboardInterrupt from None


@click.command()
@click.option(
    "--config",
    "config_file",
    type=click.Path(dir_okay=False, path_type=Path),
    metavar="FILE",
    help="By default, the installed box's.",
)
@options.lang
def command(config_file: Path | None, lang: str | None) -> None:
    """Test each part, and say how to fix what fails. Exits 1 if anything does.

    At a terminal it asks you to look, tap, press and listen. Otherwise it asks nothing.
    """
    config = load_config(config_file)
    if config.lang and not lang:
        language.choose(config.lang)
    attended = sys.stdin and sys.stdin.isatty() and sys.stdout.isatty()
    verdicts = set()
    for part, finding in examine(
        config, System(Root()), real_wiring, AtTheTerminal() if attended else None
    ):
        click.echo(finding.text(part))
        verdicts.add(finding.verdict)
    if Verdict.UNPROVEN in verdicts:
        click.echo(_("Run this at a terminal to test the unproven parts to the end."))
    sys.exit(1 if Verdict.FAILS in verdicts else 0)
