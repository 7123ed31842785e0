"""A seat's news. T5: however much there is, it takes one press, so the room learns nothing."""

from collections.abc import Sequence
from dataclasses import replace

from quartermaster.device.game.orders import Look
from quartermaster.device.i18n import _
from quartermaster.device.oled.pages import Choice, Context, Go, Page, PageMaker, Prompt
from quartermaster.device.present.campaign import changes, news
from quartermaster.device.present.names import turn_name


def page(title: str, lead: Sequence[str], onward: PageMaker | None, context: Context) -> Page:
    ok = Choice(_("OK"), then=Go.BACK, open=onward)
    text = [*lead, *_lines(context)] or [_("No news.")]
    return Prompt(title, text, ok, once_read=replace(ok, do=Look()))


def of_turn(context: Context) -> Page:
    view = context.campaign
    lead = [_("Game over"), *news.ending(view)] if view.over else []
    return page(turn_name(view.turn, view.last_turn), lead, None, context)


def count(context: Context) -> str:
    """A second line for the row that leads to the news."""
    n = len(_lines(context))
    return "\n" + _("News: {n}").format(n=n) if n else ""


def _lines(context: Context) -> list[str]:
    view = context.campaign
    standing = news.news(view, context.cards.notices(view.viewer))
    return standing + [line for line in changes.lines(context.unseen, view) if line not in standing]
