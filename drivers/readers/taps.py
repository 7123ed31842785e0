"""Turns sightings into taps, for every kind of reader. No I/O and no clock of its own."""

from dataclasses import dataclass

from quartermaster.drivers.settings import ReaderSettings
from quartermaster.drivers.signals import Misread, MisreadReason, Tapped

# The ids in the field at one clean look. Empty means that no card was there.
Sighting = tuple[str, ...]

UNREADABLE = "unreadable"
COLLISION: Sighting = (UNREADABLE, UNREADABLE)  # several cards, talking over each other
RANDOM = "random"  # stands for all random ids, so that a resting phone is one visitor

MISSES_TO_LEAVE = 3
CONFIRM_SECONDS = 0.2


@dataclass(slots=True)
class Visit:
    seen_at: float
    misses: int = 0
    answered: bool = False  # it has had its tap or its warning


class TapFilter:
    """A card counts when it arrives alone, and not again until it has clearly left."""

    def __init__(self, settings: ReaderSettings) -> None:
        self._visits: dict[str, Visit] = {}
        self.suit(settings)

    def suit(self, settings: ReaderSettings) -> None:
        self._gone_seconds = settings.gone_ms / 1000
        self._doubts_first_sight = settings.kind == "rdm6300" and settings.confirm
        self._meets_random_ids = settings.kind in ("pn532", "mfrc522")

    @property
    def empty(self) -> bool:
        return not self._visits

    def resume(self, now: float) -> None:
        """The link is back. The time without it says nothing about who left."""
        for visit in self._visits.values():
            visit.seen_at, visit.misses = now, 0

    def see(self, sighting: Sighting, now: float) -> Tapped | Misread | None:
        names = [self._name(uid) for uid in sighting]
        self._miss_all_but(names, now)
        arrivals = [name for name in names if self._arrives(name, now)]
        if not arrivals:
            return None
        if len(names) > 1:
            return Misread(MisreadReason.TWO_CARDS)
        if UNREADABLE in self._visits:  # what is left of a pair that is being lifted
            return None
        return Misread(MisreadReason.RANDOM_ID) if names == [RANDOM] else Tapped(names[0])

    def _name(self, uid: str) -> str:
        is_random = self._meets_random_ids and len(uid) == 8 and uid.startswith("08")
        return RANDOM if is_random else uid

    def _miss_all_but(self, names: list[str], now: float) -> None:
        for name in self._visits.keys() - names:
            visit = self._visits[name]
            visit.misses += 1
            if visit.misses >= MISSES_TO_LEAVE and now - visit.seen_at >= self._gone_seconds:
                del self._visits[name]

    def _arrives(self, name: str, now: float) -> bool:
        before = self._visits.get(name)
        answered = before is not None and before.answered
        repeated = before is not None and now - before.seen_at <= CONFIRM_SECONDS
        believed = repeated or not self._doubts_first_sight
        self._visits[name] = Visit(now, answered=answered or believed)
        return believed and not answered
