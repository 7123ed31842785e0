"""A card that the box does not know may take a lost one's place; in a campaign, by consent (C5)."""

from functools import partial

from quartermaster.device.game import custody, packs
from quartermaster.device.game.orders import Enrol
from quartermaster.device.i18n import _
from quartermaster.device.oled.pages import (
    Choice,
    Context,
    Go,
    Menu,
    Page,
    Prompt,
    notice,
)
from quartermaster.device.present.names import card_name, deck_card_name


def invited(seat: str, context: Context) -> Page:
    """C5: the GM has agreed by phone to a new card for this seat."""

    def on_tap(tag: str) -> Choice:
        return Choice() if tag in context.cards.owners else _enrolled("", seat, tag, context)

    name = card_name(seat, context.scenario)
    return Prompt(_("Tap the card of"), verdict=name, on_tap=on_tap, awaits=seat, fleeting=True)


def unknown(tag: str, context: Context) -> Page | None:
    spare = [card for card, its in context.catalogue.tags.deck.items() if its == tag]
    if spare and packs.deck_is_in_use(context.scenario):
        return notice(deck_card_name(spare[0]), _("Not in this game. Leave it out."))(context)
    enrol = Choice(_("Enrol it"), open=partial(_whose, tag))
    return Prompt(_("Unknown card"), [_("Nothing has changed."), _("BACK cancels.")], enrol)


def _whose(tag: str, context: Context) -> Page:
    choices = []
    for card in sorted(context.scenario.cards, key=lambda card: card in context.cards.tags):
        name = card_name(card, context.scenario)
        if context.cards.sealed:
            choices.append(
                Choice(name, then=Go.HOME, open=partial(_consent, card, tag, frozenset()))
            )
        else:
            choices.append(_enrolled(name, card, tag, context))
    return Menu(_("Whose card is it?"), choices)


def _enrolled(label: str, card: str, tag: str, context: Context) -> Choice:
    done = notice(_("Card enrolled"), card_name(card, context.scenario))
    return Choice(label, Enrol(card, tag, agreed=context.cards.sealed), Go.HOME, done)


def _consent(seat: str, tag: str, agreed: frozenset[str], context: Context) -> Page:
    """C5. Each taps and then presses, so that a tap out of habit agrees to nothing."""
    groups = custody.consenters(context.scenario, context.view, seat)
    about = _("New card for {seat}.").format(seat=card_name(seat, context.scenario))

    def on_tap(tapped: str) -> Choice:
        owner = context.cards.owners.get(tapped)
        if owner is None or not any(owner in group for group in groups):
            return Choice()
        now = agreed | {owner}
        if any(now.issuperset(group) for group in groups):
            agree = _enrolled(_("I agree"), seat, tag, context)
        else:
            agree = Choice(_("I agree"), then=Go.BACK, open=partial(_consent, seat, tag, now))
        title = card_name(owner, context.scenario)
        page = Prompt(title, [about, _("BACK cancels.")], agree, fleeting=True)
        return Choice(then=Go.BACK, open=lambda context: page)

    names = ", ".join(card_name(s, context.scenario) for s in groups[0] if s not in agreed)
    text = [_("Must tap to agree: {names}").format(names=names), about]
    return Prompt(_("Consent needed"), text, hint=_("BACK cancels."), on_tap=on_tap, fleeting=True)
