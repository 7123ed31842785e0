"""Teaching the box which tag is on which card."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from quartermaster.device.game import deck, packs
from quartermaster.device.game.cards import reassigned
from quartermaster.device.game.orders import EnrolCards, UsePack
from quartermaster.device.i18n import N_, _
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
from quartermaster.device.oled.picker import picker
from quartermaster.device.present.games import PACKS
from quartermaster.device.present.names import card_name, deck_card_name, leading_on
from quartermaster.drivers.signals import Button
from quartermaster.rules.scenario import STOP_CARDS

USUAL_NEEDS = packs.Needs()
ROUNDS = {
    "missing": N_("Enrol missing cards"),
    "more": N_("Add cards"),
    "stop-card": N_("Add a stop card"),
    "again": N_("Enrol all again"),
}


def missing(context: Context) -> tuple[str, ...]:
    if context.cards.unused:
        return ()
    return tuple(card for card in context.scenario.cards if card not in context.cards.tags)


@dataclass(frozen=True, slots=True)
class Round:
    """Cards to tap in turn: the game's own, or the numbered deck's."""

    cards: Sequence[str]
    numbered: bool = False
    afresh: bool = False  # nothing changes until the last, so that it can be given up
    n: int = 0
    taken: Mapping[str, str] = field(default_factory=dict)  # the tags so far, when afresh
    stray: str = ""  # the tag just tapped, if it is another card's
    after: PageMaker | None = None


def before_play(context: Context) -> PageMaker:
    """A game that has not begun asks for the cards that it does not know yet."""
    return partial(asking, Round(missing(context)))


def own_rounds(context: Context) -> dict[str, Round]:
    """What can be enrolled of the game's own cards, under the keys of ROUNDS."""
    if context.cards.sealed:
        return {}
    rounds = {
        "missing": Round(missing(context)),
        "again": Round(tuple(context.scenario.cards), afresh=True),
    }
    return {name: round_ for name, round_ in rounds.items() if round_.cards}


def deck_lacks(context: Context, needs: packs.Needs = USUAL_NEEDS) -> Round | None:
    have = context.catalogue.tags.deck
    lacking = [card for card in needs.cards(have) if card not in have]
    return Round(lacking, numbered=True, after=_how_complete) if lacking else None


def _how_complete(context: Context) -> Page | None:
    if deck_lacks(context):
        return None  # cards were skipped, and the menu below offers them again
    return notice(_("Numbered deck"), _("The deck is complete."))(context)


def deck_rounds(context: Context, needs: packs.Needs = USUAL_NEEDS) -> dict[str, Round]:
    """Likewise of the numbered deck."""
    have = context.catalogue.tags.deck
    usual = deck.cards(have)
    more = range(max(deck.size(have), deck.USUAL_SIZE) + 1, deck.LARGEST + 1)
    next_stop = next(([card] for card in STOP_CARDS if card not in usual), [])
    rounds = {
        "missing": deck_lacks(context, needs),
        "more": Round([*map(deck.card, more)], numbered=True),
        "stop-card": Round(next_stop, numbered=True),
        "again": Round([c for c in usual if c in have], numbered=True, afresh=True),
    }
    return {name: round_ for name, round_ in rounds.items() if round_ and round_.cards}


def menu(context: Context) -> Page:
    if context.scenario.numbers:
        return Menu(_("Numbered deck"), [*deck_menu(context).choices, _usual_pack(context)])
    lost = notice(_("Lost card"), _("To replace a lost card, tap the new one."))
    rows = _rows(own_rounds(context))
    rows += [
        Choice(_("Replace a lost card"), open=lost),
        Choice(leading_on(_("Numbered deck")), open=deck_menu),
        _usual_pack(context),
    ]
    return Menu(_("Cards"), rows)


def _usual_pack(context: Context) -> Choice:
    """It is also how a campaign's battles come to be played with no cards."""
    usual = context.catalogue.settings.usual_pack
    choices = [Choice(_(name), UsePack(pack), Go.BACK) for pack, name in PACKS.items()]
    page = Menu(_("Usual cards"), choices, list(PACKS).index(usual) if usual else 0)
    detail = [_(PACKS[usual])] if usual else []
    return Choice(leading_on(_("Usual cards")), open=lambda now: page, detail=detail)


def deck_menu(context: Context) -> Menu:
    rows = _rows(deck_rounds(context))
    if context.catalogue.tags.deck:
        lost = partial(picker, _("Lost card"), _replacements)
        rows.insert(-1, Choice(_("Replace a lost card"), open=lost))
    return Menu(_("Numbered deck"), rows)


def _rows(rounds: dict[str, Round]) -> list[Choice]:
    return [
        Choice(_(ROUNDS[name]), then=Go.HOME, open=partial(asking, round_))
        for name, round_ in rounds.items()
    ]


def _replacements(context: Context) -> list[Choice]:
    def replacing(card: str, lost: str) -> Choice:
        name = deck_card_name(card)

        def done(now: Context) -> Page | None:
            skipped = now.catalogue.tags.deck.get(card) == lost
            return None if skipped else notice(_("Card enrolled"), name)(now)

        round_ = Round([card], numbered=True, after=done)
        return Choice(name, then=Go.HOME, open=partial(asking, round_))

    return [replacing(card, tag) for card, tag in context.catalogue.tags.deck.items()]


def asking(round_: Round, context: Context) -> Page | None:
    """Names a card, takes its tap and moves on."""
    cards, n = round_.cards, round_.n
    if n == len(cards) or (context.cards.sealed and not round_.numbered):
        return round_.after(context) if round_.after else None
    name, owners = _name(cards[n], round_, context), _owners(round_, context)

    def go_to(place: int, tags: Mapping[str, str], label: str = "") -> Choice:
        keep = tags
        if round_.afresh:
            tags = reassigned(round_.taken, tags)
            keep = tags if place == len(cards) else {}
        order = EnrolCards(keep, round_.numbered) if keep else None
        then = replace(round_, n=place, taken=tags, stray="")
        return Choice(label, order, Go.BACK, partial(asking, then))

    def on_tap(tag: str) -> Choice:
        if tag not in owners:
            return go_to(n + 1, {cards[n]: tag})
        again = partial(asking, replace(round_, stray=tag))
        return Choice(then=Go.BACK, open=again, complaint=_("Already enrolled"))

    text, anyway = [_("BACK cancels.") if round_.afresh else _("BACK stops here.")], None
    if owner := owners.get(round_.stray):
        text = [_("That was {owner}.").format(owner=owner)]
        anyway = go_to(n + 1, {cards[n]: round_.stray}, _("Use it anyway"))
    return Prompt(
        _("Tap") if round_.numbered else _("Tap the card of"),
        text,
        anyway,
        verdict=name,
        hint=_("▲ back  ▼ skip"),
        corner="" if round_.numbered else f"{n + 1}/{len(cards)}",
        keys={Button.UP: go_to(max(n - 1, 0), {}), Button.DOWN: go_to(n + 1, {})},
        on_tap=on_tap,
        awaits=cards[n],
    )


def _owners(round_: Round, context: Context) -> dict[str, str]:
    """The tags that are spoken for, and the name of each one's card."""
    box, to_come = context.catalogue, set(round_.cards[round_.n :])
    kept = box.tags.deck if round_.numbered else context.cards.tags
    tags = (round_.taken if round_.afresh else kept).items()
    own = {tag: _name(card, round_, context) for card, tag in tags if card not in to_come}
    if round_.numbered:
        return own | {tag: _("A campaign's card") for tag in box.tags.of_seats}
    if packs.deck_is_in_use(context.scenario):
        mine = context.cards.owners
        return own | {tag: deck_card_name(c) for c, tag in box.tags.deck.items() if tag not in mine}
    return own


def _name(card: str, round_: Round, context: Context) -> str:
    return deck_card_name(card) if round_.numbered else card_name(card, context.scenario)
