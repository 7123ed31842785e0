"""What a general's or the GM's card opens."""

from functools import partial

from quartermaster.device.game.orders import Undo
from quartermaster.device.i18n import _
from quartermaster.device.oled import phones
from quartermaster.device.oled.campaign import records, truce
from quartermaster.device.oled.pages import Choice, Context, Go, Menu, Page, Prompt, confirm
from quartermaster.device.present import bulletins
from quartermaster.device.present.actions import describe, label
from quartermaster.rules import commands as cmd
from quartermaster.rules.campaign import offers
from quartermaster.rules.scenario import GM
from quartermaster.rules.views import CampaignView


def greeting(context: Context) -> Page | None:
    """This turn's news, and then for a general the truce question."""
    view = context.campaign
    question = None if view.viewer == GM else truce.question
    news = [*bulletins.replacements(context.cards.replaced, view), *bulletins.news(view)]
    if not news:
        return question(context) if question else None
    title = _("Turn {turn}").format(turn=view.turn)
    return Prompt(title, news, [Choice(_("OK"), then=Go.BACK, open=question)], read_on=True)


def home(context: Context) -> Page:
    view = context.campaign
    choices = [_marker(command, view) for command in offers.marker(view)]
    if view.viewer == GM:
        for side, name in view.side_names.items():
            detail = [bulletins.points(view.sides[side]), bulletins.request(view.sides[side])]
            choices.append(Choice(name, open=partial(records.side_menu, side), detail=detail))
    else:
        choices = [*records.side_choices(view.viewer, view), *choices]
    if "end-game" in view.may:
        choices.append(Choice(_("Victory…"), open=_victory))
    undo = describe(view.undo, view) if view.undo else _("Nothing to undo")
    choices += [
        Choice(_("Undo"), Undo(), detail=[undo]),
        Choice(_("Phones…"), open=phones.menu),
        Choice(
            _("Close"),
            then=Go.CLOSE,
            detail=bulletins.all_replacements(context.cards.replaced, view),
        ),
    ]
    title = _("Turn {turn}: {phase}").format(turn=view.turn, phase=bulletins.marker(view))
    return Menu(title, choices)


def _marker(command: cmd.Command, view: CampaignView) -> Choice:
    words = label(command, view)
    if isinstance(command, cmd.NextPhase) and view.phase != view.phases[-1]:
        return Choice(words, command)
    if not isinstance(command, cmd.Ready):
        return Choice(words, command, Go.HOME, greeting)  # HOME: a truce has other rows
    if command.through == "not-yet":
        return Choice(words, command)
    final = _("Final once all are ready.")
    return Choice(words, open=confirm(words, [final], Choice(_("Ready"), command, Go.CLOSE)))


def _victory(context: Context) -> Page:
    view = context.campaign
    choices = []
    for command in offers.endings(view):
        words = label(command, view)
        sure = confirm(_("End the game"), [words], Choice(_("End the game"), command, Go.CLOSE))
        choices.append(Choice(words, open=sure))
    return Menu(_("Victory"), choices)
