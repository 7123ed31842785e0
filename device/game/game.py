"""One game: an action is applied, then journalled, and only then becomes the state."""

import hmac
from base64 import urlsafe_b64encode
from collections import defaultdict, deque
from collections.abc import Iterator

from quartermaster.device.game.cards import Cards
from quartermaster.device.game.dice import SecretDice
from quartermaster.device.game.history import History
from quartermaster.device.store.errors import Damaged
from quartermaster.device.store.journal import Journal
from quartermaster.device.store.records import (
    Acted,
    Enrolled,
    Record,
    Replaced,
    Revoked,
    Sealed,
    Started,
    Undone,
    Unsealed,
)
from quartermaster.rules import undo, views
from quartermaster.rules.commands import Command
from quartermaster.rules.game import apply, decide, start
from quartermaster.rules.refusal import Reason, Refusal
from quartermaster.rules.scenario import GM, Scenario
from quartermaster.rules.undo import Action

REMEMBERED_KEYS = 256


def started(journal: Journal) -> Started:
    for _, record in journal.read(stop=2):
        if isinstance(record, Started):
            return record
    raise Damaged(journal.path, "row 1")


class Game:
    def __init__(self, number: int, journal: Journal) -> None:
        first = started(journal)
        self.number = number
        self.journal = journal
        self.dice = SecretDice(first.secret)
        self.cards = Cards()
        self._secret = first.secret
        self._undone: Action | None = None
        self._keys: dict[str, deque[str]] = defaultdict(lambda: deque(maxlen=REMEMBERED_KEYS))
        try:
            self._history = History(start(first.scenario, first.events), self._standing)
            undone = self._undone_since(1)
            for row, record in journal.read():
                self._note(record)
                if isinstance(record, Acted) and row not in undone:
                    self._history.add(row, record.action)
        except (LookupError, ValueError) as error:  # events that do not fit their scenario
            raise Damaged(journal.path, repr(error)) from error

    @property
    def scenario(self) -> Scenario:
        return self._history.state.scenario

    def view(self, viewer: str) -> views.View:
        return views.view(self._history.state, viewer, self._history.steps, self._undone)

    def do(self, command: Command, by: str = GM, key: str | None = None) -> Action:
        """After a `Refusal`, a `NotSaved` or a bug in the rules, nothing has changed."""
        action = Action(by, command, decide(self._history.state, command, self.dice, by))
        after = apply(self._history.state, action.events)
        self.seal()
        self._history.add(self._keep(Acted(action, key)), action, after)
        self.dice.kept(action.events)
        return action

    def undo(self, by: str = GM, key: str | None = None) -> Action:
        step = undo.choose(self._history.state, self._history.steps, by)
        state, steps = undo.without(self._history.steps, step.number)
        self._keep(Undone(step.number, step.action, by, key))
        self._history.go_back(state, steps)
        return step.action

    def has_done(self, by: str, key: str) -> bool:
        return key in self._keys[by]

    # Seats and cards. None of this is an action, so undo passes over it.

    @property
    def seats(self) -> list[str]:
        return self.scenario.seats

    def seal(self) -> None:
        """A campaign has secrets to guard from its first action, or first private view, on."""
        if self.scenario.has_secrets and not self.cards.sealed:
            self._keep(Sealed())

    def unseal(self) -> None:
        self._keep(Unsealed(self._history.state.turn))

    def enrol(self, card: str, tag: str, agreed: bool = False) -> None:
        """Once a campaign is sealed, it takes the consent that C5 asks for."""
        if self.cards.sealed and not agreed:
            raise Refusal("C5", Reason.NOT_YOURS)
        turn = self._history.state.turn
        self._keep(Replaced(card, tag, turn) if agreed else Enrolled({card: tag}))

    def token(self, seat: str) -> str:
        """The secret part of a seat's link."""
        message = f"link {seat} {self.cards.revoked.get(seat, 0)}".encode()
        return urlsafe_b64encode(hmac.digest(self._secret, message, "sha256")[:15]).decode()

    def revoke(self, seat: str) -> None:
        self._keep(Revoked(seat))

    def _keep(self, record: Record) -> int:
        number = self.journal.append(record)
        self._note(record)
        return number

    def _note(self, record: Record) -> None:
        match record:
            case Acted(action, key):
                self._undone, by = None, action.by
            case Undone(_, action, by, key):
                self._undone = action
                self.dice.undone(action.events)
            case _:
                self.cards = self.cards.after(record)
                return
        if key:
            self._keys[by].append(key)

    def _undone_since(self, start: int) -> set[int]:
        rows = self.journal.read(Undone, start=start)
        return {record.number for _, record in rows if isinstance(record, Undone)}

    def _standing(self, start: int, stop: int) -> Iterator[tuple[int, Action]]:
        undone = self._undone_since(start)
        for number, record in self.journal.read(Acted, start=start, stop=stop):
            if isinstance(record, Acted) and number not in undone:
                yield number, record.action
