"""The screen that players see for most of a battle: what just happened, and what is next."""

from dataclasses import replace

from quartermaster.device.i18n import _, ngettext
from quartermaster.device.oled import browse
from quartermaster.device.oled.battle import choices, menus
from quartermaster.device.oled.pages import Choice, Context, Go, Menu, Page, Prompt
from quartermaster.device.present import news
from quartermaster.device.present.names import card_name
from quartermaster.device.present.status import needs, status, verdict
from quartermaster.drivers.signals import Button
from quartermaster.rules import commands as cmd
from quartermaster.rules import events as ev
from quartermaster.rules.battle import offers
from quartermaster.rules.battle.state import Battle
from quartermaster.rules.views import BattleView


def home(context: Context) -> Page:
    view = context.battle
    page = _standing(view)
    if view.undone:
        return _told(page, _("UNDONE"), news.undone(view.undone, view), view)
    if view.latest is None or view.battle.over:
        return page
    match view.latest.events:
        case (ev.Rolled() as roll, *_rest) as events:
            return _result(page, roll, events, view)
        case (*_rest, ev.Dealt()):
            return page
        case (ev.Drawn(card), *_rest) if card == view.battle.active:
            return page
    return _told(page, *news.happened(view.latest, view), view)


def _standing(view: BattleView) -> Page:
    battle = view.battle
    if battle.over:
        text = news.ending(battle.turn, battle.winner, view)
        return Prompt(_("Game over"), text, hint=_("Hold BACK to undo"))
    if battle.active in battle.scenario.trucks and not offers.owed(battle):
        return Menu(card_name(battle.active, battle.scenario), choices.in_play(view))
    if battle.active:
        return _activation(battle.active, view)
    title = _("Turn {turn}").format(turn=battle.turn)
    if battle.drawn:
        return Prompt(title, _between(battle), choices.in_play(view), _("Tap the next card"))
    if battle.scenario.deck == "cards":
        n = len(battle.deck)
        title = ngettext("Turn {turn}: {n} card", "Turn {turn}: {n} cards", n)
        title = title.format(turn=battle.turn, n=n)
    deploy = (
        [Choice(_("Deploy supply"), open=menus.deployment)] if offers.deployments(battle) else []
    )
    hint = _("Shuffle, tap a card") if battle.scenario.deck == "cards" else _("Tap any unit")
    offered = [*choices.in_play(view), *deploy]
    return Prompt(title, news.checklist(battle), offered, hint, read_on=not offered)


def _between(battle: Battle) -> list[str]:
    return [news.cards_left(len(battle.deck)), _("▲ status, BACK menu")]


def _activation(unit: str, view: BattleView) -> Prompt:
    battle = view.battle
    text, offered = status(battle, unit, brief=True), choices.in_play(view)
    if owed := offers.owed(battle):
        kind = [_("Experience test")] if owed == "test" else []
        text = [*kind, needs(battle, unit, owed), *text[:1]]
    hint = _("Tap the next card")
    if choices.WAIT in offered:
        hint = _("If it moves:") if battle.units[unit].fuel else _("Wait, or to leave:")
    page = Prompt(card_name(unit, battle.scenario), text, offered, hint)
    return _with_own_dice(page, view) if choices.WAIT not in offered else page


def _with_own_dice(page: Prompt, view: BattleView) -> Prompt:
    """X3: UP tells the good outcome and DOWN the bad. ROLL has the rest."""
    told = [choice for choice in page.choices if getattr(choice.do, "told", None) is not None]
    if not told:
        return page
    keys = {Button.DOWN: told[0]}
    if offers.owed(view.battle):
        keys = {Button.UP: told[0], Button.DOWN: told[1]}
    hint = "  ".join(f"{'▲' if key is Button.UP else '▼'} {c.label}" for key, c in keys.items())
    if page.choices[0].do in (cmd.DrawNext(), cmd.EndTurn()):
        return replace(page, text=[hint, *page.text], choices=page.choices[:1], keys=keys)
    keys[Button.ROLL] = Choice(open=menus.activation)
    text = [*page.text, _("ROLL: options")][:3]
    return replace(page, text=text, choices=(), hint=hint, keys=keys)


def _result(page: Page, roll: ev.Rolled, events: tuple[ev.Event, ...], view: BattleView) -> Prompt:
    battle = view.battle
    return replace(
        _carry_on(page, view, about=roll.unit),
        title=card_name(roll.unit, battle.scenario),
        dice=roll.faces,
        verdict=verdict(battle, roll, events),
        text=news.next_step(battle, roll, events),
    )


def _told(page: Page, title: str, text: list[str], view: BattleView) -> Prompt:
    """News, over the choices of the page that it covers."""
    action = view.undone or view.latest
    about = getattr(action.events[0], "unit", None) if action and action.events else None
    told = replace(_carry_on(page, view, about), title=title, text=text)
    if told.keys and browse.stops(told) > 1:  # DOWN cannot both scroll and tell a roll
        return replace(_to_read(), title=title, text=text)
    return told


def _carry_on(page: Page, view: BattleView, about: str | None) -> Prompt:
    """Play goes straight on from news, unless ROLL would act for a unit that it does not name."""
    battle = view.battle
    if isinstance(page, Prompt) and battle.drawn and battle.active in (None, about):
        return page
    return _to_read()


def _to_read() -> Prompt:
    return Prompt("", choices=[Choice(_("OK"), then=Go.READ)], read_on=True)
