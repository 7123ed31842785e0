"""Which of an earlier game's own cards a new game can be played with."""

from quartermaster.device.game.cards import Cards
from quartermaster.device.game.game import started
from quartermaster.device.store.journal import Journal
from quartermaster.device.store.records import Enrolled, Replaced
from quartermaster.rules.scenario import BattleScenario, Scenario


def handed_down(earlier: Journal, scenario: Scenario) -> dict[str, str]:
    """The tags of the cards that say what this scenario's would say."""
    cards, old = Cards(), started(earlier).scenario
    for _row, record in earlier.read(Enrolled, Replaced):
        cards = cards.after(record)
    # A club that retunes a unit keeps its card. Another scenario's must agree in every value.
    says = _words if old.name == scenario.name else _words_and_values
    shared = (card for card in cards.tags if card in scenario.cards and card in old.cards)
    return {card: cards.tags[card] for card in shared if says(old, card) == says(scenario, card)}


def _words(scenario: Scenario, card: str) -> object:
    side = getattr(_entry(scenario, card), "side", "")
    return scenario.names.get(card), scenario.names.get(side)


def _words_and_values(scenario: Scenario, card: str) -> object:
    return _words(scenario, card), _entry(scenario, card)


def _entry(scenario: Scenario, card: str) -> object:
    if isinstance(scenario, BattleScenario):
        return scenario.all_units.get(card) or scenario.event_cards.get(card)
    return None
