"""One game: an action is applied, then journalled, and only then becomes the state."""

import hmac
from base64 import urlsafe_b64encode
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping

from quartermaster.device.game import calendar, deck
from quartermaster.device.game.battle_journal import BattleJournal
from quartermaster.device.game.cards import Cards
from quartermaster.device.game.dice import SecretDice
from quartermaster.device.game.history import History
from quartermaster.device.game.unseen import Unseen
from quartermaster.device.store.errors import Damaged
from quartermaster.device.store.journal import Journal
from quartermaster.device.store.records import (
    Acted,
    Enrolled,
    Looked,
    PutOnBox,
    Record,
    Replaced,
    Revoked,
    Sealed,
    Started,
    Undone,
    Unsealed,
)
from quartermaster.rules import undo, views
from quartermaster.rules.campaign import settlement
from quartermaster.rules.campaign.state import Campaign
from quartermaster.rules.commands import Command
from quartermaster.rules.events import (
    BattleOpened,
    CalledOff,
    Fought,
    GameEnded,
    PhaseBegan,
    Settled,
    TurnBegan,
)
from quartermaster.rules.game import apply, decide, start
from quartermaster.rules.refusal import Reason, Refusal
from quartermaster.rules.scenario import GM, TABLE, Scenario
from quartermaster.rules.undo import Action

REMEMBERED_KEYS = 256
SEEN_BY_ALL = (TurnBegan, PhaseBegan, GameEnded, Fought)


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
        self.cards = Cards()  # its own; a numbered battle's are the box's
        self.played = first.on
        self.unseen = Unseen()
        self.before_saving: Callable[[Action], None] = lambda action: None
        self._secret = first.secret
        self._undone: Action | None = None
        self._on_box: str | None = None
        self._battles: dict[str, Game] = {}  # those in use
        self._keys: dict[str, deque[str]] = defaultdict(lambda: deque(maxlen=REMEMBERED_KEYS))
        try:
            self._history = History(start(first.scenario, first.events), self._standing)
            undone = self._undone_since(1)
            # Format 1 kept no note of who had looked, so its actions are no news.
            seen = journal.last_of_format_1() if first.scenario.has_secrets else 0
            for row, record in journal.read():
                self._note(record)
                if row not in undone:
                    if isinstance(record, Acted):
                        self._history.add(row, record.action)
                    if row > seen:
                        self._tell(row, record)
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
        self.before_saving(action)
        self._play(Acted(action, key, calendar.today()))
        self.dice.kept(action.events)
        return action

    def undo(self, by: str = GM, key: str | None = None, own: bool = False) -> Action:
        step = undo.choose(self._history.state, self._history.steps, by, own)
        self._play(Undone(step.number, step.action, by, key))
        return step.action

    def has_done(self, by: str, key: str) -> bool:
        return key in self._keys[by]

    # A campaign's battles.

    @property
    def open_battles(self) -> list[str]:
        state = self._history.state
        return state.open_battles if isinstance(state, Campaign) and not state.over else []

    @property
    def on_box(self) -> "Game":
        """The battle that is being played on the box, or else this game itself."""
        name = self._on_box
        return self.battle(name) if name and name in self.open_battles else self

    def put_on_box(self, battle: str | None, by: str = GM) -> None:
        """Anyone at the box may; of the generals, only one who could call the battle off."""
        campaign = self._campaign()
        name = None if battle is None else settlement.open_battle(campaign, battle)
        sides = campaign.battles[name].sides if name else campaign.sides
        if by not in (GM, TABLE) and (campaign.scenario.gm or by not in sides):
            raise Refusal("C5", Reason.NOT_YOURS)
        if name and campaign.over:
            raise Refusal("C6", Reason.GAME_OVER)
        if name != self._on_box:
            self._keep(PutOnBox(name))

    def battle(self, name: str) -> "Game":
        """An open battle, as a game with its own undo, dice and links."""
        campaign = self._campaign()
        name = settlement.open_battle(campaign, name)
        if name not in self._battles:
            steps = reversed(self._history.steps)  # it was opened in this turn (L5)
            row, opened = next((s.number, e) for s in steps if (e := undo.opened(s.action, name)))
            # X4: to call it off and open it again changes no face.
            label = f"battle {campaign.turn} {campaign.settled.count(name)} {name}".encode()
            secret = hmac.digest(self._secret, label, "sha256")
            first = Started(deck.numbered(opened.scenario), opened.events, "", secret)
            journal = BattleJournal(self.journal, row, first, self._play)
            self._battles[name] = Game(self.number, journal)
        return self._battles[name]

    def _campaign(self) -> Campaign:
        if not isinstance(self._history.state, Campaign):
            raise Refusal(None, Reason.WRONG_KIND)
        return self._history.state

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
        if agreed:
            self._keep(Replaced(card, tag, self._history.state.turn))
        else:
            self.enrol_all({card: tag})

    def enrol_all(self, tags: Mapping[str, str]) -> None:
        if self.cards.sealed:
            raise Refusal("C5", Reason.NOT_YOURS)
        self._keep(Enrolled(dict(tags)))

    def token(self, seat: str) -> str:
        """The secret part of a seat's link."""
        message = f"link {seat} {self.cards.revoked.get(seat, 0)}".encode()
        return urlsafe_b64encode(hmac.digest(self._secret, message, "sha256")[:15]).decode()

    def revoke(self, seat: str, by_phone: bool = False) -> None:
        self._keep(Revoked(seat, self._history.state.turn if by_phone else None))

    def look(self, seat: str) -> None:
        if self.unseen.of(seat):
            self._play(Looked(seat))

    def _play(self, record: Record) -> int:
        """Changes the state as the record says, if it can be applied and then journalled."""
        match record:
            case Acted(action):
                after = apply(self._history.state, action.events)
                self.seal()
                self._history.add(number := self._keep(record), action, after)
            case Undone(target):
                before = undo.without(self._history.steps, target)
                number = self._keep(record)
                self._history.go_back(*before)
            case _:
                number = self._keep(record)
        self._tell(number, record)
        return number

    def _tell(self, row: int, record: Record) -> None:
        if isinstance(state := self._history.state, Campaign):
            self.unseen.note(row, record, state)

    def _keep(self, record: Record) -> int:
        number = self.journal.append(record)
        self._note(record)
        return number

    def _note(self, record: Record) -> None:
        match record:
            case Acted(action, key, on):
                self._undone, by = None, action.by
                public = (isinstance(event, SEEN_BY_ALL) for event in action.events)
                if not self.scenario.has_secrets or any(public):  # T5: a date tells too
                    self.played = on
            case Undone(_, action, by, key):
                self._undone = action
                self.dice.undone(action.events)
            case PutOnBox(battle):
                self._on_box = battle
                return
            case _:
                self.cards = self.cards.after(record)
                return
        for event in action.events:
            if isinstance(event, BattleOpened | Settled | CalledOff):
                self._battles.pop(event.battle, None)
                self._on_box = None if self._on_box == event.battle else self._on_box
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
