"""A battle's lists: the menu, every unit, and what a drawn card opens."""

from dataclasses import replace
from functools import partial

from quartermaster.device.i18n import _
from quartermaster.device.oled import new_game
from quartermaster.device.oled.box_menu import box_menu, elsewhere, help_page
from quartermaster.device.oled.offers import choice, choices
from quartermaster.device.oled.pages import Choice, Context, Go, Menu, Page, notice
from quartermaster.device.oled.picker import picker
from quartermaster.device.oled.screen.model import COLUMNS, ROWS, wrap
from quartermaster.device.present import kinds
from quartermaster.device.present.battle import menus, news, offers
from quartermaster.device.present.battle.status import particulars, status
from quartermaster.device.present.model import Offer
from quartermaster.device.present.names import name_of, turn_name


def main(context: Context) -> Page:
    """Its first row ends the turn, and says there and then what a confirmation would."""
    view = context.battle
    rows = [*map(_end_turn, offers.end_turn(view))]
    rows += (choice(offer) for offer in offers.besides(view))
    rows += elsewhere(context) if view.over else []
    rows.append(Choice(_("Units…"), open=units))
    if view.deck and not view.over:
        rows.append(Choice(_("Pick a card…"), open=partial(picker, _("Pick a card"), _deck)))
    if offers.deployments(view):
        rows.append(Choice(_("Deploy supply"), open=deployment))
    if not view.over:
        rows.append(Choice(_("This turn's deck"), open=_checklist))
    if undo := kinds.undo(view):
        rows.append(choice(undo))
    rows += choices(lambda now: menus.settings(now.battle), context, Go.HOME)
    rows += [
        Choice(_("Help"), open=help_page),
        Choice(_("The box…"), open=box_menu),
        new_game.entry(),
    ]
    return Menu(turn_name(view.turn), rows)


def units(context: Context) -> Page:
    """Always in the scenario's order. It opens at the active unit."""
    battle = context.battle.battle
    rows = [
        Choice(name_of(unit, context.view), open=partial(_unit, unit), detail=status(battle, unit))
        for unit in battle.units
    ]
    return Menu(_("Units"), rows, list(battle.units).index(battle.active) if battle.active else 0)


def drawn(unit: str, context: Context) -> Menu:
    """Its first row is harmless, and none is more than three presses away."""
    view = context.battle
    first = Choice(_("Already drawn"), open=partial(_unit, unit))
    loss = [Choice(offer.verb, offer.command, Go.HOME) for offer in offers.losses(view, [unit])]
    turn = [choice(offer) for offer in offers.next_turn(view)]
    middle = loss + turn if unit == view.battle.active else turn + loss
    return Menu(name_of(unit, view), [first, *middle, *map(choice, offers.shots(unit, view))])


def deployment(context: Context) -> Page | None:
    rows = [choice(offer, Go.STAY) for offer in offers.deployments(context.battle)]
    return Menu(_("ROLL: on/off table"), [Choice(_("Done"), then=Go.HOME), *rows]) if rows else None


def _end_turn(offer: Offer) -> Choice:
    rows = [row for line in offer.confirm for row in wrap(line, COLUMNS - 2)]
    if len(rows) >= ROWS:  # this turn's deck has them all
        rows[1:] = [rows[1][: COLUMNS - 3] + "…"]
    return choice(replace(offer, confirm=(), detail=rows))


def _unit(unit: str, context: Context) -> Page:
    view, name = context.battle, name_of(unit, context.view)
    details = notice(_("Details"), name, *particulars(view.battle, unit))
    rows = choices(lambda now: menus.for_unit(unit, now.battle), context, Go.HOME)
    return Menu(name, [Choice(_("Details"), open=details), *rows])


def _deck(context: Context) -> list[Choice]:
    return [*map(choice, offers.draws(context.battle.deck, context.battle))]


def _checklist(context: Context) -> Page | None:
    view = context.battle
    return notice(_("This turn's deck"), *news.checklist(view), *offers.still_to_draw(view))(
        context
    )
