"""Where a battle stands, and what has just happened in it."""

from quartermaster.device.i18n import _, ngettext
from quartermaster.device.present.battle.offers import label
from quartermaster.device.present.battle.status import (
    activation,
    shortages,
    status,
    stocks,
    verdict,
)
from quartermaster.device.present.model import News
from quartermaster.device.present.names import about, name_of, turn_name, victory
from quartermaster.rules import commands as cmd
from quartermaster.rules import events as ev
from quartermaster.rules.battle import supply
from quartermaster.rules.dice import UNNAMED
from quartermaster.rules.undo import Action
from quartermaster.rules.views import BattleView


def standing(view: BattleView) -> News:
    battle, turn = view.battle, turn_name(view.turn)
    if battle.over:
        lines = [victory(battle.winner, view)] if battle.winner else []
        return News(_("Game over"), lines, turn, _("BACK for the menu"))
    hint = _("Tap the next card") if battle.cards_left else _("BACK ends the turn")
    if unit := battle.active:
        lines = activation(battle, unit)
        side = name_of(battle.scenario.all_units[unit].side, view)
        kicker = _("Active: {side}").format(side=side)
        return News(name_of(unit, view), lines, kicker, hint, unit)
    if battle.drawn:
        return News(turn, hint=hint)
    lines = [_("LAST TURN")] * (battle.turn == battle.scenario.last_turn) + checklist(view)
    if battle.scenario.deck != "cards":
        return News(turn, lines, hint=_("Tap any unit"))
    title = ngettext("Turn {turn}: {n} card", "Turn {turn}: {n} cards", len(battle.deck))
    title = title.format(turn=battle.turn, n=len(battle.deck))
    return News(title, lines, hint=_("Shuffle, tap a card"))


def progress(view: BattleView) -> str:
    last, n = view.battle.scenario.last_turn, len(view.deck)
    words = ngettext("Turn {turn}, {n} card left", "Turn {turn}, {n} cards left", n)
    return words.format(turn=f"{view.turn}/{last}" if last else view.turn, n=n)


def latest(view: BattleView) -> News | None:
    """The last action or undo, unless the standing says it all."""
    if view.undone:
        return News(_("UNDONE"), _undone(view.undone, view), unit=_subject(view.undone))
    if view.latest is None or view.over:
        return None
    match view.latest.events:
        case (ev.Rolled() as roll, *_rest) | (ev.ShotNamed(ev.Rolled() as roll), *_rest) as events:
            return rolled(roll, events, view)
        case (*_rest, ev.Dealt()):
            return None
        case (ev.Drawn(card), *_rest) if card == view.battle.active:
            return None
    return News(*_happened(view.latest, view), unit=_subject(view.latest))


def rolled(roll: ev.Rolled, events: tuple[ev.Event, ...], view: BattleView) -> News:
    """Its lines are the few words that fit beside a die and its verdict."""
    lines = []
    if ev.RanDry(roll.unit) in events:
        lines = [_("Wait or leave")]
    elif delivery := next((e for e in events if isinstance(e, ev.Resupplied)), None):
        lines = [about(name_of(delivery.unit, view), stocks(delivery.restored))]
    elif ev.RanOutOfAmmo(roll.unit) in events and not supply.suppliers(view.battle, roll.unit):
        lines = [_("For good")]
    elif ev.RanOutOfAmmo(roll.unit) in events:
        lines = [_("Defence only")]
    elif roll.purpose == "test" and not roll.good:
        lines = [_("Again next turn")]
    said = verdict(view.battle, roll, events)
    if roll.unit == UNNAMED:
        return News(_("Reaction shot"), lines, dice=roll.faces, verdict=said)
    return News(name_of(roll.unit, view), lines, unit=roll.unit, dice=roll.faces, verdict=said)


def checklist(view: BattleView) -> list[str]:
    """D2: how this turn's deck differs from the last one, and the first from all the cards."""
    battle, cards = view.battle, view.battle.scenario.cards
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


def describe(action: Action, view: BattleView) -> str:
    command = action.command
    assert isinstance(command, cmd.BattleCommand)
    match action.events:
        case (ev.Drawn(card), *_rest):
            return _("Drew {card}").format(card=name_of(card, view))
        case (ev.Rolled() as roll, *_rest) | (ev.ShotNamed(ev.Rolled() as roll), *_rest):
            words = _roll(roll)
        case (ev.ShotNamed(),):
            words = _("The double empties nobody")
        case (ev.Moved(), *_rest):
            words = _("Moves")
        case _:
            words = label(command, view)
    if unit := _subject(action):
        words = about(name_of(unit, view), words)
    corrected = isinstance(command, cmd.Correct | cmd.CorrectShortage | cmd.SetShort)
    return _("{action} (correction)").format(action=words) if corrected else words


def _subject(action: Action) -> str | None:
    if isinstance(action.command, cmd.Correct):
        return action.command.unit
    if isinstance(action.command, cmd.NameShot):
        return action.command.unit
    if isinstance(action.command, cmd.React):
        return None
    turned = any(isinstance(event, ev.TurnBegan) for event in action.events)
    return getattr(action.events[0], "unit", None) if action.events and not turned else None


def _happened(action: Action, view: BattleView) -> tuple[str, list[str]]:
    battle, scenario, set_aside = view.battle, view.battle.scenario, _("Set this card aside.")
    match action.events:
        case (ev.Drawn(), ev.ShortageBegan("fuel")):
            return _("FUEL SHORTAGE"), [_("Motorised units roll before they move."), set_aside]
        case (ev.Drawn(), ev.ShortageBegan()):
            return _("AMMO SHORTAGE"), [_("A double leaves a unit out of ammo."), set_aside]
        case (ev.Drawn(card, for_good),) if card in scenario.event_cards:
            return name_of(card, view), [scenario.event_cards[card].text, *[set_aside] * for_good]
        case (ev.Drawn(card),):
            return name_of(card, view), [_("The turn goes on.")]
        case (ev.Drawn(truck), *_rest):
            return name_of(truck, view), [_("Leaves the table."), *status(battle, truck)]
        case (ev.Left(unit), *_rest):
            return name_of(unit, view), [_("Leaves the table. Keep its card until next turn.")]
        case (ev.Placed(truck), ev.Staged(target=str()), ev.ActivationEnded()):
            return name_of(truck, view), [*status(battle, truck), _("Tests next turn")]
        case (ev.Destroyed(unit), *_rest):
            return name_of(unit, view), [_("Destroyed"), *_stranded(unit, view)]
        case (ev.Joined(spec) | ev.SupplyJoined(spec),):
            return name_of(spec.id, view), [_("Joins from next turn."), name_of(spec.side, view)]
        case (ev.ShortageLifted(), ev.PutBack()) if scenario.deck == "cards":
            return turn_name(view.turn), [
                describe(action, view),
                _("Its card goes back in the deck."),
            ]
    return turn_name(view.turn), [describe(action, view)]


def _undone(action: Action, view: BattleView) -> list[str]:
    """What was undone, and which card goes back."""
    lines = [describe(action, view)]
    for event in action.events:
        match event:
            case ev.Drawn(card) | ev.Destroyed(card) if view.battle.holds(card):
                if view.battle.scenario.deck == "cards":
                    lines.append(_("Its card goes back in the deck."))
            case ev.Rolled(faces=faces) if faces:
                lines.append(_("Same dice next time."))
            case ev.TurnBegan():
                lines.append(_("Back in turn {turn}.").format(turn=view.turn))
                if left := ", ".join(name_of(card, view) for card in view.battle.deck):
                    lines.append(_("Still to draw: {cards}").format(cards=left))
    return lines


def _roll(roll: ev.Rolled) -> str:
    outcome = {
        "fuel": _("fuel roll, moves") if roll.good else _("fuel roll, dry"),
        "test": _("test passed") if roll.good else _("test failed"),
        "shot": _("shot") if roll.good else _("shot, a double"),
    }[roll.purpose]
    if roll.unit == UNNAMED:
        outcome = _("Reaction shot")
    return f"{outcome} ({' '.join(map(str, roll.faces))})" if roll.faces else outcome


def _stranded(lost: str, view: BattleView) -> list[str]:
    """S7: the units that a lost supply unit leaves with no other."""
    battle = view.battle
    names = ", ".join(
        name_of(unit, view)
        for unit in battle.scenario.supported.get(lost, ())
        if not battle.units[unit].destroyed
        and not all(supply.suppliers(battle, unit, k) for k in battle.scenario.trucks[lost].cargo)
    )
    return [_("No resupply for: {units}").format(units=names)] if names else []
