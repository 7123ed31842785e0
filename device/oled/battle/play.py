"""The screen that players see for most of a battle: what just happened, and what is next."""

from dataclasses import replace

from quartermaster.device.i18n import _
from quartermaster.device.oled import browse
from quartermaster.device.oled.battle import menus
from quartermaster.device.oled.offers import choice
from quartermaster.device.oled.pages import Choice, Context, Go, Menu, Page, Prompt
from quartermaster.device.present.battle import news, offers
from quartermaster.drivers.signals import Button
from quartermaster.rules.battle.legal import owed
from quartermaster.rules.views import BattleView

WAIT = Choice(then=Go.READ)  # it has no label, so the page's hint shows
KEYS = {"good": (Button.UP, "▲"), "second": (Button.DOWN, "▼")}


def home(context: Context) -> Page:
    """Play goes straight on from news, unless ROLL would act for a unit that it does not name."""
    view = context.battle
    page, told = _standing(view), news.latest(view)
    if told is None or context.news_read:
        return page
    to_read = Prompt(told.title, told.lines, [Choice(_("OK"), then=Go.READ)], read_on=True)
    if isinstance(page, Prompt) and view.battle.drawn and view.battle.active in (None, told.unit):
        page = replace(page, title=told.title, text=told.lines)
        if not page.keys or browse.stops(page) == 1:  # DOWN cannot both scroll and tell a roll
            to_read = page
    return replace(to_read, dice=told.dice, verdict=told.verdict)


def _standing(view: BattleView) -> Page:
    battle, now, offered = view.battle, news.standing(view), offers.in_play(view)
    choices = [choice(offer) for offer in offered]
    if battle.active in battle.scenario.trucks and not owed(battle):
        return Menu(now.title, choices)
    if offers.deployments(view):
        choices.append(Choice(_("Deploy supply"), open=menus.deployment))
    if offered and not offered[0].role:
        return Prompt(now.title, now.lines, [WAIT, *choices], now.hint)
    told = {KEYS[offer.role]: offer for offer in reversed(offered) if offer.role in KEYS}
    if not told:
        return Prompt(now.title, now.lines, choices, now.hint, read_on=not choices)
    keys = {button: choice(offer) for (button, _sign), offer in told.items()}
    hint = "  ".join(sorted(f"{sign} {offer.label}" for (_key, sign), offer in told.items()))
    if offered[0].role == "main":
        return Prompt(now.title, [hint, *now.lines][:3], choices[:1], keys=keys)
    keys[Button.ROLL] = Choice(open=menus.activation)
    return Prompt(now.title, [*now.lines, _("ROLL: options")][:3], hint=hint, keys=keys)
