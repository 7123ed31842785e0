"""The screen that players see for most of a battle: what just happened, and what is next."""

from dataclasses import replace
from functools import partial

from quartermaster.device.i18n import _
from quartermaster.device.oled import browse
from quartermaster.device.oled.battle import board, menus
from quartermaster.device.oled.box_menu import elsewhere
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
from quartermaster.device.oled.picker import picker
from quartermaster.device.oled.screen.model import ROWS, SMALL_COLUMNS, rows_of, shorten
from quartermaster.device.present.battle.sheet import Sheet
from quartermaster.device.present.model import News, Offer
from quartermaster.device.present.names import about, leading_on
from quartermaster.drivers.signals import Button

Keys = dict[Button, Choice]
BODY = ROWS - 1
NAME_IN_FOOTER = 16


def opening(context: Context) -> PageMaker | None:
    view = context.battle
    return before_play(context) if Sheet(view).needs_cards and not view.latest else None


def tapped(card: str, context: Context) -> Choice:
    sheet = Sheet(context.battle)
    offer, unit = sheet.tapped(card), sheet.in_hand(card)
    if offer.confirm:
        return Choice(then=Go.HOME, open=partial(_not_yet, offer), complaint=_name_it_first())
    return Choice("", offer.command, Go.HOME, if_refused=partial(in_hand, unit) if unit else None)


def home(context: Context) -> Page:
    sheet = Sheet(context.battle)
    now, told = sheet.now, None if context.news_read else sheet.told
    if told and told.notice:
        return _to_read(told)
    if sheet.over:
        return _ending(sheet, context)
    if sheet.double and (whose := picker(sheet.double.title, _shooters, context)):
        return whose
    if any(step.role == "option" for step in sheet.steps):
        return _to_read(told) if told else Menu(now.title, _rows(sheet.steps))
    keys = _keys(sheet, Choice(_("Status"), open=board.board))
    if sheet.dealing:
        if sheet.deployments and not keys:
            keys = {Button.ROLL: Choice(_("Deploy supply"), open=menus.deployment)}
        return _to_read(told) if told else _prompt(now, keys)
    return _over(told, keys, sheet) if told else _filled(_prompt(now, keys), sheet)


def in_hand(unit: str, context: Context) -> Page:
    """A card that is tapped again. The active unit's may have bounced, so its buttons stay."""
    sheet = Sheet(context.battle)
    now = sheet.now
    if unit != now.unit:
        return menus.drawn(unit, context)
    if any(step.role == "option" for step in sheet.steps):
        return Menu(now.title, [*_rows(sheet.steps), *reversed(menus.about_unit(unit, context))])
    more = Choice(_("This unit…"), open=partial(menus.drawn, unit))
    keys = _keys(sheet, more)
    keys.setdefault(Button.UP, more)
    return _clipped(_prompt(replace(now, lines=[_("Already drawn"), *now.lines]), keys))


def _shooters(context: Context) -> list[Choice]:
    double = Sheet(context.battle).double
    return [*map(choice, double.answers if double else ())]


def _not_yet(draw: Offer, context: Context) -> Page | None:
    """A4: a card has been tapped while a double waits for its unit."""
    if not Sheet(context.battle).double:
        return None
    keys = {Button.DOWN: Choice(_("Draw it anyway"), draw.command, Go.HOME)}
    name_it = Choice(_("OK"), then=Go.HOME)
    return Prompt(draw.label, [_name_it_first()], name_it, legend=legend(keys), keys=keys)


def _name_it_first() -> str:
    return _("Name the double, then tap this card again.")


def _ending(sheet: Sheet, context: Context) -> Page:
    """D7: it asks who won, and then shows the way back to the campaign, if there is one."""
    now, lines = sheet.now, [*sheet.now.lines, sheet.now.kicker]
    onward = None
    if question := sheet.winner:
        onward = Choice(question.title, open=menus.winner)
    elif ways := elsewhere(context):
        lines.append(_("Settle it in the campaign."))
        onward = replace(ways[0], label=_("Campaign"))
    return Prompt(context.view.name, lines, onward, verdict=now.title, hint=now.hint)


def _rows(steps: list[Offer]) -> list[Choice]:
    return [choice(step) for step in steps if not step.final]


def _keys(sheet: Sheet, displaced: Choice) -> Keys:
    """X3: an own die's outcomes take UP and DOWN, and what UP would have opened moves to ROLL."""
    by_role = {step.role: choice(step) for step in sheet.steps if not step.final}
    if "good" in by_role:
        on_roll = by_role.get("main", displaced)
        return {Button.UP: by_role["good"], Button.ROLL: on_roll, Button.DOWN: by_role["second"]}
    keys = {Button.ROLL: by_role["main"]} if "main" in by_role else {}
    match _on_down(sheet):
        case [Offer(role="second") as only]:
            keys[Button.DOWN] = choice(only)
        case [first, *_others]:
            listed = menu(sheet.now.title, lambda now: _on_down(Sheet(now.battle)), Go.HOME)
            keys[Button.DOWN] = Choice(leading_on(first.label), open=listed)
    return keys


def _on_down(sheet: Sheet) -> list[Offer]:
    return [step for step in sheet.steps if step.role in ("second", "")]


def _prompt(shown: News, keys: Keys) -> Prompt:
    """The footer says what ROLL does, and the row above it what UP and DOWN do."""
    arrows: Keys = {button: key for button, key in keys.items() if button is not Button.ROLL}
    page = Prompt(shown.title, shown.lines, dice=shown.dice, verdict=shown.verdict, keys=arrows)
    if Button.ROLL not in keys:
        *above, footer = legend(arrows) or [shown.hint]
        return replace(page, legend=above, hint=footer, read_on=not arrows)
    return replace(page, roll=keys[Button.ROLL], legend=legend(arrows))


def _over(told: News, keys: Keys, sheet: Sheet) -> Prompt:
    """Play goes straight on from news, and the screen names the unit that a button acts for."""
    now = sheet.now
    if now.unit not in (None, told.unit):
        if not told.dice:
            said = " ".join([told.verdict, *told.lines[:1]]).strip()
            told = replace(now, lines=[about(told.title, said), *told.lines[1:]])
        elif main := keys.get(Button.ROLL):
            named = about(shorten(now.title, NAME_IN_FOOTER), main.label)
            keys = keys | {Button.ROLL: replace(main, label=named)}
    page = _prompt(replace(told, hint=now.hint), keys)
    if browse.stops(page) == 1:
        return _filled(page, sheet) if told.unit == now.unit and now.unit else page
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
    return replace(page, text=rows_of(page.text)[: BODY - len(page.legend) - bool(page.verdict)])


def _filled(page: Prompt, sheet: Sheet) -> Prompt:
    """What room is left says who else is dry or empty, and how far the turn has come."""
    if page.dice:
        return page
    page = _clipped(page)
    room = BODY - len(page.legend) - bool(page.verdict) - len(page.text)
    lists = sheet.others_in_need(apart=room > 1)
    rows = [*(_listed(*entry) for entry in lists.items()), sheet.progress]
    return replace(page, text=[*page.text, *rows[:room]])


def _listed(lead: str, names: list[str]) -> str:
    """As many names as fit one row, and a count of the others."""
    for n in range(min(len(names), 4), 0, -1):
        more = f" +{len(names) - n}" if names[n:] else ""
        if len(row := about(lead, ", ".join(names[:n]) + more)) <= SMALL_COLUMNS:
            return row
    return about(lead, shorten(names[0], SMALL_COLUMNS - len(about(lead, more))) + more)
