"""What the box says after each thing that happens in a battle."""

from quartermaster.device.i18n import _, ngettext
from quartermaster.device.present.actions import describe
from quartermaster.device.present.names import card_name, name_of
from quartermaster.device.present.status import status
from quartermaster.rules import events as ev
from quartermaster.rules.battle import supply
from quartermaster.rules.battle.state import Battle
from quartermaster.rules.undo import Action
from quartermaster.rules.views import BattleView, View


def checklist(battle: Battle) -> list[str]:
    """D2: how this turn's deck differs from the last one."""
    scenario = battle.scenario
    add, out = (
        [card_name(card, scenario) for card in sorted(cards, key=scenario.cards.__getitem__)]
        for cards in (battle.to_add, battle.to_take_out)
    )
    if scenario.deck == "cards":
        lines = [_("ADD {card}").format(card=card) for card in add]
        lines += [_("TAKE OUT {card}").format(card=card) for card in out]
        return lines or [_("Same deck as before.")]
    lines = [_("Fuel shortage")] * ("fuel" in battle.shortages)
    lines += [_("Ammo shortage")] * ("ammo" in battle.shortages)
    joined = add if battle.turn > 1 else []
    return lines + [_("{card} joins").format(card=card) for card in joined] or [scenario.name]


def cards_left(n: int) -> str:
    return ngettext("{n} card left", "{n} cards left", n).format(n=n)


def happened(action: Action, view: BattleView) -> tuple[str, list[str]]:
    """A title and a few lines, for anything but a roll or the start of an activation."""
    battle, scenario = view.battle, view.battle.scenario
    match action.events:
        case (ev.Drawn(), ev.ShortageBegan("fuel")):
            return _("FUEL SHORTAGE"), [_("Motorised units roll before they move."), _set_aside()]
        case (ev.Drawn(), ev.ShortageBegan()):
            return _("AMMO SHORTAGE"), [_("A double leaves a unit out of ammo."), _set_aside()]
        case (ev.Drawn(card, for_good),) if card in scenario.event_cards:
            event = scenario.event_cards[card]
            return event.name, [event.text, *[_set_aside()] * for_good]
        case (ev.Drawn(card),):
            return card_name(card, scenario), [_("The turn goes on.")]
        case (ev.Drawn(truck), *_rest):
            return card_name(truck, scenario), [_("Leaves the table."), *status(battle, truck)]
        case (ev.Left(unit), *_rest):
            return card_name(unit, scenario), [
                _("Leaves the table. Keep its card until next turn.")
            ]
        case (ev.Placed(truck), ev.Staged(target=str()), ev.ActivationEnded()):
            return card_name(truck, scenario), [*status(battle, truck), _("Tests next turn")]
        case (ev.Destroyed(unit), *_rest):
            return card_name(unit, scenario), [_("Destroyed"), *_stranded(battle, unit)]
    return _("Turn {turn}").format(turn=battle.turn), [describe(action, view)]


def undone(action: Action, view: BattleView) -> list[str]:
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
                lines.append(_("Back in turn {turn}.").format(turn=view.battle.turn))
                if left := ", ".join(name_of(card, view) for card in view.battle.deck):
                    lines.append(_("Still to draw: {cards}").format(cards=left))
    return lines


def next_step(battle: Battle, roll: ev.Rolled, events: tuple[ev.Event, ...]) -> list[str]:
    """The few words that fit beside a die and its verdict."""
    if ev.RanDry(roll.unit) in events:
        return [_("Wait or leave")]
    if ev.RanOutOfAmmo(roll.unit) in events and not supply.suppliers(battle, roll.unit):
        return [_("For good")]
    if roll.purpose == "test" and not roll.good:
        return [_("Again next turn")]
    return []


def ending(turn: int, winner: str | None, view: View) -> list[str]:
    victory = [_("Victory for {side}").format(side=name_of(winner, view))] if winner else []
    return [_("Turn {turn}").format(turn=turn), *victory]


def _set_aside() -> str:
    return _("Set this card aside.")


def _stranded(battle: Battle, lost: str) -> list[str]:
    """S7."""
    served = battle.scenario.supported.get(lost, ())
    alive = (unit for unit in served if not battle.units[unit].destroyed)
    names = [card_name(u, battle.scenario) for u in alive if not supply.suppliers(battle, u)]
    return [_("No resupply for: {units}").format(units=", ".join(names))] if names else []
