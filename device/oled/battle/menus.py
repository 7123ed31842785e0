"""A battle's lists: every unit's status, and all that is done without a card."""

from functools import partial

from quartermaster.device.i18n import _
from quartermaster.device.oled.box_menu import box_menu
from quartermaster.device.oled.enrolment import before_play
from quartermaster.device.oled.offers import choice, choices, menu
from quartermaster.device.oled.pages import (
    Choice,
    Context,
    Go,
    Menu,
    Page,
    PageMaker,
    Prompt,
    notice,
)
from quartermaster.device.present import kinds
from quartermaster.device.present.battle import news, offers
from quartermaster.device.present.battle.status import particulars, status
from quartermaster.device.present.model import Offer
from quartermaster.device.present.names import name_of, turn_name
from quartermaster.rules.battle.legal import owed
from quartermaster.rules.battle.state import Unit
from quartermaster.rules.commands import Draw


def opening(context: Context) -> PageMaker | None:
    view = context.battle
    return None if view.latest or view.battle.scenario.deck == "box" else before_play(context)


def tapped(card: str, context: Context) -> Choice:
    battle = context.battle.battle
    again = card in battle.units and card in battle.drawn and not battle.over
    return Choice(
        "", Draw(card), Go.HOME, if_refused=partial(tapped_again, card) if again else None
    )


def main(context: Context) -> Page:
    view = context.battle
    rows = [*map(choice, offers.end_turn(view)), Choice(_("Units…"), open=units)]
    if not view.over:
        deck = menu(_("Pick a card"), _deck, Go.HOME)
        checklist = notice(_("This turn's deck"), *news.checklist(view))
        rows += [
            Choice(_("Pick a card…"), open=deck),
            Choice(_("This turn's deck"), open=checklist),
        ]
    if undo := kinds.undo(view):
        rows.append(choice(undo))
    rows += choices(lambda now: offers.settings(now.battle), context, Go.HOME)
    return Menu(turn_name(view.turn), [*rows, Choice(_("The box…"), open=box_menu)])


def units(context: Context) -> Page:
    """Those in trouble first, then the supply units, then the rest."""
    battle, rows = context.battle.battle, []
    for unit in sorted(battle.units, key=lambda unit: _urgency(battle.units[unit])):
        detail = status(battle, unit) or [_("Fuel and ammo OK")]
        rows.append(Choice(name_of(unit, context.view), open=partial(_unit, unit), detail=detail))
    return Menu(_("Units"), rows)


def activation(context: Context) -> Page | None:
    view = context.battle
    if (unit := view.battle.active) is None:
        return None
    return Menu(name_of(unit, view), [*map(choice, offers.in_play(view)), _details(unit, context)])


def tapped_again(unit: str, context: Context) -> Page | None:
    battle, name = context.battle.battle, name_of(unit, context.view)
    if unit == battle.active and owed(battle):
        return None  # its own screen has its status, and a card that bounces must cost no press
    text = [_("Already drawn (D3)"), *particulars(battle, unit), name]
    return Prompt(name, text, [Choice(_("Options"), open=partial(_unit, unit))])


def deployment(context: Context) -> Page | None:
    rows = [choice(offer, Go.STAY) for offer in offers.deployments(context.battle)]
    return Menu(_("ROLL: on/off table"), rows) if rows else None


def _urgency(unit: Unit) -> int:
    if unit.destroyed:
        return 3
    return 1 if unit.stage else 2 if unit.fuel and unit.ammo else 0


def _unit(unit: str, context: Context) -> Page:
    rows = choices(lambda now: offers.for_unit(unit, now.battle), context, Go.HOME)
    return Menu(name_of(unit, context.view), [*rows, _details(unit, context)])


def _details(unit: str, context: Context) -> Choice:
    lines = name_of(unit, context.view), *particulars(context.battle.battle, unit)
    return Choice(_("Details"), open=notice(_("Details"), *lines))


def _deck(context: Context) -> list[Offer]:
    return offers.draws(context.battle.battle.deck_as_printed, context.battle)
