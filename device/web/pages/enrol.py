"""Follows the box while it learns which tag is on which card."""

from msgspec import Struct

from quartermaster.device.web.html import Child, Html, h
from quartermaster.device.web.pages import controls, frame, setup
from quartermaster.device.web.pages.frame import icon, panel
from quartermaster.device.words import _
from quartermaster.device.words.names import card_name
from quartermaster.rules.scenario import CampaignScenario, Scenario


class Roll(Struct, frozen=True):
    scenario: Scenario
    missing: tuple[str, ...]
    awaited: str  # the card that the box is asking for, if any
    sealed: bool


def page(roll: Roll) -> Html:
    cards = roll.scenario.cards
    known = len(cards) - len(roll.missing)
    count = _("Enrolled: {known} of {all}").format(known=known, all=len(cards))
    return frame.subpage(
        roll.scenario.name,
        h(f"section.panel.now.{'active' * bool(roll.awaited)}", _next(roll), aria_live="polite"),
        panel(
            "deck",
            _("Cards"),
            h("progress", value=known, max=len(cards), aria_label=count),
            h("ul.cards", (_card(card, roll) for card in cards)),
            setup.downloads(),
            note=h("p.count", count),
        ),
    )


def _next(roll: Roll) -> Child:
    if roll.sealed and not roll.awaited:
        buttons = (
            controls.post("setup/enrol", card_name(seat, roll.scenario), {"seat": seat})
            for seat in roll.scenario.cards
        )
        return h("h2", _("Whose new card is it?")), h("div.choices", buttons)
    advice = None
    if isinstance(roll.scenario, CampaignScenario) and roll.missing and not roll.sealed:
        first = _("Enrol the cards first. Once a seat's page is opened, a new card needs consent.")
        advice = h("p.hint", first)
    if roll.awaited:
        name = card_name(roll.awaited, roll.scenario)
        return h("p.kicker", _("Tap the card of")), h("h2", name), advice
    again = _("Enrol missing cards") if roll.missing else _("Enrol all again")
    return (
        h("h2", _("Some cards are missing") if roll.missing else _("Every card is enrolled")),
        advice,
        h(
            "div.choices",
            h("a.button.primary", _("Play"), href="./"),
            h("a.button", _("Links for phones"), href="links"),
            controls.post("setup/enrol", again, {}),
        ),
    )


def _card(card: str, roll: Roll) -> Html:
    name = card_name(card, roll.scenario)
    if card in roll.missing:
        return h("li.missing", name, aria_current=card == roll.awaited and "step")
    return h("li", icon("check"), name, h("span.unseen", _("Card enrolled")))
