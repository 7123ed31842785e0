"""A battle's lists: every unit's status, and all that is done without a card."""

from dataclasses import replace
from functools import partial

from quartermaster.device.game.orders import Undo
from quartermaster.device.i18n import _
from quartermaster.device.oled.battle.choices import in_play, offer
from quartermaster.device.oled.box_menu import box_menu
from quartermaster.device.oled.pages import Choice, Context, Go, Menu, Page, Prompt, confirm, notice
from quartermaster.device.present import news
from quartermaster.device.present.actions import describe
from quartermaster.device.present.names import card_name
from quartermaster.device.present.status import particulars, status
from quartermaster.rules import commands as cmd
from quartermaster.rules.battle import offers
from quartermaster.rules.battle.state import Unit


def main(context: Context) -> Page:
    view, battle = context.battle, context.battle.battle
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


def units(context: Context) -> Page:
    """Those in trouble first, then the supply units, then the rest."""
    battle = context.battle.battle
    choices = []
    for unit in sorted(battle.units, key=lambda unit: _urgency(battle.units[unit])):
        detail = status(battle, unit) or [_("Fuel and ammo OK")]
        name = card_name(unit, battle.scenario)
        choices.append(Choice(name, open=partial(_unit, unit), detail=detail))
    return Menu(_("Units"), choices)


def activation(context: Context) -> Page | None:
    battle = context.battle.battle
    if battle.active is None:
        return None
    offered = [choice for choice in in_play(context.battle) if choice.label]
    details = Choice(_("Details"), open=partial(_details, battle.active))
    return Menu(card_name(battle.active, battle.scenario), [*offered, details])


def tapped_again(unit: str, context: Context) -> Page | None:
    battle = context.battle.battle
    if unit == battle.active and offers.owed(battle):
        return None  # its own screen has its status, and a card that bounces must cost no press
    name = card_name(unit, battle.scenario)
    text = [_("Already drawn (D3)"), *particulars(battle, unit), name]
    return Prompt(name, text, [Choice(_("Options"), open=partial(_unit, unit))])


def deployment(context: Context) -> Page | None:
    view, battle = context.battle, context.battle.battle
    choices = [
        Choice(card_name(deploy.unit, battle.scenario), deploy, detail=status(battle, deploy.unit))
        for deploy in offers.deployments(view.battle)
    ]
    return Menu(_("ROLL: on/off table"), choices) if choices else None


def _urgency(unit: Unit) -> int:
    if unit.destroyed:
        return 3
    return 1 if unit.stage else 2 if unit.fuel and unit.ammo else 0


def _unit(unit: str, context: Context) -> Page:
    view, battle = context.battle, context.battle.battle
    choices = [offer(command, view) for command in offers.for_unit(battle, unit)]
    if not battle.over:
        choices.append(Choice(_("Correct…"), open=partial(_corrections, unit)))
    choices.append(Choice(_("Details"), open=partial(_details, unit)))
    return Menu(card_name(unit, battle.scenario), choices)


def _details(unit: str, context: Context) -> Page | None:
    battle = context.battle.battle
    return notice(_("Details"), card_name(unit, battle.scenario), *particulars(battle, unit))(
        context
    )


def _corrections(unit: str, context: Context) -> Page:
    commands = offers.corrections(context.battle.battle, unit)
    return Menu(_("Correct to"), [offer(command, context.battle) for command in commands])


def _shortages(context: Context) -> Page:
    commands = offers.shortage_corrections(context.battle.battle)
    return Menu(_("Shortages"), [offer(command, context.battle) for command in commands])


def _deck(context: Context) -> Page:
    battle = context.battle.battle
    cards = battle.deck_as_printed
    choices = [Choice(card_name(c, battle.scenario), cmd.Draw(c), Go.HOME) for c in cards]
    return Menu(_("Pick a card"), choices)


def _checklist(context: Context) -> Page | None:
    return notice(_("This turn's deck"), *news.checklist(context.battle.battle))(context)


def _end_turn(context: Context) -> Page | None:
    """D5: the cards that are left are named first."""
    view, battle = context.battle, context.battle.battle
    left = [card_name(c, battle.scenario) for c in battle.deck_as_printed]
    return confirm(news.cards_left(len(left)), left, offer(cmd.EndTurn(), view))(context)


def _end_game(context: Context) -> Page:
    view = context.battle
    victories = [offer(cmd.EndGame(side.id), view) for side in view.battle.scenario.sides]
    no_winner = replace(offer(cmd.EndGame(), view), label=_("No winner"))
    return Menu(_("End the game"), [no_winner, *victories])
