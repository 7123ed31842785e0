"""What a game is played with: its own cards, the box's numbered deck, or none."""

from typing import TypeGuard

from msgspec import Struct
from msgspec.structs import replace

from quartermaster.device.game import deck
from quartermaster.device.store.records import Pack, Started
from quartermaster.rules.scenario import STOP_CARDS, BattleScenario, Scenario


class Needs(Struct, frozen=True):
    """What one battle needs of the numbered deck, which may be more than the usual."""

    numbers: int = 0
    stops: int = 0

    @classmethod
    def of(cls, scenario: Scenario) -> "Needs":
        battle = deck.numbered(scenario)
        return cls(len(battle.numbers), len(battle.stops))

    def cards(self, have: deck.Deck) -> tuple[str, ...]:
        """All that the deck has or should have, for this battle too."""
        needed = *STOP_CARDS[: self.stops], deck.card(min(self.numbers, deck.LARGEST))
        return deck.cards({**have, **dict.fromkeys(needed, "")})


def is_battle(scenario: Scenario) -> TypeGuard[BattleScenario]:
    """Only a battle has a choice. A campaign's seats always have cards of their own."""
    return isinstance(scenario, BattleScenario)


def played_with(scenario: Scenario, pack: Pack) -> Scenario:
    """With no cards, the box draws them; unless the battle has no deck to draw from."""
    if pack == "numbered":
        return deck.numbered(scenario)
    if pack == "none" and is_battle(scenario) and scenario.deck == "cards":
        return replace(scenario, deck="box")
    return scenario


def pack_of(first: Started) -> Pack:
    if first.scenario.numbers:
        return "numbered"
    box_draws = is_battle(first.scenario) and not deck.suits(first.scenario)
    return "none" if first.no_cards or box_draws else "own"


def deck_is_in_use(scenario: Scenario) -> bool:
    """Whether the numbered deck serves this game, or as a campaign's, its battles."""
    return bool(scenario.numbers) or not is_battle(scenario)
