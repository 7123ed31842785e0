"""Choosing a scenario, and how to start it."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from quartermaster.device.errors import UserError
from quartermaster.device.game import deck, orders
from quartermaster.device.i18n import _
from quartermaster.device.oled.enrolment import Round, asking
from quartermaster.device.oled.pages import Choice, Context, Go, Menu, Page, Prompt, notice, once
from quartermaster.device.oled.picker import picker
from quartermaster.device.present.games import PACKS
from quartermaster.device.present.kinds import preview
from quartermaster.device.store.records import Pack
from quartermaster.rules.scenario import Scenario
from quartermaster.rules.schema import tidy


def entry() -> Choice:
    return Choice(_("New game…"), open=once(_scenarios))


def _scenarios(context: Context) -> Page | None:
    names = context.catalogue.scenarios().items()
    choices = [Choice(tidy(name), open=once(partial(start, path))) for path, name in names]
    return picker(_("New game"), lambda now: choices, context)


def start(path: Path, context: Context) -> Page | None:
    """A menu, so DOWN only scrolls. Its first row informs, so ROLL twice leaves no table."""
    try:
        scenario = context.catalogue.scenario(path)
    except UserError as error:
        return notice(_("Bad scenario"), *map(tidy, str(error).splitlines()))(context)
    shown = preview(scenario)
    details = notice(scenario.name, shown.size, _("The present game is kept."), *shown.notes)
    if deck.suits(scenario):
        starts = _with_each_pack(path, scenario, context)
    else:
        starts = [Choice(words, orders.StartGame(path, gm)) for words, gm in shown.starts.items()]
    return Menu(scenario.name, [Choice(_("Details"), open=details), *starts])


def _with_each_pack(path: Path, scenario: Scenario, context: Context) -> list[Choice]:
    """A club that has a usual pack is not asked."""
    starts = {pack: _with(pack, path, scenario, context) for pack in PACKS}
    usual = context.catalogue.settings.usual_pack
    if usual is None:
        return list(starts.values())
    as_usual = replace(starts[usual], label=_("Start"), detail=[_(PACKS[usual])])
    others = Menu(scenario.name, list(starts.values()), list(starts).index(usual))
    return [as_usual, Choice(_("With other cards…"), open=lambda now: others)]


def _with(pack: Pack, path: Path, scenario: Scenario, context: Context) -> Choice:
    """A refusal leads on to the cards that are lacking, and those back to the start."""
    have = context.catalogue.tags.deck
    why = deck.shortfall(have, scenario) if pack == "numbered" else ""
    if not why:
        return Choice(_(PACKS[pack]), orders.StartGame(path, pack=pack))
    lacking = Round(deck.lacking(have, scenario), numbered=True, after=once(partial(start, path)))
    enrol = Choice(_("Enrol them now"), then=Go.HOME, open=partial(asking, lacking))
    refusal = Prompt(_("Refused"), [why], enrol, read_on=True)
    return Choice(_(PACKS[pack]), open=lambda now: refusal, complaint=why)
