"""The numbered deck: the box's one set of cards, for any battle. It maps each card to its tag."""

import re
from collections.abc import Mapping

from msgspec.structs import replace

from quartermaster.device.errors import UserError
from quartermaster.device.i18n import _, ngettext
from quartermaster.rules.scenario import (
    MAX_CARDS,
    MAX_SIDES,
    MAX_UNITS,
    SHORTAGE_CARDS,
    STOP_CARDS,
    BattleScenario,
    Scenario,
)

Deck = Mapping[str, str]

USUAL_SIZE = 40
LARGEST = (MAX_CARDS + 1) * MAX_UNITS + MAX_SIDES  # units' cards, events and hidden cards
UNNUMBERED = (*SHORTAGE_CARDS, *STOP_CARDS[:2])


def card(number: int) -> str:
    return f"card:{number}"


def number_of(card: str) -> int | None:
    found = re.fullmatch(r"card:([1-9][0-9]{0,3})", card)
    return int(found[1]) if found else None


def is_card(id_: str) -> bool:
    return id_ in (*SHORTAGE_CARDS, *STOP_CARDS) or 0 < (number_of(id_) or 0) <= LARGEST


def size(deck: Deck) -> int:
    return max(filter(None, map(number_of, deck)), default=0)


def cards(deck: Deck) -> tuple[str, ...]:
    """All that it has or should have. The numbers come last, so that a club may stop short."""
    stops = (stop for stop in STOP_CARDS if stop in deck and stop not in UNNUMBERED)
    return (*UNNUMBERED, *stops, *map(card, range(1, max(size(deck), USUAL_SIZE) + 1)))


def span(text: str) -> range:
    """Numbers as a person writes them: 13, or 41-50."""
    found = re.fullmatch(r"\s*([0-9]{1,4})\s*(?:[-–]\s*([0-9]{1,4})\s*)?", text)
    if not found or not 1 <= int(found[1]) <= int(found[2] or found[1]) <= LARGEST:
        message = _("Write a number up to {limit}, or two of them, as in 41-50.")
        raise UserError(message.format(limit=LARGEST))
    return range(int(found[1]), int(found[2] or found[1]) + 1)


def to_print(numbers: range | None = None, stops: int = 2) -> tuple[str, ...]:
    """A whole deck; or only these numbers, and the stop cards beyond the usual two."""
    more = STOP_CARDS[2:stops]
    return (*more, *map(card, numbers)) if numbers else cards(dict.fromkeys(more, ""))


def suits(scenario: Scenario) -> bool:
    """Whether it is a battle in which cards are tapped."""
    return isinstance(scenario, BattleScenario) and scenario.deck != "box"


def numbered(scenario: Scenario) -> BattleScenario:
    """Side by side, its units, its supply units and its hidden card; and last the events."""
    if not isinstance(scenario, BattleScenario):
        raise UserError(_("A campaign has cards of its own. Its battles use the numbered deck."))
    sides = {card: scenario.all_units[unit].side for card, unit in scenario.card_owners.items()}
    sides |= scenario.hidden_cards
    by_side = (c for side in scenario.side_ids for c in scenario.cards if sides.get(c) == side)
    return replace(scenario, numbered=scenario.numbered or (*by_side, *scenario.event_cards))


def unnumbered(scenario: Scenario) -> Scenario:
    return replace(scenario, numbered=()) if scenario.numbers else scenario


def stand_ins(scenario: Scenario) -> dict[str, str]:
    """For each card of a game, the deck's card that is played as it, or else its own id."""
    numbers = scenario.numbers
    return {id_: card(numbers[id_]) if id_ in numbers else id_ for id_ in scenario.cards}


def dealt(deck: Deck, scenario: Scenario) -> dict[str, str]:
    """The tags of a numbered battle's cards."""
    return {id_: deck[card] for id_, card in stand_ins(scenario).items() if card in deck}


def lacking(deck: Deck, scenario: Scenario) -> tuple[str, ...]:
    """What must still be enrolled to play this battle with it."""
    needed = stand_ins(numbered(scenario)).values() if suits(scenario) else ()
    lacked = (card for card in needed if card not in deck)
    return tuple(sorted(lacked, key=lambda card: number_of(card) or 0))


def shortfall(deck: Deck, scenario: Scenario) -> str:
    """Why this battle cannot start with it, if it cannot."""
    lacked = lacking(deck, scenario)
    if not lacked:
        return ""
    words = ngettext(
        "Enrol {n} more card in the numbered deck for this battle.",
        "Enrol {n} more cards in the numbered deck for this battle.",
        len(lacked),
    ).format(n=len(lacked))
    if stops := sum(card in STOP_CARDS for card in lacked):
        words += " " + _("Stop cards among them: {n}.").format(n=stops)
    return words
