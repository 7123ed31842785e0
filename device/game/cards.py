"""Which RFID tag is on which card of one game."""

from collections.abc import Mapping
from functools import cached_property

from msgspec import Struct, field
from msgspec.structs import replace

from quartermaster.device.store.records import Enrolled, Record, Replaced, Revoked, Sealed, Unsealed
from quartermaster.rules.scenario import GM


class Notices(Struct, frozen=True):
    """What one viewer is told of cards and links."""

    replaced: Mapping[str, int]
    by_phone: Mapping[str, int]


def reassigned(tags: Mapping[str, str], new: Mapping[str, str]) -> dict[str, str]:
    """A tag is on one card only: the one that it was on is left without."""
    moved = set(new.values())
    return {card: tag for card, tag in tags.items() if tag not in moved} | dict(new)


class Cards(Struct, frozen=True, dict=True):
    tags: Mapping[str, str] = field(default_factory=dict)
    sealed: bool = False
    unused: bool = False  # the game is played with none
    replaced: Mapping[str, int] = field(default_factory=dict)  # a seat, and in which turn
    revoked: Mapping[str, int] = field(default_factory=dict)  # a seat, and how many of its links
    # The seats whose present link went to a phone that revoked the last one, and in which turn:
    by_phone: Mapping[str, int] = field(default_factory=dict)

    @cached_property
    def owners(self) -> dict[str, str]:
        return {tag: card for card, tag in self.tags.items()}

    def notices(self, viewer: str, on_phone: bool = False) -> Notices:
        """The GM hears of others' links. Of its own, a seat hears by card: the phone did it."""

        def is_told(seat: str) -> bool:
            return not on_phone if seat == viewer else viewer == GM

        told = {seat: turn for seat, turn in self.by_phone.items() if is_told(seat)}
        return Notices(self.replaced, told)

    def after(self, record: Record) -> "Cards":
        match record:
            case Enrolled(tags):
                return replace(self, tags=reassigned(self.tags, tags))
            case Sealed():
                return replace(self, sealed=True)
            case Unsealed(turn):
                return replace(self, tags={}, sealed=False, replaced=dict.fromkeys(self.tags, turn))
            case Revoked(seat, turn):
                revoked = {**self.revoked, seat: self.revoked.get(seat, 0) + 1}
                by_phone = {s: n for s, n in {**self.by_phone, seat: turn}.items() if n}
                return replace(self, revoked=revoked, by_phone=by_phone)
            case Replaced(seat, tag, turn):
                # Whoever had the old card could have read the link, so that goes too.
                cards = self.after(Enrolled({seat: tag})).after(Revoked(seat))
                return replace(cards, replaced={**self.replaced, seat: turn})
        return self
