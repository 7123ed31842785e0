"""What a general's or the GM's card opens."""

from dataclasses import replace
from functools import partial

from quartermaster.device.game.orders import OpenSeat
from quartermaster.device.i18n import _
from quartermaster.device.oled import enrolment, phones
from quartermaster.device.oled.campaign import truce
from quartermaster.device.oled.offers import choice, choices
from quartermaster.device.oled.pages import Choice, Context, Go, Menu, Page, Prompt
from quartermaster.device.present import kinds
from quartermaster.device.present.campaign import battles, news, offers
from quartermaster.device.present.model import Group
from quartermaster.device.present.names import turn_name
from quartermaster.rules.scenario import GM


def tapped(seat: str, context: Context) -> Choice:
    if not context.cards.sealed and enrolment.missing(context):  # later, nobody could consent
        return Choice(then=Go.CLOSE, open=enrolment.before_play(context))
    if seat == context.view.viewer:
        return Choice(then=Go.CLOSE)
    return Choice(do=OpenSeat(), then=Go.CLOSE, seat=seat, open=greeting)


def greeting(context: Context) -> Page | None:
    """This turn's news, and then for a general the truce question."""
    view = context.campaign
    question = None if view.viewer == GM else truce.question
    if lines := news.news(view, context.cards.replaced):
        read = Choice(_("OK"), then=Go.BACK, open=question)
        return Prompt(turn_name(view.turn), lines, read, read_on=True)
    return question(context) if question else None


def home(context: Context) -> Page:
    view = context.campaign
    if view.viewer == GM:
        news_of_turn = partial(_once_turn_ends, view.turn)
        rows = [replace(choice(offer), open=news_of_turn) for offer in offers.marker(view)]
        rows += [*map(choice, battles.new(view)), *choices(_sides, context, Go.BACK)]
    else:
        own = choices(lambda now: offers.for_side(view.viewer, now.campaign), context, Go.BACK)
        own[0] = replace(own[0], open=truce.question)  # T5: not by a dial, which can be heard
        rows = own + [choice(o, Go.CLOSE if o.confirm else Go.STAY) for o in offers.marker(view)]
        rows += map(choice, battles.new(view))
    rows[:0] = choices(lambda now: battles.listed(now.campaign), context, Go.HOME)
    rows += choices(lambda now: offers.endings(now.campaign), context, Go.CLOSE)
    if undo := kinds.undo(view):
        rows.append(choice(undo))
    replaced = news.replacements(context.cards.replaced, view)
    rows += [
        Choice(_("Phones…"), open=phones.menu),
        Choice(_("Close"), None, Go.CLOSE, None, replaced),
    ]
    return Menu(_("Turn {turn}: {phase}").format(turn=view.turn, phase=news.marker(view)), rows)


def _once_turn_ends(turn: int, context: Context) -> Page | None:
    return greeting(context) if context.view.turn != turn else None


def _sides(context: Context) -> list[Group]:
    view = context.campaign
    return [
        Group(
            id_,
            view.side_names[id_],
            partial(offers.for_side, id_, view),
            [news.points(side), news.request(side)],
        )
        for id_, side in view.sides.items()
    ]
