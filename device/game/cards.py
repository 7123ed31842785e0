"""Which RFID tag is on which card of one game."""

from collections.abc import Mapping
from functools import cached_property

from msgspec import Struct, field
from msgspec.structs import replace

from quartermaster.device.store.records import Enrolled, Record, Replaced, Revoked, Sealed, Unsealed


class Cards(Struct, frozen=True, dict=True):
    tags: Mapping[str, str] = field(default_factory=dict)
    sealed: bool = False
    replaced: Mapping[str, int] = field(default_factory=dict)  # a seat, and in which turn
    revoked: Mapping[str, int] = field(default_factory=dict)  # a seat, and how many of its links

    @cached_property
    def owners(self) -> dict[str, str]:
        return {tag: card for card, tag in self.tags.items()}

    def after(self, record: Record) -> "Cards":
        match record:
            case Enrolled(tags):
                moved = set(tags.values())
                others = {card: tag for card, tag in self.tags.items() if tag not in moved}
                return replace(self, tags=others | tags)
            case Sealed():
                return replace(self, sealed=True)
            case Unsealed(turn):
                return Cards(replaced=dict.fromkeys(self.tags, turn), revoked=self.revoked)
            case Revoked(seat):
                return replace(self, revoked={**self.revoked, seat: self.revoked.get(seat, 0) + 1})
            case Replaced(seat, tag, turn):
                # Whoever had the old card could have read the link, so that goes too.
                cards = self.after(Enrolled({seat: tag})).after(Revoked(seat))
                return replace(cards, replaced={**self.replaced, seat: turn})
        return self
