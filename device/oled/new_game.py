"""Choosing a scenario, and how to start it."""

from functools import partial
from pathlib import Path

from quartermaster.device.errors import UserError
from quartermaster.device.game import orders
from quartermaster.device.i18n import _
from quartermaster.device.oled.pages import Choice, Context, Menu, Page, notice, once
from quartermaster.device.present.kinds import preview
from quartermaster.rules.schema import tidy


def menu(context: Context) -> Page:
    paths = context.catalogue.scenarios()
    return Menu(_("New game"), [Choice(tidy(p.stem), open=once(partial(start, p))) for p in paths])


def start(path: Path, context: Context) -> Page | None:
    try:
        scenario = context.catalogue.scenario(path)
    except UserError as error:
        return notice(_("Bad scenario"), *map(tidy, str(error).splitlines()))(context)
    starts = preview(scenario).starts.items()
    choices = [Choice(words, orders.StartGame(path, gm)) for words, gm in starts]
    return Menu(scenario.name, [*choices, Choice(_("The present game is kept."))])
