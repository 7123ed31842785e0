"""The screen that players see for most of a battle: what just happened, and what is next."""

from dataclasses import replace
from functools import partial

from quartermaster.device.i18n import _
from quartermaster.device.oled import browse
from quartermaster.device.oled.battle import board, menus
from quartermaster.device.oled.enrolment import before_play
from quartermaster.device.oled.offers import choice, menu
from quartermaster.device.oled.pages import (
    Choice,
    Context,
    Go,
    Menu,
    Page,
    PageMaker,
    Prompt,
    legend,
)
from quartermaster.device.oled.screen.model import ROWS, SMALL_COLUMNS, shorten
from quartermaster.device.present.battle import news, offers, status
from quartermaster.device.present.model import News, Offer
from quartermaster.device.present.names import about, leading_on
from quartermaster.drivers.signals import Button
from quartermaster.rules.commands import Draw

Keys = dict[Button, Choice]
BODY = ROWS - 1
NAME_IN_FOOTER = 16


def opening(context: Context) -> PageMaker | None:
    view = context.battle
    return None if view.latest or view.battle.scenario.deck == "box" else before_play(context)


def tapped(card: str, context: Context) -> Choice:
    battle = context.battle.battle
    again = card in battle.units and card in battle.drawn and not battle.over
    return Choice("", Draw(card), Go.HOME, if_refused=partial(in_hand, card) if again else None)


def home(context: Context) -> Page:
    view = context.battle
    now, told = news.standing(view), None if context.news_read else news.latest(view)
    if view.over and not told:
        settle = [_("Settle it in the campaign.")] * (None in context.catalogue.elsewhere())
        return Prompt(
            view.name, [*now.lines, now.kicker, *settle], verdict=now.title, hint=now.hint
        )
    if not (told and view.undone) and (whose := board.shooters(context)):
        return whose
    offered = offers.in_play(view)
    if any(offer.role == "option" for offer in offered):
        return _to_read(told) if told else Menu(now.title, _rows(offered))
    keys = _keys(offered, now, Choice(_("Status"), open=board.board))
    if not view.battle.drawn:
        if offers.deployments(view) and not keys:
            keys = {Button.ROLL: Choice(_("Deploy supply"), open=menus.deployment)}
        return _to_read(told) if told else _prompt(now, keys)
    return _over(told, now, keys, context) if told else _filled(_prompt(now, keys), context)


def in_hand(unit: str, context: Context) -> Page:
    """A card that is tapped again. The active unit's may have bounced, so its buttons stay."""
    view = context.battle
    if unit != view.battle.active:
        return menus.drawn(unit, context)
    now, offered = news.standing(view), offers.in_play(view)
    more = Choice(_("This unit…"), open=partial(menus.drawn, unit))
    if any(offer.role == "option" for offer in offered):
        return Menu(now.title, [*_rows(offered), *menus.drawn(unit, context).choices[1::-1]])
    keys = _keys(offered, now, more)
    keys.setdefault(Button.UP, more)
    return _clipped(_prompt(replace(now, lines=[_("Already drawn"), *now.lines]), keys))


def _rows(offered: list[Offer]) -> list[Choice]:
    return [choice(offer) for offer in offered if not offer.final]


def _keys(offered: list[Offer], now: News, displaced: Choice) -> Keys:
    """X3: an own die's outcomes take UP and DOWN, and what UP would have opened moves to ROLL."""
    first = {offer.role: choice(offer) for offer in reversed(offered) if not offer.final}
    if "good" in first:
        return {Button.UP: first["good"], Button.ROLL: displaced, Button.DOWN: first["second"]}
    keys = {Button.ROLL: first["main"]} if "main" in first else {}
    rest = [offer for offer in offered if offer.role not in ("main", "aside")]
    if len(rest) == 1 and rest[0].role == "second":
        keys[Button.DOWN] = first["second"]
    elif rest:
        keys[Button.DOWN] = Choice(leading_on(rest[0].label), open=menu(now.title, _rest, Go.HOME))
    return keys


def _rest(context: Context) -> list[Offer]:
    return [
        offer for offer in offers.in_play(context.battle) if offer.role not in ("main", "aside")
    ]


def _prompt(shown: News, keys: Keys) -> Prompt:
    """The footer says what ROLL does, and the row above it what UP and DOWN do."""
    arrows: Keys = {button: key for button, key in keys.items() if button is not Button.ROLL}
    page = Prompt(shown.title, shown.lines, dice=shown.dice, verdict=shown.verdict, keys=arrows)
    if Button.ROLL not in keys:
        *above, footer = legend(arrows) or [shown.hint]
        return replace(page, legend=above, hint=footer, read_on=not arrows)
    return replace(page, roll=keys[Button.ROLL], legend=legend(arrows))


def _over(told: News, now: News, keys: Keys, context: Context) -> Prompt:
    """Play goes straight on from news, and the screen names the unit that a button acts for."""
    if now.unit not in (None, told.unit):
        if context.battle.undone:
            return _to_read(told)
        if not told.dice:
            said = " ".join([told.verdict, *told.lines[:1]]).strip()
            told = replace(now, lines=[about(told.title, said), *told.lines[1:]])
        elif main := keys.get(Button.ROLL):
            named = about(shorten(now.title, NAME_IN_FOOTER), main.label)
            keys = keys | {Button.ROLL: replace(main, label=named)}
    page = _prompt(replace(told, hint=now.hint), keys)
    if browse.stops(page) == 1:
        return _filled(page, context) if told.unit == now.unit and now.unit else page
    if not page.keys:
        return page
    # DOWN cannot both read on and record.
    return (
        _to_read(told) if Button.UP in keys or not page.roll else replace(page, keys={}, legend=())
    )


def _to_read(told: News) -> Prompt:
    return _prompt(told, {Button.ROLL: Choice(_("OK"), then=Go.READ)})


def _clipped(page: Prompt) -> Prompt:
    """The board and the unit's details have the rest."""
    return replace(
        page, text=browse.rows_of(page.text)[: BODY - len(page.legend) - bool(page.verdict)]
    )


def _filled(page: Prompt, context: Context) -> Prompt:
    """What room is left says who else is dry or empty, and how far the turn has come."""
    if page.dice:
        return page
    battle, page = context.battle.battle, _clipped(page)
    room = BODY - len(page.legend) - bool(page.verdict) - len(page.text)
    lists = status.others_in_need(battle, apart=room > 1)
    rows = [*(_listed(*entry) for entry in lists.items()), news.progress(context.battle)]
    return replace(page, text=[*page.text, *rows[:room]])


def _listed(lead: str, names: list[str]) -> str:
    """As many names as fit one row, and a count of the others."""
    for n in range(min(len(names), 4), 0, -1):
        more = f" +{len(names) - n}" if names[n:] else ""
        if len(row := about(lead, ", ".join(names[:n]) + more)) <= SMALL_COLUMNS:
            return row
    return about(lead, shorten(names[0], SMALL_COLUMNS - len(about(lead, more))) + more)
