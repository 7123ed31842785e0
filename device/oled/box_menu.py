"""The box's own menu: games, cards, phones, a stick, language, faults and power."""

from functools import partial

from quartermaster.device.game import orders
from quartermaster.device.i18n import _
from quartermaster.device.i18n.language import LANGUAGES
from quartermaster.device.oled import enrolment, new_game, phones, stick
from quartermaster.device.oled.games import saved_games
from quartermaster.device.oled.pages import Choice, Context, Go, Menu, Page, confirm, notice, once
from quartermaster.device.present.hardware import trouble_lines
from quartermaster.device.present.kinds import help_lines
from quartermaster.rules.schema import tidy


def box_menu(context: Context) -> Page:
    choices = [
        *elsewhere(context),
        new_game.entry(),
        Choice(_("Saved games…"), open=once(saved_games)),
        Choice(_("Import a game…"), open=once(_imports)),
        Choice(_("Cards…"), open=enrolment.menu),
        Choice(_("Phones…"), open=phones.menu),
        stick.entry(context),
        Choice(_("Language…"), open=_languages),
        Choice(_("Help"), open=help_page),
        Choice(_("Shut down…"), open=_shut_down),
    ]
    if context.troubles:
        lines = [line for health in context.troubles.values() for line in trouble_lines(health)]
        choices.insert(0, Choice(_("Faults…"), open=notice(_("Faults"), *lines)))
    return Menu(_("The box"), choices)


def elsewhere(context: Context) -> list[Choice]:
    """The ways between a campaign and its open battles."""
    return [
        Choice(
            _("Go to {battle}").format(battle=name) if name else _("Back to the campaign"),
            orders.ShowBattle(name),
        )
        for name in context.catalogue.elsewhere()
    ]


def help_page(context: Context) -> Page | None:
    return notice(_("Help"), *help_lines(context.scenario))(context)


def welcome(context: Context) -> Page:
    """A new box's first screen. The demo lies under it, set for the box to draw."""
    choices = [Choice(_("Try the demo now"), then=Go.HOME, detail=[_("No cards needed")])]
    if lacking := enrolment.deck_lacks(context):
        choices.append(Choice(_("Enrol a numbered deck"), open=partial(enrolment.asking, lacking)))
    else:
        choices.append(new_game.entry())
    return Menu("Quartermaster", [*choices, Choice(_("Language…"), open=_languages)])


def _imports(context: Context) -> Page:
    files = context.catalogue.exported()
    return Menu(_("Import"), [Choice(tidy(file.stem), orders.ImportGame(file)) for file in files])


def _languages(context: Context) -> Page:
    choices = [Choice(name, orders.Speak(code), Go.HOME) for code, name in LANGUAGES.items()]
    return Menu(_("Language"), choices)


def _shut_down(context: Context) -> Page | None:
    bye = notice(_("Shutting down"), _("Unplug when the green light stays off."))
    choice = Choice(_("Shut down"), orders.PowerOff(), Go.HOME, bye)
    return confirm(_("Shut down?"), [_("Every game is saved.")], choice)(context)
