"""Enrolling from the GM's page: it asks the box for cards, and the taps are made there."""

from functools import partial

from msgspec import Struct, field
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from quartermaster.device.game import deck
from quartermaster.device.i18n import _
from quartermaster.device.oled import enrolment, replacement
from quartermaster.device.oled.pages import Context
from quartermaster.device.present.names import card_name, deck_card_name
from quartermaster.device.web import replies
from quartermaster.device.web.access import Caller, DaemonClient, Refused
from quartermaster.device.web.feeds import EventStream, Feeds, Live
from quartermaster.device.web.pages import enrol
from quartermaster.device.web.pages.enrol import Progress
from quartermaster.device.web.replies import gm_of
from quartermaster.rules.scenario import TABLE


class Asked(Struct):
    """With neither a round nor a card: the missing cards, or else all again."""

    numbered: bool = False
    round_: str | None = field(default=None, name="round")
    card: str | None = None
    seat: str | None = None  # another word for `card`


class Enrol:
    def __init__(self, client: DaemonClient, feeds: Feeds) -> None:
        self._client = client
        self._feeds = feeds
        self._daemon = client.daemon
        self._lives = {
            numbered: Live(f"enrol {numbered}", partial(self._progress, numbered), enrol.page)
            for numbered in (False, True)
        }

    def routes(self) -> list[Route]:
        return [
            Route("/enrol", self.page),
            Route("/setup/events", self.events),
            Route("/setup/deck/events", self.events),
            Route("/setup/enrol", self.enrol, methods=["POST"]),
        ]

    async def page(self, request: Request) -> Response:
        caller, numbered = gm_of(request), request.query_params.get("deck") == "numbered"
        if not self._client.box.has_reader:
            raise Refused(404, _("A server has no card reader, so its games need no cards."))
        progress = await self._client.ask_as(caller, partial(self._progress, numbered, caller))
        feed = "setup/deck/events" if numbered else "setup/events"
        return replies.page(enrol.page(progress), feed=feed)

    async def events(self, request: Request) -> Response:
        live = self._lives[request.scope["path"] == "/setup/deck/events"]
        return EventStream(self._feeds, live, gm_of(request))

    async def enrol(self, request: Request) -> Response:
        caller = gm_of(request)
        asked = await replies.read(request, Asked)
        await self._client.ask_as(caller, partial(self._ask_for_cards, asked))
        return replies.done()

    # The rest runs in the daemon's thread.

    def _progress(self, numbered: bool, caller: Caller) -> Progress:
        context, awaited = self._daemon.context(TABLE), self._daemon.awaited()
        scenario, have = context.scenario, context.catalogue.tags.deck
        labels = {name: _(enrolment.ROUNDS[name]) for name in _rounds(numbered, context)}
        if not (numbered or scenario.numbers):
            names = {card: card_name(card, scenario) for card in scenario.cards}
            sealed, missing = context.cards.sealed, enrolment.missing(context)
            awaited = awaited if awaited in names else ""
            unsealed = scenario.has_secrets and not sealed
            return Progress(
                scenario.name, False, names, missing, awaited, labels, unsealed=unsealed
            )
        if scenario.numbers:  # the box may be asking under the name of a unit
            awaited = deck.stand_ins(scenario).get(awaited, awaited)
        awaited = awaited if deck.is_card(awaited) else ""
        cards = deck.cards({**have, awaited: ""})
        return Progress(
            _("Numbered deck"),
            True,
            {card: deck_card_name(card) for card in cards},
            tuple(card for card in cards if card not in have),
            awaited,
            labels,
            roster=bool(scenario.numbers),
        )

    def _ask_for_cards(self, asked: Asked) -> None:
        context, card = self._daemon.context(TABLE), asked.card or asked.seat
        numbered = asked.numbered or bool(context.scenario.numbers)
        rounds = _rounds(numbered, context)
        name = asked.round_ or ("missing" if "missing" in rounds else "again")
        if name == "stop":
            if self._daemon.awaited():
                self._daemon.ask(lambda context: None)
        elif card is None:
            if name in rounds:
                self._daemon.ask(partial(enrolment.asking, rounds[name]))
        elif not (deck.is_card(card) if numbered else card in context.scenario.cards):
            raise Refused(422, _("Unknown card"))
        elif context.cards.sealed and not numbered:
            self._daemon.ask(partial(replacement.invited, card))
        else:
            self._daemon.ask(partial(enrolment.asking, enrolment.Round([card], numbered)))


def _rounds(numbered: bool, context: Context) -> dict[str, enrolment.Round]:
    of_deck = numbered or context.scenario.numbers
    return enrolment.deck_rounds(context) if of_deck else enrolment.own_rounds(context)
