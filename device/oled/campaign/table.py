"""What the box shows to the whole room during a campaign."""

from quartermaster.device.i18n import _
from quartermaster.device.oled.box_menu import elsewhere
from quartermaster.device.oled.campaign import private
from quartermaster.device.oled.pages import Choice, Context, Menu, Page, Prompt
from quartermaster.device.present.campaign import news
from quartermaster.device.present.names import leading_on
from quartermaster.rules.scenario import TABLE


def home(context: Context) -> Page:
    if context.view.viewer != TABLE:
        return private.home(context)
    now = news.standing(context.campaign, context.cards.notices(TABLE))
    ways = elsewhere(context)
    if len(ways) > 1:
        title = _("Battles")
        ways = [Choice(leading_on(title), open=lambda now: Menu(title, elsewhere(now)))]
    return Prompt(now.kicker, now.lines, next(iter(ways), None), verdict=now.title, hint=now.hint)
