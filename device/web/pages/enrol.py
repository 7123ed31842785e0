"""Follows the box while it learns which tag is on which card."""

from msgspec import Struct

from quartermaster.device.i18n import _
from quartermaster.device.present.names import card_name
from quartermaster.device.web.html import Child, Html, h
from quartermaster.device.web.pages import controls, frame, scenario
from quartermaster.device.web.pages.frame import icon, panel
from quartermaster.rules.scenario import Scenario


class Progress(Struct, frozen=True):
    scenario: Scenario
    missing: tuple[str, ...]
    awaited: str  # the card that the box is asking for, if any
    sealed: bool


def page(progress: Progress) -> Html:
    cards = progress.scenario.cards
    known = len(cards) - len(progress.missing)
    count = _("Enrolled: {known} of {all}").format(known=known, all=len(cards))
    return frame.subpage(
        progress.scenario.name,
        h(
            f"section.panel.now.{'active' * bool(progress.awaited)}",
            _next(progress),
            aria_live="polite",
        ),
        panel(
            "deck",
            _("Cards"),
            h("progress", value=known, max=len(cards), aria_label=count),
            h("ul.cards", (_card(card, progress) for card in cards)),
            scenario.downloads(),
            note=h("p.count", count),
        ),
    )


def _next(progress: Progress) -> Child:
    if progress.sealed and not progress.awaited:
        buttons = (
            controls.post("setup/enrol", card_name(seat, progress.scenario), {"seat": seat})
            for seat in progress.scenario.cards
        )
        return h("h2", _("Whose new card is it?")), h("div.choices", buttons)
    advice = None
    if progress.scenario.has_secrets and progress.missing and not progress.sealed:
        first = _("Enrol the cards first. Once a seat's page is opened, a new card needs consent.")
        advice = h("p.hint", first)
    if progress.awaited:
        name = card_name(progress.awaited, progress.scenario)
        return h("p.kicker", _("Tap the card of")), h("h2", name), advice
    again = _("Enrol missing cards") if progress.missing else _("Enrol all again")
    return (
        h("h2", _("Some cards are missing") if progress.missing else _("Every card is enrolled")),
        advice,
        h(
            "div.choices",
            h("a.button.primary", _("Play"), href="./"),
            h("a.button", _("Links for phones"), href="links"),
            controls.post("setup/enrol", again, {}),
        ),
    )


def _card(card: str, progress: Progress) -> Html:
    name = card_name(card, progress.scenario)
    if card in progress.missing:
        return h("li.missing", name, aria_current=card == progress.awaited and "step")
    return h("li", icon("check"), name, h("span.unseen", _("Card enrolled")))
