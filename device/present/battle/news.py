"""Where a battle stands, and what has just happened in it."""

from collections.abc import Sequence

from quartermaster.device.i18n import _, ngettext
from quartermaster.device.present.battle import log, offers, rolls, status
from quartermaster.device.present.battle.checklist import checklist
from quartermaster.device.present.model import News
from quartermaster.device.present.names import name_of, turn_name, victory
from quartermaster.rules import commands as cmd
from quartermaster.rules import events as ev
from quartermaster.rules.battle import calls, duties, supply
from quartermaster.rules.battle.state import Battle
from quartermaster.rules.dice import UNNAMED
from quartermaster.rules.undo import Action
from quartermaster.rules.views import BattleView


def standing(view: BattleView) -> News:
    battle, turn = view.battle, turn_name(view.turn)
    if battle.over:
        lines = [result(view)] if battle.judged else []
        return News(_("Game over"), lines, turn, _("BACK for the menu"))
    hint = _("Tap the next card") if battle.cards_left else _("BACK ends the turn")
    if unit := battle.active:
        side = name_of(battle.scenario.all_units[unit].side, view)
        kicker = _("Active: {side}").format(side=side)
        return News(name_of(unit, view), _activation(battle, unit), kicker, hint, unit)
    if battle.drawn:
        return News(turn, offers.still_called(view), hint=hint)
    lines = [*checklist(view), *_why_the_turn_ended(view)]
    if battle.turn == battle.scenario.last_turn:
        lines.insert(0, _("LAST TURN"))
    if battle.scenario.deck != "cards":
        return News(turn, lines, hint=_("Tap any unit"))
    title = ngettext("Turn {turn}: {n} card", "Turn {turn}: {n} cards", len(battle.deck))
    title = title.format(turn=battle.turn, n=len(battle.deck))
    return News(title, lines, hint=_("Shuffle, tap a card"))


def result(view: BattleView) -> str:
    """D7."""
    if view.winner:
        return victory(view.winner, view)
    return _("Nobody won") if view.battle.judged else _("Who won?")


def progress(view: BattleView) -> str:
    last, n = view.battle.scenario.last_turn, len(view.deck)
    words = ngettext("Turn {turn}, {n} card left", "Turn {turn}, {n} cards left", n)
    return words.format(turn=f"{view.turn}/{last}" if last else view.turn, n=n)


def latest(view: BattleView) -> News | None:
    """The last action or undo, unless the standing says it all."""
    if view.undone:
        lines = _undone(view.undone, view)
        return News(_("UNDONE"), lines, unit=log.subject(view.undone), notice=True)
    action = view.latest
    if action is None:
        return None
    if roll := log.roll_in(action):
        return rolled(roll, action.events, view)
    match action.events:
        case (*_rest, ev.Dealt() | ev.GameEnded() | ev.WinnerNamed() | ev.Called()):
            return None
        case (ev.Drawn(), *_rest) if view.battle.active:
            return None
    title, lines = _happened(action, view)
    return News(title, lines, unit=log.subject(action), notice=view.over or _is_admin(action))


def rolled(roll: ev.Rolled, events: Sequence[ev.Event], view: BattleView) -> News:
    said = rolls.wording(roll.purpose, view.battle, roll.unit, events).result(roll.good)
    if roll.unit == UNNAMED:
        return News(_("Reaction shot"), said.then, dice=roll.faces, verdict=said.verdict)
    name = name_of(roll.unit, view)
    return News(name, said.then, unit=roll.unit, dice=roll.faces, verdict=said.verdict)


def _activation(battle: Battle, unit: str) -> list[str]:
    """What the active unit has, what it must roll first, and what it may do."""
    owed = duties.owed(battle)
    prompt = rolls.wording(owed[0].kind, battle, unit).prompt if owed else []
    if unit in battle.scenario.trucks:
        return [*prompt, *status.status(battle, unit)]
    bearing = status.bearing(battle, unit)
    if not battle.fighter(unit).on_table:
        return [*prompt, *bearing]
    has = [_("Back on with 1 AP")] if battle.came_on else status.budget(battle, unit)
    lines = [" · ".join([*has, *bearing])] if has or bearing else []
    wants = status.wants(battle, unit)
    if prompt or wants or battle.came_on:
        return [*lines, *prompt, *wants]
    return [*lines, _("May move and fire")]


def _why_the_turn_ended(view: BattleView) -> list[str]:
    match view.latest and view.latest.events:
        case (ev.Drawn(card), ev.TurnBegan(turn), *_rest):
            words = _("“{card}” ended turn {turn}.")
            return [words.format(card=name_of(card, view), turn=turn - 1)]
    return []


def _is_admin(action: Action) -> bool:
    """What is done in a menu, and is no step of the play."""
    changes = cmd.Join | cmd.Rename | cmd.SetLastTurn
    return log.corrects(action) or isinstance(action.command, changes)


def _happened(action: Action, view: BattleView) -> tuple[str, list[str]]:
    battle = view.battle
    match action.events:
        case (ev.Drawn() as drawn, *rest):
            return _card(drawn, rest, view)
        case (ev.Left(unit), *_rest):
            keep = _("Leaves the table. Keep its card until next turn.")
            return name_of(unit, view), [keep if _has_cards(view) else _("Leaves the table.")]
        case (ev.Placed(truck), ev.Staged(target=str()), ev.ActivationEnded()):
            return name_of(truck, view), [*status.status(battle, truck), _("Tests next turn")]
        case (ev.Destroyed(unit), *_rest):
            return name_of(unit, view), [_("Destroyed"), *_stranded(unit, view)]
        case (ev.HiddenSet(unit),) if isinstance(action.command, cmd.Reveal):
            return name_of(unit, view), [_("Revealed"), _("Its cards join next turn.")]
        case (ev.Captured(unit, side), *_rest):
            return name_of(unit, view), [_("Captured by {side}").format(side=name_of(side, view))]
        case (ev.Joined(spec) | ev.SupplyJoined(spec), *_rest):
            return name_of(spec.id, view), [_joins(spec.id, view), name_of(spec.side, view)]
        case (ev.ShortageLifted(), ev.PutBack()) if _has_cards(view):
            lines = [log.describe(action, view), _("Its card goes back in the deck.")]
            return turn_name(view.turn), lines
    return turn_name(view.turn), [log.describe(action, view)]


def _card(drawn: ev.Drawn, rest: Sequence[ev.Event], view: BattleView) -> tuple[str, list[str]]:
    """One that leaves no unit active."""
    scenario, name = view.battle.scenario, name_of(drawn.card, view)
    set_aside = [_("Set this card aside.")] if _has_cards(view) else []
    match rest:
        case [ev.ShortageBegan("fuel")]:
            return _("FUEL SHORTAGE"), [_("Motorised units roll before they move."), *set_aside]
        case [ev.ShortageBegan()]:
            return _("AMMO SHORTAGE"), [_("A double leaves a unit out of ammo."), *set_aside]
    if event := scenario.event_cards.get(drawn.card):
        return name, [event.text, *(set_aside if drawn.for_good else [])]
    if drawn.card in scenario.hidden_cards:
        if not view.battle.callable:
            return name, [_("The turn goes on.")]
        return name, [_("Each has {n} AP.").format(n=calls.HIDDEN_AP), *offers.still_called(view)]
    if drawn.card in scenario.trucks:
        return name, [_("Leaves the table."), *status.status(view.battle, drawn.card)]
    return name, [_("The turn goes on.")]


def _joins(unit: str, view: BattleView) -> str:
    """D9."""
    battle = view.battle
    if battle.holds(unit):
        return _("Joins this turn's deck.")
    if battle.over or battle.turn == battle.scenario.last_turn:
        return _("There is no next turn for it to join.")
    return _("Joins from next turn.")


def _undone(action: Action, view: BattleView) -> list[str]:
    """What was undone, and which card goes back."""
    lines = [log.describe(action, view)]
    for event in action.events:
        match event:
            case ev.Drawn(card) | ev.Destroyed(card) if view.battle.holds(card):
                if _has_cards(view):
                    lines.append(_("Its card goes back in the deck."))
            case ev.Rolled(faces=faces) if faces:
                lines.append(_("Same dice next time."))
            case ev.TurnBegan():
                lines.append(_("Back in turn {turn}.").format(turn=view.turn))
                if left := ", ".join(name_of(c, view) for c in view.battle.deck_as_printed):
                    lines.append(_("Still to draw: {cards}").format(cards=left))
    return lines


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


def _has_cards(view: BattleView) -> bool:
    return view.battle.scenario.deck == "cards"
