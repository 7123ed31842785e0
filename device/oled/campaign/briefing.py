"""A seat's news. T5: however much there is, it takes one press, so the room learns nothing."""

from collections.abc import Sequence
from dataclasses import replace

from quartermaster.device.i18n import _
from quartermaster.device.oled.campaign.seat import sheet_of
from quartermaster.device.oled.pages import Choice, Context, Go, Page, PageMaker, Prompt


def page(title: str, lead: Sequence[str], onward: PageMaker | None, context: Context) -> Page:
    sheet, ok = sheet_of(context), Choice(_("OK"), then=Go.BACK, open=onward)
    text = [*lead, *sheet.briefing] or [_("No news.")]
    return Prompt(title, text, ok, once_read=replace(ok, do=sheet.seen.command))


def of_turn(context: Context) -> Page:
    sheet = sheet_of(context)
    return page(sheet.turn, sheet.ending, None, context)


def count(context: Context) -> str:
    """A second line for the row that leads to the news."""
    n = len(sheet_of(context).briefing)
    return "\n" + _("News: {n}").format(n=n) if n else ""
