"""What the box shows to the whole room during a campaign."""

from quartermaster.device.i18n import _
from quartermaster.device.oled.box_menu import elsewhere
from quartermaster.device.oled.campaign import private
from quartermaster.device.oled.campaign.seat import sheet_of
from quartermaster.device.oled.pages import Choice, Context, Menu, Page, Prompt
from quartermaster.device.present.names import leading_on


def home(context: Context) -> Page:
    sheet = sheet_of(context)
    if sheet.seated:
        return private.home(context)
    now = sheet.now
    ways = elsewhere(context)
    if len(ways) > 1:
        title = _("Battles")
        ways = [Choice(leading_on(title), open=lambda now: Menu(title, elsewhere(now)))]
    return Prompt(now.kicker, now.lines, next(iter(ways), None), verdict=now.title, hint=now.hint)
