"""Asks a running campaign's GM, or without one its generals, to agree to something (C5)."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import cast

from msgspec import structs

from quartermaster.device.game.custody import Guarded
from quartermaster.device.game.orders import Guardable, Order, StartGame
from quartermaster.device.game.saved_games import Listing
from quartermaster.device.i18n import _
from quartermaster.device.oled.pages import Choice, Context, Go, Page, PageMaker, Prompt, legend
from quartermaster.device.present.games import title
from quartermaster.device.present.names import card_name
from quartermaster.drivers.signals import Button


@dataclass(frozen=True, slots=True)
class Asking:
    campaigns: list[Guarded]  # those still to be asked, in turn
    warning: str
    then: Callable[[str, frozenset[int]], Choice]  # given its label, and who has agreed
    optional: bool = False  # it can go on without a campaign
    agreed: frozenset[int] = frozenset()
    seats: frozenset[str] = frozenset()  # those of the first campaign that have agreed


def for_order(campaigns: list[Guarded], order: Guardable) -> PageMaker:
    def again(label: str, agreed: frozenset[int]) -> Choice:
        with_consent = structs.replace(order, agreed=order.agreed | agreed)
        return Choice(label, cast(Order, with_consent), Go.BACK)

    if isinstance(order, StartGame):
        warning = _("A new game of it shows every side's opening figures.")
    else:
        warning = other_copy()
    return partial(page, Asking(campaigns, warning, again))


def other_copy() -> str:
    return _("Another copy of it will be played, which may be an earlier one.")


def page(asking: Asking, context: Context) -> Page:
    """Each taps and then presses, so that habit agrees to nothing."""
    campaign = asking.campaigns[0]
    waiting = [seat for seat in campaign.tags if seat not in asking.seats]

    def name(seat: str) -> str:
        return campaign.names.get(seat) or card_name(seat, context.scenario)

    def on_tap(tapped: str) -> Choice:
        tags = campaign.tags
        if not all(tags.values()):
            tags = {**context.catalogue.dealt(campaign.number)}
        seat = next((seat for seat in waiting if tags.get(seat) == tapped), None)
        if seat is None:
            return Choice()
        if waiting == [seat]:
            agree = _onward(_("I agree"), asking, asking.agreed | {campaign.number})
        else:
            others = partial(page, replace(asking, seats=asking.seats | {seat}))
            agree = Choice(_("I agree"), None, Go.BACK, others)
        question = Prompt(name(seat), [asking.warning], agree, read_on=True, fleeting=True)
        return Choice(then=Go.BACK, open=lambda context: question)

    must = _("Must tap to agree: {names}").format(names=", ".join(map(name, waiting)))
    text = [must, title(Listing(campaign.number, campaign.name))]
    keys = {}
    if asking.optional:  # not under ROLL, which may be the last one's "I agree" pressed twice
        keys[Button.DOWN] = _onward(_("Leave it out"), asking, asking.agreed)
    [hint] = legend(keys) or [_("BACK cancels.")]
    return Prompt(_("Consent needed"), text, None, hint, keys=keys, on_tap=on_tap, fleeting=True)


def _onward(label: str, asking: Asking, agreed: frozenset[int]) -> Choice:
    _asked, *others = asking.campaigns
    if not others:
        return asking.then(label, agreed)
    rest = replace(asking, campaigns=others, agreed=agreed, seats=frozenset())
    return Choice(label, None, Go.BACK, partial(page, rest))
