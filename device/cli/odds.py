"""quartermaster odds: what the shortages will do to a battle."""

import math
import sys
from pathlib import Path
from typing import Any

import click
import msgspec

from quartermaster.device import disk
from quartermaster.device.analysis.document import page, terminal
from quartermaster.device.analysis.odds import plan as plans
from quartermaster.device.analysis.odds.cores import all_cores
from quartermaster.device.analysis.odds.exact import require_battle
from quartermaster.device.analysis.odds.figures import figures
from quartermaster.device.analysis.odds.outline import outline
from quartermaster.device.analysis.odds.players import Style
from quartermaster.device.analysis.odds.simulation import simulate
from quartermaster.device.cli import options
from quartermaster.device.errors import UserError
from quartermaster.device.files import scenarios
from quartermaster.device.i18n import _

USUAL = Style()


class _Number(click.FloatRange):
    """Click's own range lets `nan` through."""

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        if math.isnan(number):
            self.fail(f"{value!r} is not a number.", param, ctx)
        return number


@click.command(context_settings={"show_default": True})
@click.argument("name", metavar="SCENARIO")
@click.option("--json", "as_json", is_flag=True, help="Print the figures as one JSON object.")
@click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Also write the charts to this HTML file.",
)
@click.option(
    "--games",
    type=click.IntRange(plans.MIN_GAMES, plans.MAX_GAMES),
    help="Games to play. By default 1000, or fewer of a large or long battle.",
)
@click.option(
    "--turns",
    type=click.IntRange(1, plans.MAX_TURNS),
    help="Turns to play. By default the scenario's, up to 30.",
)
@click.option("--seed", type=click.IntRange(0, 2**53), default=1, help="Another seed, other luck.")
@click.option("--moves", type=_Number(0, 5), default=USUAL.moves, help="Mean moves an activation.")
@click.option("--shots", type=_Number(0, 5), default=USUAL.shots, help="Mean shots an activation.")
@click.option(
    "--arrives",
    type=_Number(0, 1),
    default=USUAL.arrives,
    help="The chance that a supply unit arrives in one move.",
)
@click.option(
    "--when-dry",
    type=click.Choice(["wait", "leave"]),
    default=USUAL.when_dry,
    help="What a unit does when it is out of fuel.",
)
@options.encoding
@options.lang
def command(
    name: str,
    as_json: bool,
    output: Path | None,
    games: int | None,
    turns: int | None,
    seed: int,
    encoding: str | None,
    lang: str | None,
    **style: Any,
) -> None:
    """Show what the shortages will do to a battle."""
    path = scenarios.locate(name)
    scenario = require_battle(scenarios.load(path, encoding))
    if output:  # before the games are played, not after
        disk.require_free(output, [path])
        if not output.parent.is_dir():
            raise UserError(_("There is no folder {folder}.").format(folder=output.parent))
    turns = plans.turns_for(scenario, turns)
    plan = plans.Plan(games or plans.games_for(scenario, turns), turns, seed, Style(**style))
    bar: Any = click.progressbar(
        length=plan.games, label=_("Playing"), file=sys.stderr, hidden=not sys.stderr.isatty()
    )
    with all_cores() as spread, bar:
        found = figures(scenario, plan, simulate(scenario, plan, spread, bar.update))
    if output:
        disk.write(output, page.write(outline(scenario, found)).encode())
    if as_json:
        click.echo(msgspec.json.encode(found))
    else:
        terminal.show(outline(scenario, found))
