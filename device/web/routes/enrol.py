"""Enrolling from the GM's page: it asks the box for cards, and the taps are made there."""

from functools import partial

from msgspec import Struct, field
from starlette.requests import Request
from starlette.responses import Response

from quartermaster.device.game import deck, packs
from quartermaster.device.game.game import Game
from quartermaster.device.i18n import _
from quartermaster.device.oled import enrolment, replacement
from quartermaster.device.oled.pages import Context
from quartermaster.device.present.names import card_name, deck_card_name
from quartermaster.device.web import replies
from quartermaster.device.web.access import Caller, DaemonClient, Refused
from quartermaster.device.web.feeds import EventStream, Feeds, Live
from quartermaster.device.web.pages import enrol
from quartermaster.device.web.pages.enrol import Progress, Subject
from quartermaster.device.web.routing import Route, Who
from quartermaster.rules.scenario import TABLE


class Asked(Struct):
    """With neither a round nor a card: the missing cards, or else all again."""

    numbered: bool = False
    needs: packs.Needs = packs.Needs()
    round_: str | None = field(default=None, name="round")
    card: str | None = None


def needs_of(request: Request) -> packs.Needs:
    return packs.Needs(replies.number(request, "up_to", 0), replies.number(request, "stops", 0))


class Enrol:
    def __init__(self, client: DaemonClient, feeds: Feeds) -> None:
        self._client = client
        self._feeds = feeds
        self._daemon = client.daemon

    def routes(self) -> list[Route]:
        return [
            Route(Who.GM, "GET", "/enrol", self.page),
            Route(Who.GM, "GET", "/setup/events", self.events),
            Route(Who.GM, "POST", "/setup/enrol", self.enrol),
        ]

    async def page(self, request: Request, caller: Caller) -> Response:
        if not self._client.box.equipment.has_reader:
            raise Refused(404, _("A server has no card reader, so its games need no cards."))
        subject = _subject(request)
        progress = await self._client.ask_as(caller, partial(self._progress, subject, caller))
        return replies.page(enrol.page(progress), feed=f"setup/events?{request.query_params}")

    async def events(self, request: Request, caller: Caller) -> Response:
        subject = _subject(request)
        live = Live(subject, partial(self._progress, subject), enrol.page)
        return EventStream(self._feeds, live, caller)

    async def enrol(self, request: Request, caller: Caller) -> Response:
        asked = await replies.read(request, Asked)
        await self._client.ask_as(caller, partial(self._ask_for_cards, asked))
        return replies.done()

    # The rest runs in the daemon's thread.

    def _progress(self, subject: Subject, caller: Caller, game: Game) -> Progress:
        context, awaited = self._daemon.session.context(game, TABLE), self._awaited(game)
        scenario, have = context.scenario, context.catalogue.tags.deck
        rounds = _rounds(subject.numbered, subject.needs, context)
        labels = {name: _(enrolment.ROUNDS[name]) for name in rounds}
        if not (subject.numbered or scenario.numbers):
            names = {card: card_name(card, scenario) for card in scenario.cards}
            return Progress(
                scenario.name,
                subject,
                names,
                tuple(card for card in names if card not in context.cards.tags),
                awaited if awaited in names else "",
                labels,
                unsealed=game.holder == TABLE and not context.cards.sealed,
            )
        if scenario.numbers:  # the box may be asking under the name of a unit
            awaited = deck.stand_ins(scenario).get(awaited, awaited)
        awaited = awaited if deck.is_card(awaited) else ""
        cards = subject.needs.cards({**have, awaited: ""})
        return Progress(
            _("Numbered deck"),
            subject._replace(numbered=True),
            {card: deck_card_name(card) for card in cards},
            tuple(card for card in cards if card not in have),
            awaited,
            labels,
            roster=bool(scenario.numbers),
        )

    def _awaited(self, game: Game) -> str:
        return self._daemon.session.awaited() if game is self._daemon.game else ""

    def _ask_for_cards(self, asked: Asked, game: Game) -> None:
        context, card = self._daemon.session.context(game, TABLE), asked.card
        numbered = asked.numbered or bool(context.scenario.numbers)
        rounds = _rounds(numbered, asked.needs, context)
        name = asked.round_ or ("missing" if "missing" in rounds else "again")
        if name == "stop":
            if self._daemon.session.awaited():
                self._daemon.ask(self._daemon.game, lambda context: None)
        elif card is None:
            if name in rounds:
                self._daemon.ask(game, partial(enrolment.asking, rounds[name]))
        elif not (deck.is_card(card) if numbered else card in context.scenario.cards):
            raise Refused(422, _("Unknown card"))
        elif context.cards.sealed and not numbered:
            self._daemon.ask(game, partial(replacement.invited, card))
        else:
            self._daemon.ask(game, partial(enrolment.asking, enrolment.Round([card], numbered)))


def _subject(request: Request) -> Subject:
    query = request.query_params
    return Subject(query.get("deck") == "numbered", needs_of(request), query.get("for"))


def _rounds(numbered: bool, needs: packs.Needs, context: Context) -> dict[str, enrolment.Round]:
    if numbered or context.scenario.numbers:
        return enrolment.deck_rounds(context, needs)
    return enrolment.own_rounds(context)
