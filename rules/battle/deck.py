"""D1 to D7, G1: the deck, the draw, the turn and the end."""

from collections.abc import Iterator
from functools import reduce

from quartermaster.rules import events as ev
from quartermaster.rules.battle import calls, supply
from quartermaster.rules.battle.record import apply
from quartermaster.rules.battle.state import Battle, Fighter, Supplier, comes_on
from quartermaster.rules.commands import EndGame
from quartermaster.rules.dice import Dice, RollKey
from quartermaster.rules.refusal import Reason, Refusal
from quartermaster.rules.scenario import HIDDEN, SHORTAGE_CARDS


def begin_turn(battle: Battle) -> Iterator[ev.Event]:
    scenario, turn = battle.scenario, battle.turn + 1
    news: list[ev.Event] = [ev.TurnBegan(turn), *supply.restocked(battle, turn)]
    for unit in scenario.all_units.values():
        if unit.from_turn == turn and comes_on(unit) and battle.awaited(unit.id):
            news.append(ev.Placed(unit.id, on_table=True))  # V4
    if scenario.deck == "none":  # V3: with no card to draw, a shortage comes with its turn
        for card, shortage in SHORTAGE_CARDS.items():
            if _due(battle, card) == turn and card not in battle.spent:
                news.append(ev.ShortageBegan(shortage))
    yield from news
    begun = reduce(apply, news, battle)
    cards = tuple(card for card in scenario.draws if _belongs(begun, card))
    yield ev.Dealt(cards, supply.needs(begun), calls.hiding(begun))


def deal_in(battle: Battle, unit: str) -> Iterator[ev.Event]:
    """D8, D9: a unit that is added or brought back before the first draw joins this deck."""
    if battle.drawn or battle.over:
        return
    scenario = battle.scenario
    hidden = (unit,) if unit in calls.hiding(battle) and unit not in battle.hiding else ()
    if hidden and scenario.deck != "none":
        yield ev.Redealt(HIDDEN + scenario.fighters[unit].side, True, hidden)
    for card in scenario.cards_of[unit]:
        if card not in battle.dealt and _belongs(battle, card):
            yield ev.Redealt(card, True, hidden)


def end_turn(battle: Battle) -> Iterator[ev.Event]:
    if battle.turn == battle.scenario.last_turn:
        yield ev.GameEnded(out_of_turns=True)  # D7
    else:
        yield from begin_turn(battle)


def end_game(battle: Battle, order: EndGame) -> Iterator[ev.Event]:
    """D7: once it is over, only the winner can be named."""
    winner = None if order.winner is None else battle.side(order.winner)
    if not battle.over:
        yield ev.GameEnded(winner)
    elif winner or order.nobody:
        yield ev.WinnerNamed(winner)
    else:
        raise Refusal("D7", Reason.GAME_OVER)


def draw(battle: Battle, card: str) -> Iterator[ev.Event]:
    scenario = battle.scenario
    if scenario.deck == "none":  # G1: its one card activates it as often as it would have cards
        card = next(filter(battle.holds, scenario.cards_of.get(card, ())), card)
    if not battle.holds(card):
        raise _not_in_deck(battle, card)
    event = scenario.event_cards.get(card)
    yield ev.Drawn(card, bool(event and event.once), calls.called_by(battle, card))  # D1, D4, V5
    if card in SHORTAGE_CARDS:
        yield ev.ShortageBegan(SHORTAGE_CARDS[card])  # F2, A1
    elif card in scenario.trucks:
        yield from supply.activate(battle, card)
    elif ends_the_turn(battle, card):
        yield from end_turn(battle)


def ends_the_turn(battle: Battle, card: str) -> bool:
    """D5, V2: whether it is the last stop card in the deck."""
    stops = battle.scenario.stops
    return card in stops and battle.drawn.issuperset(set(stops) - {card})


def draw_next(battle: Battle, dice: Dice) -> Iterator[ev.Event]:
    """V1: the box picks one of the cards that are left."""
    deck = battle.deck
    if not deck:
        raise Refusal("D3", Reason.DECK_EMPTY)
    key = RollKey(battle.turn, "", "draw", len(battle.drawn) + 1)
    yield from draw(battle, deck[dice.pick(key, len(deck))])


def destroy(battle: Battle, id_: str) -> Iterator[ev.Event]:
    """D6: the loss ends its activation, and frees any supply unit that was serving it."""
    unit = battle.surviving(id_)
    yield ev.Destroyed(id_)
    if isinstance(unit, Supplier) and unit.stage == "resupplying":
        yield ev.Staged(id_, "ready")
    yield from supply.release(battle, id_)
    if battle.active == id_:
        yield ev.ActivationEnded()


def _belongs(battle: Battle, card: str) -> bool:
    """D2: whether the card is in the deck of the turn that begins."""
    scenario = battle.scenario
    if side := scenario.hidden_cards.get(card):
        return any(scenario.fighters[unit].side == side for unit in calls.hiding(battle))  # G3
    owner = scenario.card_owners.get(card)
    if owner is None:
        return card not in battle.spent and battle.turn >= _due(battle, card)
    unit = battle.units[owner]
    if unit.destroyed or battle.awaited(owner):
        return False
    if isinstance(unit, Supplier):
        return unit.stage != "spent" if scenario.deck == "none" else supply.called_for(battle, card)
    if not unit.on_table:
        return card == owner  # G1
    if unit.hidden:
        return card == owner and scenario.deck == "none"  # G3
    return True


def _due(battle: Battle, card: str) -> int:
    """The turn in which a card first joins the deck (F1, A1, V4, V5); 0 if it names none."""
    scenario = battle.scenario
    if card in SHORTAGE_CARDS:
        terms = scenario.shortage(SHORTAGE_CARDS[card])
        return terms.from_turn if terms else 0
    owner = scenario.card_owners.get(card)
    spec = scenario.all_units[owner] if owner else scenario.event_cards.get(card)
    return spec.from_turn if spec else 0


def _not_in_deck(battle: Battle, card: str) -> Refusal:
    """D3: why the card cannot be drawn."""
    scenario = battle.scenario
    unit = battle.units.get(scenario.card_owners.get(card, card))
    if card not in scenario.draws:
        return Refusal("D3", Reason.UNKNOWN_CARD, card)
    if unit and unit.destroyed:
        return Refusal("D3", Reason.DESTROYED, card)
    if card in battle.drawn or card in battle.spent:
        return Refusal("D3", Reason.ALREADY_DRAWN, card)
    if battle.turn < _due(battle, card):
        return Refusal("D3", Reason.NOT_DUE, card, turn=_due(battle, card))
    match unit:
        case Supplier(stage="restocking"):
            return Refusal("D3", Reason.RESTOCKING, card, turn=unit.restocks_until)
        case Supplier(stage="spent"):
            return Refusal("D3", Reason.SPENT, card)
        case Supplier():
            return Refusal("D3", Reason.NOT_CALLED, card)
        case Fighter(on_table=False):
            return Refusal("D3", Reason.OFF_TABLE, card)
        case Fighter(hidden=True):
            return Refusal("D3", Reason.HIDDEN, card)
    unneeded = card in scenario.hidden_cards
    return Refusal("D3", Reason.NOT_CALLED if unneeded else Reason.NOT_DEALT, card)
