"""Teaching the box which tag is on which card."""

from functools import partial

from quartermaster.device.game.orders import Enrol
from quartermaster.device.i18n import _
from quartermaster.device.oled.pages import (
    Choice,
    Context,
    Go,
    Menu,
    Page,
    PageMaker,
    Prompt,
    notice,
)
from quartermaster.device.present.names import card_name
from quartermaster.drivers.signals import Button
from quartermaster.rules.campaign.rights import consenters
from quartermaster.rules.scenario import CampaignScenario


def missing(context: Context) -> tuple[str, ...]:
    return tuple(card for card in context.scenario.cards if card not in context.cards.tags)


def before_play(context: Context) -> PageMaker:
    """A game that has not begun asks for the cards that it does not know yet."""
    return partial(in_turn, missing(context), 0)


def menu(context: Context) -> Page:
    if context.cards.sealed:
        return Prompt(_("Cards"), [_("To replace a lost card, tap the new one.")])
    choices = [
        (_("Enrol missing cards"), missing(context)),
        (_("Enrol all again"), tuple(context.scenario.cards)),
    ]
    lost = notice(_("Lost card"), _("To replace a lost card, tap the new one."))
    wizards = [
        Choice(label, then=Go.HOME, open=partial(in_turn, c, 0)) for label, c in choices if c
    ]
    return Menu(_("Cards"), [*wizards, Choice(_("Replace a lost card"), open=lost)])


def in_turn(cards: tuple[str, ...], n: int, context: Context) -> Page | None:
    """Names a card, takes its tap and moves on."""
    if n == len(cards) or context.cards.sealed:
        return None

    def enrol(tag: str, label: str = "") -> Choice:
        return Choice(label, Enrol(cards[n], tag), Go.BACK, partial(in_turn, cards, n + 1))

    def on_tap(tag: str) -> Choice:
        owner = context.cards.owners.get(tag)
        if owner is None or owner in cards[n:]:
            return enrol(tag)
        text = _("That card is {owner}. Tap another for {card}.").format(
            owner=card_name(owner, context.scenario), card=card_name(cards[n], context.scenario)
        )
        page = Prompt(_("Already enrolled"), [text], enrol(tag, _("Use it anyway")), on_tap=on_tap)
        return Choice(then=Go.BACK, open=lambda now: None if now.cards.sealed else page)

    return Prompt(
        _("Tap the card of"),
        verdict=card_name(cards[n], context.scenario),
        hint=_("▲ back  ▼ skip"),
        corner=f"{n + 1}/{len(cards)}",
        keys={
            Button.UP: Choice(then=Go.BACK, open=partial(in_turn, cards, max(n - 1, 0))),
            Button.DOWN: Choice(then=Go.BACK, open=partial(in_turn, cards, n + 1)),
        },
        on_tap=on_tap,
        awaits=cards[n],
    )


def invited(seat: str, context: Context) -> Page:
    """C5: the GM has agreed by phone to a new card for this seat."""

    def on_tap(tag: str) -> Choice:
        return Choice() if tag in context.cards.owners else _enrolled("", seat, tag, context)

    name = card_name(seat, context.scenario)
    return Prompt(_("Tap the card of"), verdict=name, on_tap=on_tap, awaits=seat, fleeting=True)


def unknown(tag: str, context: Context) -> Page:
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
    assert isinstance(context.scenario, CampaignScenario)
    groups = consenters(context.scenario, seat)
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
