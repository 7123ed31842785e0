"""G3, G4: hidden units, and cards that call units."""

from collections.abc import Iterator

from quartermaster.rules import events as ev
from quartermaster.rules.battle.state import Battle
from quartermaster.rules.refusal import Reason, Refusal

HIDDEN_AP = 4


def hiding(battle: Battle) -> tuple[str, ...]:
    """G3: the units that are hidden and on the table."""
    could = (unit.id for unit in battle.scenario.units if unit.hidden)
    return tuple(id_ for id_ in could if battle.fighter(id_).hidden and battle.fighter(id_).present)


def called_by(battle: Battle, card: str) -> tuple[str, ...]:
    scenario = battle.scenario
    if side := scenario.hidden_cards.get(card):
        return tuple(u.id for u in scenario.units if u.side == side and u.id in battle.hiding)
    event = scenario.event_cards.get(card)
    return event.calls if event else ()


def call(battle: Battle, unit: str) -> Iterator[ev.Event]:
    """G4: once each, until the next card is drawn."""
    on_table = battle.surviving_fighter(unit, "G4").on_table
    if unit not in battle.called:
        raise Refusal("G4", Reason.NOT_CALLED_UP, unit)
    if unit in battle.answered:
        raise Refusal("G4", Reason.CALLED_ALREADY, unit)
    if not on_table:
        raise Refusal("G4", Reason.OFF_TABLE, unit)
    yield ev.Called(unit)


def reveal(battle: Battle, unit: str) -> Iterator[ev.Event]:
    """G3: it finishes its activation, and its cards join the next turn's deck."""
    if not battle.surviving_fighter(unit, "G3").hidden:
        raise Refusal("G3", Reason.NOT_HIDDEN, unit)
    yield ev.HiddenSet(unit, hidden=False)


def leaving(battle: Battle, unit: str) -> Iterator[ev.Event]:
    """G3: leaving the table reveals it."""
    if battle.fighter(unit).hidden:
        yield ev.HiddenSet(unit, hidden=False)


def action_points(battle: Battle, unit: str) -> int | None:
    """G2, G3, F6: what the active fighting unit has to spend, if the box knows."""
    if battle.came_on:
        return 1
    by_hidden_card = battle.last_card in battle.scenario.hidden_cards
    if by_hidden_card or (battle.scenario.deck == "none" and unit in battle.hiding):
        return HIDDEN_AP
    return battle.scenario.fighters[unit].ap
