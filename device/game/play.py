"""Actions and undo. An action is applied, then journalled, and only then becomes the state."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterator

from quartermaster.device.game import calendar
from quartermaster.device.game.dice import SecretDice
from quartermaster.device.game.history import History, replaying
from quartermaster.device.store.journal import Journal
from quartermaster.device.store.records import Acted, Record, Started, Undone
from quartermaster.rules import undo, views
from quartermaster.rules.commands import Command
from quartermaster.rules.game import apply, decide, start
from quartermaster.rules.scenario import GM, Scenario
from quartermaster.rules.undo import Action

REMEMBERED_KEYS = 256

BeforeSaving = Callable[[Action], None]


class Play:
    def __init__(self, journal: Journal, first: Started) -> None:
        self.journal = journal
        self.dice = SecretDice(first.secret)
        self.played = first.on
        self._undone: Action | None = None
        self._keys: dict[str, deque[str]] = defaultdict(lambda: deque(maxlen=REMEMBERED_KEYS))
        with replaying(journal.path):
            self._history = History(start(first.scenario, first.events), self._standing)
        undone = self._undone_since(1)
        for row, record in journal.read():
            self._note(record)
            if row in undone:
                continue
            if isinstance(record, Acted):
                with replaying(journal.path):
                    self._history.add(row, record.action)
            self._tell(row, record)

    @property
    def scenario(self) -> Scenario:
        return self._history.state.scenario

    @property
    def over(self) -> bool:
        return self._history.state.over

    def view(self, viewer: str) -> views.View:
        return views.view(self._history.state, viewer, self._history.steps, self._undone)

    def do(
        self,
        command: Command,
        by: str = GM,
        key: str | None = None,
        before_saving: BeforeSaving | None = None,
    ) -> Action:
        """After a `Refusal`, a `NotSaved` or a bug in the rules, nothing has changed."""
        action = Action(by, command, decide(self._history.state, command, self.dice, by))
        if before_saving:
            before_saving(action)
        self._play(Acted(action, key, calendar.today()))
        self.dice.kept(action.events)
        return action

    def undo(self, by: str = GM, key: str | None = None, own: bool = False) -> Action:
        step = undo.choose(self._history.state, self._history.steps, by, own)
        self._play(Undone(step.number, step.action, by, key))
        return step.action

    def has_done(self, by: str, key: str) -> bool:
        return key in self._keys[by]

    def _play(self, record: Record) -> int:
        """Changes the state as the record says, if it can be applied and then journalled."""
        match record:
            case Acted(action):
                after = apply(self._history.state, action.events)
                row = self._keep(record)
                self._history.add(row, action, after)
            case Undone(target):
                before = undo.without(self._history.steps, target)
                row = self._keep(record)
                self._history.go_back(*before)
            case _:
                row = self._keep(record)
        self._tell(row, record)
        return row

    def _keep(self, record: Record) -> int:
        row = self.journal.append(record)
        self._note(record)
        return row

    def _note(self, record: Record) -> None:
        """Is given every row, even one that was undone later."""
        match record:
            case Acted(action, key, on):
                self._undone = None
                self._remember(action.by, key)
                if self._is_public(action):  # T5: a date tells too
                    self.played = on
            case Undone(_, action, by, key):
                self._undone = action
                self._remember(by, key)
                self.dice.undone(action.events)

    def _tell(self, row: int, record: Record) -> None:
        """Is given every row that stands, once the state has followed it."""

    def _is_public(self, action: Action) -> bool:
        return True

    def _remember(self, by: str, key: str | None) -> None:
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
