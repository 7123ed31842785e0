"""D1 to D7: the deck, the draw and the turn."""

from collections.abc import Iterator
from functools import reduce

from quartermaster.rules import events as ev
from quartermaster.rules.battle import supply
from quartermaster.rules.battle.record import apply
from quartermaster.rules.battle.state import Battle
from quartermaster.rules.dice import Dice, RollKey
from quartermaster.rules.refusal import Reason, Refusal
from quartermaster.rules.scenario import SHORTAGE_CARDS


def begin_turn(battle: Battle) -> Iterator[ev.Event]:
    scenario, turn = battle.scenario, battle.turn + 1
    news: list[ev.Event] = [ev.TurnBegan(turn), *supply.restocked(battle, turn)]
    for unit in scenario.all_units.values():
        comes_on = unit.id in scenario.fighters or scenario.trucks[unit.id].on_table
        if unit.from_turn == turn and comes_on and battle.awaited(unit.id):
            news.append(ev.Placed(unit.id, on_table=True))  # V4
    if scenario.deck == "none":  # V3: with no card to draw, a shortage comes with its turn
        for card, shortage in SHORTAGE_CARDS.items():
            if _due(battle, card) == turn and card not in battle.spent:
                news.append(ev.ShortageBegan(shortage))
    yield from news
    begun = reduce(apply, news, battle)
    cards = tuple(card for card in scenario.cards if _belongs(begun, card))
    yield ev.Dealt(cards, supply.needs(begun))


def end_turn(battle: Battle) -> Iterator[ev.Event]:
    if battle.turn == battle.scenario.last_turn:
        yield ev.GameEnded(out_of_turns=True)  # D7
    else:
        yield from begin_turn(battle)


def draw(battle: Battle, card: str) -> Iterator[ev.Event]:
    if not battle.holds(card):
        raise _not_in_deck(battle, card)
    scenario = battle.scenario
    event = scenario.event_cards.get(card)
    yield ev.Drawn(card, for_good=bool(event and event.once))  # D1, D4, V5
    if card in SHORTAGE_CARDS:
        yield ev.ShortageBegan(SHORTAGE_CARDS[card])  # F2, A1
    elif card in scenario.trucks:
        yield from supply.activate(battle, card)
    elif card in scenario.stops and battle.drawn.issuperset(set(scenario.stops) - {card}):
        yield from end_turn(battle)  # D5, V2


def draw_next(battle: Battle, dice: Dice) -> Iterator[ev.Event]:
    """V1: the box picks one of the cards that are left."""
    deck = battle.deck
    if not deck:
        raise Refusal("D3", Reason.DECK_EMPTY)
    key = RollKey(battle.turn, "", "draw", len(battle.drawn) + 1)
    yield from draw(battle, deck[dice.pick(key, len(deck))])


def destroy(battle: Battle, unit: str) -> Iterator[ev.Event]:
    """D6: the loss ends its activation, and frees any supply unit that was serving it."""
    status = battle.surviving(unit)
    yield ev.Destroyed(unit)
    if status.stage == "resupplying":
        yield ev.Staged(unit, "ready")
    yield from supply.release(battle, unit)
    if battle.active == unit:
        yield ev.ActivationEnded()


def _belongs(battle: Battle, card: str) -> bool:
    """D2: whether the card is in the deck of the turn that begins."""
    if card not in battle.units:
        return card not in battle.spent and battle.turn >= _due(battle, card)
    if battle.units[card].destroyed or battle.awaited(card):
        return False
    if card in battle.scenario.fighters or battle.scenario.deck == "none":
        return True
    return supply.called_for(battle, card)


def _due(battle: Battle, card: str) -> int:
    """The turn in which a card first joins the deck (F1, A1, V4, V5); 0 if it names none."""
    scenario = battle.scenario
    if card in SHORTAGE_CARDS:
        terms = scenario.shortage(SHORTAGE_CARDS[card])
        return terms.from_turn if terms else 0
    spec = scenario.all_units.get(card) or scenario.event_cards.get(card)
    return spec.from_turn if spec else 0


def _not_in_deck(battle: Battle, card: str) -> Refusal:
    """D3: why the card cannot be drawn."""
    unit = battle.units.get(card)
    if card not in battle.scenario.cards:
        return Refusal("D3", Reason.UNKNOWN_CARD, card)
    if unit and unit.destroyed:
        return Refusal("D3", Reason.DESTROYED, card)
    if card in battle.drawn or card in battle.spent:
        return Refusal("D3", Reason.ALREADY_DRAWN, card)
    if battle.turn < _due(battle, card):
        return Refusal("D3", Reason.NOT_DUE, card, turn=_due(battle, card))
    if unit and unit.stage == "restocking":
        return Refusal("D3", Reason.RESTOCKING, card, turn=unit.restocks_until)
    return Refusal("D3", Reason.NOT_CALLED if unit and unit.stage else Reason.NOT_DEALT, card)
