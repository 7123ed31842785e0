"""D2: what to do to the deck before it is shuffled."""

from quartermaster.device.i18n import _
from quartermaster.device.present.battle.status import shortages
from quartermaster.device.present.names import name_of
from quartermaster.rules.views import BattleView


def checklist(view: BattleView) -> list[str]:
    """D2: how this turn's deck differs from the last one, and the first from all the cards."""
    battle, cards = view.battle, view.battle.scenario.draws
    gone = frozenset() if battle.drawn else battle.dealt - set(battle.deck)  # since it was dealt
    add, out = (
        [name_of(card, view) for card in sorted(changed, key=cards.__getitem__)]
        for changed in (battle.to_add - gone, battle.to_take_out | (gone - battle.to_add))
    )
    if battle.scenario.deck != "cards":
        joined = [_("{card} joins").format(card=card) for card in add if battle.turn > 1]
        return [*shortages(battle).values(), *joined] or [view.name]
    if battle.turn == 1:
        return _first_checklist(battle.dealt - gone, view)
    lines = [_("ADD {card}").format(card=card) for card in add]
    lines += [_("TAKE OUT {card}").format(card=card) for card in out]
    return lines or [_("Same deck as before.")]


def _first_checklist(dealt: frozenset[str], view: BattleView) -> list[str]:
    """Of the numbered deck it starts from the battle's numbers, and adds the other cards."""
    cards, numbers = view.battle.scenario.cards, view.numbers
    names = ", ".join(name_of(card, view) for card in numbers or cards if card not in dealt)
    out = [_("Leave out: {cards}").format(cards=names)] if names else []
    if not numbers:
        return out or [_("Use every card.")]
    others = (card for card in cards if card in dealt and card not in numbers)
    add = [_("ADD {card}").format(card=name_of(card, view)) for card in others]
    return [_("Cards 1 to {n}").format(n=len(numbers)), *add, *out]
