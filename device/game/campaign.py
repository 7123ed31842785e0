"""What a campaign adds to a game: secrets, news for each seat, and battles of its own."""

import hmac
from collections.abc import Collection

from quartermaster.device.game import packs
from quartermaster.device.game.battle_journal import BattleJournal
from quartermaster.device.game.game import Game, started
from quartermaster.device.store.journal import Journal
from quartermaster.device.store.records import (
    Acted,
    Looked,
    PutOnBox,
    Record,
    Sealed,
    Started,
    Undone,
)
from quartermaster.rules import commands as cmd
from quartermaster.rules import events as ev
from quartermaster.rules import undo
from quartermaster.rules.campaign import settlement
from quartermaster.rules.campaign.state import Campaign
from quartermaster.rules.refusal import Reason, Refusal
from quartermaster.rules.scenario import GM, TABLE
from quartermaster.rules.undo import Action

SEEN_BY_ALL = (ev.TurnBegan, ev.PhaseBegan, ev.GameEnded, ev.Fought)


def open_game(number: int, journal: Journal) -> Game:
    kind = CampaignGame if started(journal).scenario.has_secrets else Game
    return kind(number, journal)


class CampaignGame(Game):
    holder = TABLE

    def __init__(self, number: int, journal: Journal) -> None:
        self._put_on_box = PutOnBox(None)
        self._battles: dict[str, Game] = {}  # those in use
        super().__init__(number, journal)

    @property
    def on_box(self) -> Game:
        name = self._put_on_box.battle
        return self.battle(name) if name and name in self.open_battles else self

    @property
    def open_battles(self) -> list[str]:
        return [] if self.over else self._campaign.open_battles

    def battle(self, name: str) -> Game:
        name = settlement.open_battle(self._campaign, name)
        if name not in self._battles:
            self._battles[name] = CampaignBattle(self, name, self._journal_of(name))
        return self._battles[name]

    def put_on_box(self, battle: str | None, by: str = GM, no_cards: bool = False) -> None:
        """Anyone at the box may; of the generals, only one who could call the battle off."""
        campaign = self._campaign
        name = None if battle is None else settlement.open_battle(campaign, battle)
        sides = campaign.battles[name].sides if name else campaign.sides
        if by not in (GM, TABLE) and (campaign.scenario.gm or by not in sides):
            raise Refusal("C5", Reason.NOT_YOURS)
        if name and campaign.over:
            raise Refusal("C6", Reason.GAME_OVER)
        if name != self._put_on_box.battle:
            self._keep(PutOnBox(name, no_cards))

    def to_fight_after(self, action: Action) -> str | None:
        """Not those that the map opens (M7): there may be several, and nobody chose one."""
        if not isinstance(action.command, cmd.OpenBattle | cmd.Commit):
            return None
        return next((e.battle for e in action.events if isinstance(e, ev.BattleOpened)), None)

    @property
    def seat_tags(self) -> Collection[str]:
        return self.cards.owners

    def is_secret(self, viewer: str) -> bool:
        return viewer != TABLE

    def seal(self) -> None:
        """It has secrets to guard from its first action, or first private view, on."""
        if not self.cards.sealed:
            self._keep(Sealed())

    @property
    def _campaign(self) -> Campaign:
        assert isinstance(self._history.state, Campaign)
        return self._history.state

    def _journal_of(self, name: str) -> BattleJournal:
        row, opened = self._opening_of(name)
        # X4: to call it off and open it again changes no face.
        label = f"battle {self._campaign.turn} {self._campaign.settled.count(name)} {name}"
        secret = hmac.digest(self.began.secret, label.encode(), "sha256")
        no_cards = self._put_on_box == PutOnBox(name, no_cards=True)
        scenario = packs.played_with(opened.scenario, "none" if no_cards else "numbered")
        first = Started(scenario, opened.events, "", secret, no_cards=no_cards)
        return BattleJournal(self.journal, name, row, first, self._play)

    def _opening_of(self, name: str) -> tuple[int, ev.BattleOpened]:
        """It was opened in this turn (L5), whose steps are all at hand."""
        for step in reversed(self._history.steps):
            if opened := undo.opened(step.action, name):
                return step.number, opened
        raise LookupError(name)

    def _play(self, record: Record) -> int:
        if isinstance(record, Undone):  # a battle's own undo comes here too
            for word in undo.words_to_drop(self._campaign, self._history.steps, record.number):
                super()._play(Undone(word.number, word.action, record.by, None))
        return super()._play(record)

    def _keep(self, record: Record) -> int:
        if isinstance(record, Acted):
            self.seal()
        return super()._keep(record)

    def _note(self, record: Record) -> None:
        super()._note(record)
        match record:
            case PutOnBox(battle, no_cards):
                self._put_on_box = record
                if battle in self._battles and self._battles[battle].cards.unused != no_cards:
                    del self._battles[battle]
            case Acted(action) | Undone(_, action):
                for event in action.events:
                    if isinstance(event, ev.BattleOpened | ev.Settled | ev.CalledOff):
                        self._forget(event.battle)

    def _forget(self, battle: str) -> None:
        self._battles.pop(battle, None)
        if self._put_on_box.battle == battle:
            self._put_on_box = PutOnBox(None)

    def _tell(self, row: int, record: Record) -> None:
        if isinstance(record, Looked) or (isinstance(record, Acted | Undone) and record.is_news):
            self.unseen.note(row, record, self._campaign)

    def _is_public(self, action: Action) -> bool:
        return any(isinstance(event, SEEN_BY_ALL) for event in action.events)


class CampaignBattle(Game):
    def __init__(self, campaign: CampaignGame, name: str, journal: BattleJournal) -> None:
        self._whole = campaign
        self.name_in_campaign = name
        super().__init__(campaign.number, journal)

    @property
    def whole(self) -> Game:
        return self._whole
