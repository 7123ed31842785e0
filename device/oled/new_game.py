"""Choosing a scenario, and how to start it."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from quartermaster.device.errors import UserError
from quartermaster.device.game import deck, orders
from quartermaster.device.i18n import _
from quartermaster.device.oled.enrolment import Round, asking
from quartermaster.device.oled.pages import (
    SIGNS,
    Choice,
    Context,
    Fork,
    Go,
    Page,
    Prompt,
    notice,
    once,
)
from quartermaster.device.oled.picker import picker
from quartermaster.device.present.kinds import preview
from quartermaster.drivers.signals import Button
from quartermaster.rules.scenario import Scenario
from quartermaster.rules.schema import tidy


def entry() -> Choice:
    return Choice(_("New game…"), open=once(_scenarios))


def _scenarios(context: Context) -> Page | None:
    paths = context.catalogue.scenarios()
    choices = [Choice(tidy(path.stem), open=once(partial(start, path))) for path in paths]
    return picker(_("New game"), lambda now: choices, context)


def start(path: Path, context: Context) -> Page | None:
    """UP and DOWN start it, since it may have been ROLL that picked it, and ROLL may come twice."""
    try:
        scenario = context.catalogue.scenario(path)
    except UserError as error:
        return notice(_("Bad scenario"), *map(tidy, str(error).splitlines()))(context)
    shown = preview(scenario)
    starts = [Choice(words, orders.StartGame(path, gm)) for words, gm in shown.starts.items()]
    if deck.suits(scenario):
        starts = [_numbered(path, scenario, context), replace(starts[0], label=_("Its own cards"))]
    details = notice(scenario.name, shown.size, _("The present game is kept."), *shown.notes)
    keys = dict(zip((Button.DOWN, Button.UP), starts, strict=False))
    keys[Button.ROLL] = Choice(_("Details"), open=details)
    return Fork(scenario.name, {button: keys[button] for button in SIGNS if button in keys})


def _numbered(path: Path, scenario: Scenario, context: Context) -> Choice:
    """The refusal leads on to the cards that are lacking, and those back to the start."""
    have = context.catalogue.tags.deck
    if not (why := deck.shortfall(have, scenario)):
        return Choice(_("Numbered deck"), orders.StartGame(path, numbered=True))
    lacking = Round(deck.lacking(have, scenario), numbered=True, after=once(partial(start, path)))
    enrol = Choice(_("Enrol them now"), then=Go.HOME, open=partial(asking, lacking))
    refusal = Prompt(_("Refused"), [why], enrol, read_on=True)
    return Choice(_("Numbered deck"), open=lambda now: refusal, complaint=why)
