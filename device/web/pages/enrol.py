"""Follows the box while it learns which tag is on which card: a game's, or the numbered deck's."""

from typing import NamedTuple

from msgspec import Struct

from quartermaster.device.game import packs
from quartermaster.device.html import Child, Html, Value, h
from quartermaster.device.i18n import _
from quartermaster.device.web.pages import controls, frame, scenario
from quartermaster.device.web.pages.frame import icon, panel
from quartermaster.device.web.pages.scenario import DECK_PAGE


class Subject(NamedTuple):
    numbered: bool  # these are the numbered deck's cards
    needs: packs.Needs
    scenario: str | None  # the one that they are being enrolled for


class Progress(Struct, frozen=True):
    title: str
    subject: Subject
    names: dict[str, str]
    missing: tuple[str, ...]
    awaited: str  # the card that the box is asking for, if any
    rounds: dict[str, str]  # what can be enrolled, and the label of each
    roster: bool = False  # the game on the box is played with the numbered deck
    unsealed: bool = False  # a campaign, whose cards need no consent yet


def page(progress: Progress) -> Html:
    cards = progress.names
    known = len(cards) - len(progress.missing)
    count = _("Enrolled: {known} of {all}").format(known=known, all=len(cards))
    return frame.subpage(
        progress.title,
        h(
            "section.panel.now.active" if progress.awaited else "section.panel.now",
            _asking(progress) if progress.awaited else _idle(progress),
            aria_live="polite",
        ),
        panel(
            "deck",
            _("Cards"),
            h("progress", value=known, max=len(cards), aria_label=count),
            h("ul.cards", (_card(card, progress) for card in cards)),
            _downloads(progress),
            note=h("p.count", count),
        ),
        back=_way_back(progress.subject),
    )


def _way_back(subject: Subject) -> tuple[str, str] | None:
    if subject.scenario is None:
        return None
    return scenario.address_of(subject.scenario), _("Back to the scenario")


def _asking(progress: Progress) -> Child:
    return (
        h("p.kicker", _("Tap") if progress.subject.numbered else _("Tap the card of")),
        h("h2", progress.names[progress.awaited]),
        _advice(progress),
        h("div.choices", stop_button(data_on_leaving=True)),
    )


def _idle(progress: Progress) -> Child:
    rounds = (_button(label, progress, round=name) for name, label in progress.rounds.items())
    onward, words = _way_back(progress.subject) or ("./", _("Play"))
    lost = (_button(name, progress, card=card) for card, name in progress.names.items())
    return (
        h("h2", _("Some cards are missing") if progress.missing else _("Every card is enrolled")),
        _advice(progress),
        h(
            "div.choices",
            h("a.button.primary", words, href=onward),
            h("a.button", _("Links for phones"), href="links"),
            rounds,
            None
            if progress.subject.numbered
            else h("a.button", _("Numbered deck"), href=DECK_PAGE),
        ),
        controls.fold("lost", _("Replace a lost card"), h("div.choices", lost)),
    )


def _advice(progress: Progress) -> Child:
    first = _("Enrol the cards first. Once a seat's page is opened, a new card needs consent.")
    return h("p.hint", first) if progress.unsealed and progress.missing else None


def _button(label: str, progress: Progress, **asked: str) -> Html:
    numbered, needs, _scenario = progress.subject
    return controls.post("setup/enrol", label, {"numbered": numbered, "needs": needs, **asked})


def stop_button(**more: Value) -> Html:
    return controls.post("setup/enrol", _("Stop enrolling"), {"round": "stop"}, "", **more)


def _downloads(progress: Progress) -> Child:
    if not progress.subject.numbered:
        return scenario.downloads()
    roster = scenario.pdf_links("roster.pdf", _("Roster sheet")) if progress.roster else None
    needs = scenario.needs_query(progress.subject.needs)
    return roster, scenario.pdf_links("deck.pdf", _("Numbered deck"), **needs)


def _card(card: str, progress: Progress) -> Html:
    name = progress.names[card]
    if card in progress.missing:
        return h("li.missing", name, aria_current=card == progress.awaited and "step")
    return h("li", icon("check"), name, h("span.unseen", _("Card enrolled")))
