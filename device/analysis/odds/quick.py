"""The simulated odds for a web page, which someone is waiting for."""

from collections.abc import Callable

from quartermaster.device.analysis.document import page
from quartermaster.device.analysis.odds.figures import figures
from quartermaster.device.analysis.odds.outline import simulated
from quartermaster.device.analysis.odds.plan import Plan, games_for, turns_for
from quartermaster.device.analysis.odds.simulation import simulate
from quartermaster.device.html import Html
from quartermaster.rules.scenario import BattleScenario


def simulated_html(scenario: BattleScenario, progress: Callable[[float], None]) -> Html:
    """From a tenth of the usual games. `progress` is told what share of them has been played."""
    turns = turns_for(scenario)
    plan = Plan(games_for(scenario, turns, effort=0.1), turns)
    played = 0

    def count(games: int) -> None:
        nonlocal played
        played += games
        progress(played / plan.games)

    tally = simulate(scenario, plan, progress=count)
    return page.blocks(simulated(scenario, figures(scenario, plan, tally)))
