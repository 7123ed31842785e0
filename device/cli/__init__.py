"""The command line. Each command is the `command` of the module of its name."""

import importlib
import os
import sys

import click

from quartermaster.device.errors import UserError
from quartermaster.device.i18n import language

COMMANDS = (
    "sim",
    "run",
    "serve",
    "check",
    "import",
    "cards",
    "odds",
    "games",
    "backup",
    "restore",
    "report",
    "links",
    "reader",
    "doctor",
    "install",
)


class _LazyGroup(click.Group):
    """Imports only the command that runs, which keeps the daemon small and quick to start."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = "import_" if cmd_name == "import" else cmd_name
        command: click.Command = importlib.import_module(f"{__name__}.{module}").command
        return command

    def invoke(self, ctx: click.Context) -> object:
        language.choose(language.from_locale())
        try:
            return super().invoke(ctx)
        except BrokenPipeError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # the reader has gone
            ctx.exit(0)
        except (UserError, OSError) as error:
            click.echo(f"quartermaster: {error}", err=True)
            ctx.exit(2)


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="quartermaster")
def main() -> None:
    """The wargame table assistant. Try it with: quartermaster sim"""
