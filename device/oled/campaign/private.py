"""What a general's or the GM's card opens."""

from dataclasses import replace
from functools import partial

from quartermaster.device.game.orders import OpenSeat
from quartermaster.device.i18n import _
from quartermaster.device.oled import enrolment, phones
from quartermaster.device.oled.campaign import briefing, entries, marker, truce
from quartermaster.device.oled.offers import choice, choices
from quartermaster.device.oled.pages import Choice, Context, Go, Menu, Page
from quartermaster.device.present import kinds
from quartermaster.device.present.campaign import battles, news, offers
from quartermaster.device.present.model import Group
from quartermaster.rules.scenario import GM


def tapped(seat: str, context: Context) -> Choice:
    if not context.cards.sealed and enrolment.missing(context):  # later, nobody could consent
        return Choice(then=Go.CLOSE, open=enrolment.before_play(context))
    if seat == context.view.viewer:
        return Choice(then=Go.CLOSE)
    return Choice(do=OpenSeat(), then=Go.CLOSE, seat=seat, open=greeting)


def greeting(context: Context) -> Page | None:
    view = context.campaign
    if view.over:
        return briefing.of_turn(context)
    if view.viewer != GM:
        return truce.question(context)
    to_settle = any(battle.decided for battle in view.battles.values())
    return None if to_settle else entries.first_step(context)  # the menu begins with the battles


def home(context: Context) -> Page:
    view = context.campaign
    rows = choices(lambda now: battles.listed(now.campaign), context, Go.HOME)
    rows += (
        choice(offer, Go.CLOSE if offer.confirm else Go.STAY) for offer in offers.verdicts(view)
    )
    told = Choice(_("News…"), open=briefing.of_turn)
    if view.viewer == GM:
        rows += [told, *[Choice(_("Turn, entries…"), open=entries.first_step)] * (not view.over)]
        rows += [*map(choice, battles.new(view)), *choices(_sides, context, Go.BACK)]
    else:
        own = choices(lambda now: offers.for_side(view.viewer, now.campaign), context, Go.BACK)
        own[0] = replace(own[0], open=truce.question)  # T5: not by a dial, which can be heard
        rows += own + [choice(o, Go.CLOSE if o.confirm else Go.STAY) for o in offers.marker(view)]
        rows += [*map(choice, battles.new(view)), told]
    rows += choices(lambda now: offers.endings(now.campaign), context, Go.CLOSE)
    rows += map(choice, filter(None, [*offers.take_back(view), kinds.undo(view)]))
    replaced = news.replacements(context.cards.replaced, view)
    rows += [
        Choice(_("Phones…"), open=phones.menu),
        Choice(_("Close"), None, Go.CLOSE, None, replaced),
    ]
    return Menu(marker.title(view), rows)


def _sides(context: Context) -> list[Group]:
    view = context.campaign
    return [
        Group(
            id_,
            view.side_names[id_],
            partial(offers.for_side, id_, view),
            [news.points(side), news.request(side.request)],
        )
        for id_, side in view.sides.items()
    ]
