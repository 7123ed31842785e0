"""A battle's lists: the menu, every unit, and what a drawn card opens. Each row keeps its place."""

from dataclasses import replace
from functools import partial

from quartermaster.device.i18n import _
from quartermaster.device.oled import new_game
from quartermaster.device.oled.battle.board import board
from quartermaster.device.oled.box_menu import box_menu, help_page
from quartermaster.device.oled.offers import choice, in_place, menu, slots
from quartermaster.device.oled.pages import Choice, Context, Go, Menu, Page, notice
from quartermaster.device.oled.picker import picker
from quartermaster.device.oled.screen.model import COLUMNS, ROWS, wrap
from quartermaster.device.present import kinds
from quartermaster.device.present.battle.sheet import Sheet
from quartermaster.device.present.model import Offer, find
from quartermaster.device.present.names import leading_on, turn_name


def main(context: Context) -> Page:
    """Its first row ends the turn, and says there and then what a confirmation would."""
    sheet, undo = Sheet(context.battle), kinds.undo(context.view)
    end_turn = find(sheet.end_turn, "end-turn")
    others = _("Other actions")
    besides = Choice(
        leading_on(others), open=menu(others, lambda now: Sheet(now.battle).besides, Go.HOME)
    )
    pick = Choice(_("Pick a card…"), open=partial(picker, _("Pick a card"), _deck))
    rows = [
        in_place(_("End the turn"), _end_turn(end_turn) if end_turn else None),
        Choice(_("Units…"), open=units),
        in_place(others, besides if sheet.besides else None),
        in_place(_("Pick a card"), pick if sheet.draws else None),
        Choice(_("This turn's deck"), open=_checklist),
        Choice(_("Who is short"), open=board),
        _kept(_("Undo"), undo),
        *slots(lambda now: Sheet(now.battle).settings, context, Go.HOME),
        Choice(_("Help"), open=help_page),
        Choice(_("The box…"), open=box_menu),
        new_game.entry(),
    ]
    return Menu(turn_name(context.view.turn), rows)


def units(context: Context) -> Page:
    """It opens at the active unit."""
    sheet = Sheet(context.battle)
    rows = [
        Choice(sheet.name(unit), open=partial(_unit, unit), detail=sheet.status(unit))
        for unit in sheet.units
    ]
    return Menu(_("Units"), rows, sheet.units.index(sheet.now.unit) if sheet.now.unit else 0)


def drawn(unit: str, context: Context) -> Menu:
    """Its first row is harmless, and none is more than three presses away."""
    sheet = Sheet(context.battle)
    turn, shot = find(sheet.next_turn, "end-turn"), find(sheet.shots(unit), "fire")
    rows = [
        *about_unit(unit, context),
        _kept(_("End the turn"), turn),
        _kept(_("Fire"), shot),
    ]
    return Menu(sheet.name(unit), rows)


def about_unit(unit: str, context: Context) -> list[Choice]:
    loss = find(Sheet(context.battle).loss(unit), "destroy")
    return [
        Choice(_("Already drawn"), open=partial(_unit, unit)),
        _kept(_("Mark destroyed"), loss),
    ]


def deployment(context: Context) -> Page | None:
    rows = [choice(offer, Go.STAY) for offer in Sheet(context.battle).deployments]
    return Menu(_("ROLL: on/off table"), [Choice(_("Done"), then=Go.HOME), *rows]) if rows else None


def winner(context: Context) -> Page | None:
    question = Sheet(context.battle).winner
    return Menu(question.title, [*map(choice, question.answers)]) if question else None


def _kept(label: str, offer: Offer | None) -> Choice:
    return in_place(label, choice(offer) if offer else None)


def _end_turn(offer: Offer) -> Choice:
    rows = [row for line in offer.confirm for row in wrap(line, COLUMNS - 2)]
    if len(rows) >= ROWS:  # this turn's deck has them all
        rows[1:] = [rows[1][: COLUMNS - 3] + "…"]
    return choice(replace(offer, confirm=(), detail=rows))


def _unit(unit: str, context: Context) -> Page | None:
    sheet = Sheet(context.battle)
    if unit not in sheet.units:  # its joining has been undone
        return None
    details = notice(_("Details"), sheet.name(unit), *sheet.particulars(unit))
    rows = slots(lambda now: Sheet(now.battle).menu(unit), context, Go.HOME)
    return Menu(sheet.name(unit), [Choice(_("Details"), open=details), *rows])


def _deck(context: Context) -> list[Choice]:
    return [*map(choice, Sheet(context.battle).draws)]


def _checklist(context: Context) -> Page | None:
    return notice(_("This turn's deck"), *Sheet(context.battle).checklist)(context)
