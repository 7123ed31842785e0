"""A box on emulators, and the hands that work it."""

import hashlib
import threading
import time
from collections.abc import Callable
from typing import Self, TypeVar

from msgspec.structs import replace

from quartermaster.device.daemon.box import Box
from quartermaster.device.daemon.daemon import Daemon
from quartermaster.device.game import deck
from quartermaster.device.game.cards import Cards
from quartermaster.device.game.game import Game
from quartermaster.device.present.names import card_name
from quartermaster.drivers.emulators.rig import Rig
from quartermaster.drivers.signals import Tapped
from quartermaster.rules.scenario import TABLE

T = TypeVar("T")
PN532_DIGITS = (8, 14, 20)


def paper_tag(card: str) -> str:
    """The id of the tag on a simulated card: seven bytes, as on an NTAG."""
    return "04" + hashlib.sha256(card.encode(errors="replace")).hexdigest()[:12].upper()


def paper_deck() -> dict[str, str]:
    return {card: paper_tag(card) for card in deck.cards({})}


class Simulator:
    """Runs the daemon in a thread of its own. With `enrolled`, no card needs enrolling."""

    def __init__(
        self, box: Box, rig: Rig, enrolled: bool = True, now: Callable[[], float] = time.monotonic
    ) -> None:
        self.rig = rig
        self._box = box
        self._enrolled = enrolled
        self._cards_for: tuple[object, Cards] = (None, Cards())
        self.daemon = Daemon(box, rig.hardware, now, self._cards)
        self._thread = threading.Thread(target=self.daemon.run, name="daemon", daemon=True)

    def __enter__(self) -> Self:
        self.rig.__enter__()
        self._thread.start()
        self.call(lambda: None)
        return self

    def __exit__(self, *_error: object) -> None:
        self.daemon.stop()
        self._thread.join()
        self.rig.__exit__()

    def call(self, job: Callable[[], T]) -> T:
        """Runs a job in the daemon's thread, after all that is in its queue."""
        future = self.daemon.submit(job)
        while self._thread.is_alive():
            try:
                return future.result(timeout=1)
            except TimeoutError:
                continue
        raise RuntimeError("the daemon has stopped")

    def tap(self, card: str) -> None:
        """A card of the game's or the numbered deck's, or under any other name a blank one."""
        tag = self.call(lambda: self._tag(card)) or paper_tag(card)
        if len(tag) in PN532_DIGITS:
            self.rig.tap(tag)
        else:  # enrolled on another kind of reader
            self.daemon.emit(Tapped(tag))

    def hand(self) -> dict[str, str]:
        """In the daemon's thread: the cards to tap, and their names. Seats' always work (L6)."""
        games = self._box.game, self._box.whole
        return {c: card_name(c, game.scenario) for game in games for c in game.scenario.cards}

    def out_of_deck(self) -> set[str]:
        """In the daemon's thread."""
        game = self._box.game
        left = game.view(TABLE).deck
        return set() if left is None else set(game.scenario.cards).difference(left)

    def _tag(self, card: str) -> str | None:
        whole = self._box.whole
        packs = self._cards(whole.on_box).tags, self._cards(whole).tags, self._box.tags.deck
        return next((tags[card] for tags in packs if card in tags), None)

    def _cards(self, game: Game) -> Cards:
        real, scenario = self._box.tags.cards(game), game.scenario
        if not self._enrolled:
            return real
        if self._cards_for[0] != (real, scenario):
            paper = {id_: paper_tag(card) for id_, card in deck.stand_ins(scenario).items()}
            sealed = game.holder == TABLE  # a campaign's cards are dealt out already
            cards = replace(real, tags=paper | dict(real.tags), sealed=sealed)
            self._cards_for = (real, scenario), cards
        return self._cards_for[1]
