"""Which tag is on which card: a game's own, or the box's numbered deck.

A campaign's seats work while its battles are on, so no tag is in both packs (L6).
"""

from collections.abc import Callable, Collection, Mapping

from quartermaster.device.errors import UserError
from quartermaster.device.game import deck, packs
from quartermaster.device.game.cards import Cards, reassigned
from quartermaster.device.game.deck import Deck
from quartermaster.device.game.game import Game
from quartermaster.device.i18n import _
from quartermaster.device.store.settings import SettingsStore


class Tags:
    def __init__(self, settings: SettingsStore, whole: Callable[[], Game]) -> None:
        self._lent: Deck = {}
        self._settings = settings
        self._whole = whole
        self._dealt: tuple[object, Cards] = None, Cards()

    def lend(self, numbered: Deck) -> None:
        """The simulator's numbered deck, which is never stored."""
        self._lent = numbered

    @property
    def deck(self) -> Deck:
        stored = self._settings.now.deck
        return reassigned(self._lent, stored) if self._lent else stored

    @property
    def of_seats(self) -> Collection[str]:
        return self._whole().seat_tags

    def cards(self, game: Game) -> Cards:
        """Its own, or those that the numbered deck deals it."""
        if not game.scenario.numbers:
            return game.cards
        key = game.scenario, self.deck, self.of_seats
        if self._dealt[0] != key:
            free = {card: tag for card, tag in self.deck.items() if tag not in self.of_seats}
            self._dealt = key, Cards(deck.dealt(free, game.scenario))
        return self._dealt[1]

    def enrol(
        self, game: Game, tags: Mapping[str, str], numbered: bool = False, agreed: bool = False
    ) -> None:
        scenario = game.scenario
        if scenario.numbers and not numbered:
            stand_ins, numbered = deck.stand_ins(scenario), True
            tags = {stand_ins[card]: tag for card, tag in tags.items()}
        others = self.of_seats if numbered else self.deck.values()
        is_mixed = any(tag in others for tag in tags.values())
        if is_mixed and (numbered or packs.deck_is_in_use(scenario)):
            raise UserError(_("A card cannot be both a campaign's and in the numbered deck."))
        if numbered:
            self._settings.change(deck=reassigned(self._settings.now.deck, tags))
        elif agreed:
            for card, tag in tags.items():
                game.enrol(card, tag, agreed=True)
        else:
            game.enrol_all(tags)
