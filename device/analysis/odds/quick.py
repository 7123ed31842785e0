"""The odds for a web page, which someone is waiting for."""

from collections.abc import Mapping

from quartermaster.device.analysis.document import page
from quartermaster.device.analysis.odds.figures import figures
from quartermaster.device.analysis.odds.outline import outline
from quartermaster.device.analysis.odds.plan import Plan, games_for, turns_for
from quartermaster.device.analysis.odds.simulation import simulate
from quartermaster.rules.scenario import BattleScenario


def odds_page(scenario: BattleScenario, links: Mapping[str, str] | None = None) -> str:
    """The HTML page from a tenth of the usual games, played in the calling thread."""
    turns = turns_for(scenario)
    plan = Plan(games_for(scenario, turns, effort=0.1), turns)
    return page.write(outline(scenario, figures(scenario, plan, simulate(scenario, plan))), links)
