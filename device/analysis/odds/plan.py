"""How much to simulate, so that any scenario gets its answer in about the same time."""

from msgspec import Struct

from quartermaster.device.analysis.odds.players import Style
from quartermaster.rules.scenario import BattleScenario

MIN_GAMES, USUAL_GAMES, MAX_GAMES = 10, 1000, 100_000
USUAL_TURNS, LONG_TURNS, MAX_TURNS = 8, 30, 100
_TURNS_OF_SHORTAGE = 6
_BUDGET = 350_000  # in draws from a small deck: a thousand games of 8 turns and some 30 cards


class Plan(Struct, frozen=True):
    games: int
    turns: int
    seed: int = 1
    style: Style = Style()

    @property
    def replays(self) -> int:
        """How many games are played again in each variant. With the same luck, few are enough."""
        return max(self.games // 5, MIN_GAMES)


def turns_for(scenario: BattleScenario, wanted: int | None = None) -> int:
    """An endless battle is played for long enough to feel its shortages."""
    starts = [terms.from_turn for terms in (scenario.fuel, scenario.ammo) if terms]
    endless = max(USUAL_TURNS, max(starts, default=0) + _TURNS_OF_SHORTAGE)
    affordable = max(int(_affordable_turns(scenario) / (3 * MIN_GAMES)), USUAL_TURNS)
    turns = wanted or min(scenario.last_turn or endless, LONG_TURNS, affordable)
    return min(turns, scenario.last_turn or turns)


def games_for(scenario: BattleScenario, turns: int, effort: float = 1) -> int:
    games = int(effort * min(_affordable_turns(scenario) / turns, USUAL_GAMES))
    return max(games - games % MIN_GAMES, MIN_GAMES)


def _affordable_turns(scenario: BattleScenario) -> float:
    """In all the games together. A big state is slower to change, and each truck looks it over."""
    cards, trucks = len(scenario.draws), len(scenario.trucks)
    return _BUDGET / (cards * (1 + cards / 300 + trucks / 30))
