"""The box's own menu: games, cards, phones, a stick, language, faults, tests and power."""

from pathlib import Path

from quartermaster.device.game import orders
from quartermaster.device.i18n import _
from quartermaster.device.oled import enrolment, new_game, phones, self_test, stick, welcome
from quartermaster.device.oled.games import saved_games
from quartermaster.device.oled.pages import (
    Choice,
    Context,
    Go,
    Menu,
    Page,
    PageMaker,
    confirm,
    notice,
    once,
)
from quartermaster.device.present.hardware import trouble_lines
from quartermaster.device.present.kinds import help_lines
from quartermaster.device.present.names import area_name
from quartermaster.rules.schema import tidy


def box_menu(context: Context) -> Page:
    """Its rows keep their places, whatever the state of the game or the hardware."""
    faults = [_("Faults")] if context.troubles else []
    choices = [
        new_game.entry(),
        Choice(_("Saved games…"), open=once(saved_games)),
        Choice(_("Import a game…"), open=once(_imports)),
        Choice(_("Cards…"), open=enrolment.menu),
        Choice(_("Phones…"), open=phones.menu),
        stick.entry(context),
        welcome.language_entry(),
        Choice(_("Help"), open=help_page, detail=faults),
        self_test.entry(),
        Choice(_("Shut down…"), open=_shut_down),
    ]
    if None in context.catalogue.elsewhere():  # so for the whole of a campaign's battle
        choices += elsewhere(context)
    return Menu(_("The box"), choices)


def elsewhere(context: Context) -> list[Choice]:
    """The ways between a campaign and its open battles."""
    return [_way_to(name, context) for name in context.catalogue.elsewhere()]


def help_page(context: Context) -> Page | None:
    """Any faults come first."""
    faults = (line for health in context.troubles.values() for line in trouble_lines(health))
    return notice(_("Help"), *faults, *help_lines(context.scenario))(context)


def _way_to(battle: str | None, context: Context) -> Choice:
    if battle is None:
        return Choice(_("Back to the campaign"), orders.ShowBattle())
    label = _("Go to {battle}").format(battle=area_name(battle, context.campaign))
    return Choice(label, orders.ShowBattle(battle))


def _imports(context: Context) -> Page:
    files = context.catalogue.exported()
    return Menu(_("Import"), [Choice(tidy(file.stem), open=_import(file)) for file in files])


def _import(file: Path) -> PageMaker:
    do_it = Choice(_("Import"), orders.ImportGame(file))
    return confirm(tidy(file.stem), [_("The present game is kept.")], do_it)


def _shut_down(context: Context) -> Page | None:
    bye = notice(_("Shutting down"), _("Unplug when the green light stays off."))
    choice = Choice(_("Shut down"), orders.PowerOff(), Go.HOME, bye)
    return confirm(_("Shut down?"), [_("Every game is saved.")], choice)(context)
