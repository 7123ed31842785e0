"""What the box shows to the whole room during a campaign."""

from quartermaster.device.oled.box_menu import elsewhere
from quartermaster.device.oled.campaign import private
from quartermaster.device.oled.pages import Context, Page, Prompt
from quartermaster.device.present.campaign import news
from quartermaster.rules.scenario import TABLE


def home(context: Context) -> Page:
    if context.view.viewer != TABLE:
        return private.home(context)
    now = news.standing(context.campaign, context.cards.replaced)
    return Prompt(now.kicker, now.lines, elsewhere(context), verdict=now.title, hint=now.hint)
