"""What the box shows to the whole room during a campaign."""

from dataclasses import replace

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
    match elsewhere(context):
        case []:
            way = None
        case [only]:  # the lines have its name, for which the footer has no room
            way = replace(only, label=_("Battle"))
        case _:
            title = _("Battles")
            way = Choice(leading_on(title), open=lambda now: Menu(title, elsewhere(now)))
    return Prompt(now.kicker, now.lines, way, verdict=now.title, hint=now.hint)
