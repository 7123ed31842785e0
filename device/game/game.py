"""What any game offers to the layers above. As it stands here, it is a battle on its own."""

from collections.abc import Collection, Mapping

from quartermaster.device.game import links
from quartermaster.device.game.cards import Cards
from quartermaster.device.game.play import Play
from quartermaster.device.game.unseen import Unseen
from quartermaster.device.store.errors import Damaged
from quartermaster.device.store.journal import Journal
from quartermaster.device.store.records import (
    Enrolled,
    Looked,
    Record,
    Replaced,
    Revoked,
    Started,
    Unsealed,
)
from quartermaster.rules.refusal import Reason, Refusal
from quartermaster.rules.scenario import GM
from quartermaster.rules.undo import Action


def started(journal: Journal) -> Started:
    for _, record in journal.read(stop=2):
        if isinstance(record, Started):
            return record
    raise Damaged(journal.path, "row 1")


class Game(Play):
    holder = GM  # whose rights anyone at the box has
    name_in_campaign: str | None = None

    def __init__(self, number: int, journal: Journal) -> None:
        self.number = number
        self.began = started(journal)
        self.cards = Cards(unused=self.began.no_cards)  # a numbered battle's are the box's
        self.unseen = Unseen()
        super().__init__(journal, self.began)

    # A campaign and its battles.

    @property
    def whole(self) -> "Game":
        """The campaign that this battle belongs to, or else this game itself."""
        return self

    @property
    def on_box(self) -> "Game":
        """The battle that is being played on the box, or else this game itself."""
        return self

    @property
    def open_battles(self) -> list[str]:
        return []

    def battle(self, name: str) -> "Game":
        """An open battle, as a game with its own undo and dice."""
        raise Refusal(None, Reason.WRONG_KIND)

    def put_on_box(self, battle: str | None, by: str = GM, no_cards: bool = False) -> None:
        raise Refusal(None, Reason.WRONG_KIND)

    def to_fight_after(self, action: Action) -> str | None:
        """The battle that this action was taken in order to open."""
        return None

    # Seats, cards and links. None of this is an action, so undo passes over it.

    @property
    def seats(self) -> list[str]:
        return self.scenario.seats

    @property
    def seat_tags(self) -> Collection[str]:
        """Those that open a seat, and so can be in no battle's deck (L6)."""
        return ()

    def is_secret(self, viewer: str) -> bool:
        """Whether this viewer's view holds what another may not know."""
        return False

    def seal(self) -> None:
        """From now on there may be secrets to guard."""

    def unseal(self) -> None:
        self._keep(Unsealed(self._history.state.turn))

    def look(self, seat: str) -> None:
        if self.unseen.of(seat):
            self._play(Looked(seat))

    def enrol(self, card: str, tag: str, agreed: bool = False) -> None:
        """Once a campaign is sealed, it takes the consent that C5 asks for."""
        if agreed:
            self._keep(Replaced(card, tag, self._history.state.turn))
        else:
            self.enrol_all({card: tag})

    def enrol_all(self, tags: Mapping[str, str]) -> None:
        if self.cards.sealed:
            raise Refusal("C5", Reason.NOT_YOURS)
        self._keep(Enrolled(dict(tags)))

    def token(self, seat: str) -> str:
        """L6: a seat has one link for a campaign and all its battles."""
        return links.token(self.whole.began.secret, seat, self.whole.cards.revoked.get(seat, 0))

    def link(self, address: str, viewer: str) -> str:
        return links.link(address, self.token(viewer) if viewer in self.whole.seats else None)

    def revoke(self, seat: str, by_phone: bool = False) -> None:
        turn = self.whole._history.state.turn
        self.whole._keep(Revoked(seat, turn if by_phone else None))

    def _note(self, record: Record) -> None:
        super()._note(record)
        self.cards = self.cards.after(record)
