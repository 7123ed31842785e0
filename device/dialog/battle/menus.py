"""A battle's lists: every unit's status, and all that is done without a card."""

from dataclasses import replace
from functools import partial

from quartermaster.device.dialog.battle.choices import in_play, offer
from quartermaster.device.dialog.box_menu import box_menu
from quartermaster.device.dialog.pages import Choice, Desk, Go, Menu, Page, Prompt, confirm, notice
from quartermaster.device.game.orders import Undo
from quartermaster.device.words import _, news
from quartermaster.device.words.actions import describe
from quartermaster.device.words.names import card_name
from quartermaster.device.words.status import particulars, status
from quartermaster.rules import commands as cmd
from quartermaster.rules.battle import offers
from quartermaster.rules.battle.state import Unit


def main(desk: Desk) -> Page:
    view, battle = desk.battle, desk.battle.battle
    choices = [Choice(_("Units…"), open=units)]
    if not battle.over:
        end_turn = offer(cmd.EndTurn(), view)
        if battle.cards_left:
            end_turn = Choice(end_turn.label, open=_end_turn)
        choices = [end_turn, *choices, Choice(_("Pick a card…"), open=_deck)]
        choices.append(Choice(_("This turn's deck"), open=_checklist))
    if view.undo:
        choices.append(Choice(_("Undo"), Undo(), Go.HOME, detail=[describe(view.undo, view)]))
    if not battle.over:
        choices.append(offer(cmd.UseDice(not battle.own_dice), view))
        choices.append(Choice(_("Correct a shortage…"), open=_shortages))
        choices.append(Choice(_("End the game…"), open=_end_game))
    title = _("Turn {turn}").format(turn=battle.turn)
    return Menu(title, [*choices, Choice(_("The box…"), open=box_menu)])


def units(desk: Desk) -> Page:
    """Those in trouble first, then the supply units, then the rest."""
    battle = desk.battle.battle
    choices = []
    for unit in sorted(battle.units, key=lambda unit: _urgency(battle.units[unit])):
        detail = status(battle, unit) or [_("Fuel and ammo OK")]
        name = card_name(unit, battle.scenario)
        choices.append(Choice(name, open=partial(_unit, unit), detail=detail))
    return Menu(_("Units"), choices)


def activation(desk: Desk) -> Page | None:
    battle = desk.battle.battle
    if battle.active is None:
        return None
    offered = [choice for choice in in_play(desk.battle) if choice.label]
    details = Choice(_("Details"), open=partial(_details, battle.active))
    return Menu(card_name(battle.active, battle.scenario), [*offered, details])


def tapped_again(unit: str, desk: Desk) -> Page | None:
    battle = desk.battle.battle
    if unit == battle.active and offers.owed(battle):
        return None  # its own screen has its status, and a card that bounces must cost no press
    name = card_name(unit, battle.scenario)
    text = [_("Already drawn (D3)"), *particulars(battle, unit), name]
    return Prompt(name, text, [Choice(_("Options"), open=partial(_unit, unit))])


def deployment(desk: Desk) -> Page | None:
    view, battle = desk.battle, desk.battle.battle
    choices = [
        Choice(card_name(deploy.unit, battle.scenario), deploy, detail=status(battle, deploy.unit))
        for deploy in offers.deployments(view.battle)
    ]
    return Menu(_("ROLL: on/off table"), choices) if choices else None


def _urgency(unit: Unit) -> int:
    if unit.destroyed:
        return 3
    return 1 if unit.stage else 2 if unit.fuel and unit.ammo else 0


def _unit(unit: str, desk: Desk) -> Page:
    view, battle = desk.battle, desk.battle.battle
    choices = [offer(command, view) for command in offers.for_unit(battle, unit)]
    if not battle.over:
        choices.append(Choice(_("Correct…"), open=partial(_corrections, unit)))
    choices.append(Choice(_("Details"), open=partial(_details, unit)))
    return Menu(card_name(unit, battle.scenario), choices)


def _details(unit: str, desk: Desk) -> Page | None:
    battle = desk.battle.battle
    return notice(_("Details"), card_name(unit, battle.scenario), *particulars(battle, unit))(desk)


def _corrections(unit: str, desk: Desk) -> Page:
    commands = offers.corrections(desk.battle.battle, unit)
    return Menu(_("Correct to"), [offer(command, desk.battle) for command in commands])


def _shortages(desk: Desk) -> Page:
    commands = offers.shortage_corrections(desk.battle.battle)
    return Menu(_("Shortages"), [offer(command, desk.battle) for command in commands])


def _deck(desk: Desk) -> Page:
    battle = desk.battle.battle
    cards = battle.deck_as_printed
    choices = [Choice(card_name(c, battle.scenario), cmd.Draw(c), Go.HOME) for c in cards]
    return Menu(_("Pick a card"), choices)


def _checklist(desk: Desk) -> Page | None:
    return notice(_("This turn's deck"), *news.checklist(desk.battle.battle))(desk)


def _end_turn(desk: Desk) -> Page | None:
    """D5: the cards that are left are named first."""
    view, battle = desk.battle, desk.battle.battle
    left = [card_name(c, battle.scenario) for c in battle.deck_as_printed]
    return confirm(news.cards_left(len(left)), left, offer(cmd.EndTurn(), view))(desk)


def _end_game(desk: Desk) -> Page:
    view = desk.battle
    victories = [offer(cmd.EndGame(side.id), view) for side in view.battle.scenario.sides]
    no_winner = replace(offer(cmd.EndGame(), view), label=_("No winner"))
    return Menu(_("End the game"), [no_winner, *victories])
