"""What the OLED's pages may look up, besides their view of the game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from quartermaster.device.daemon.box import Box
from quartermaster.device.daemon.short_links import ShortLinks
from quartermaster.device.daemon.stick_runner import StickRunner
from quartermaster.device.files import scenarios
from quartermaster.device.game import custody
from quartermaster.device.game.cards import Cards
from quartermaster.device.game.game import Game
from quartermaster.device.game.orders import Hotspot, Trials
from quartermaster.device.game.saved_games import SavedGames
from quartermaster.device.game.tags import Tags
from quartermaster.device.store.records import Settings
from quartermaster.rules.scenario import TABLE, Scenario


@dataclass(frozen=True, slots=True)
class Catalogue:
    _box: Box
    _game: Game
    _cards: Callable[[Game], Cards]
    _short_links: ShortLinks
    address: str | None
    stick: StickRunner
    trials: Trials

    @property
    def hotspot(self) -> Hotspot | None:
        return self._box.equipment.hotspot

    @property
    def saved(self) -> SavedGames:
        return self._box.saved

    @property
    def tags(self) -> Tags:
        return self._box.tags

    @property
    def settings(self) -> Settings:
        return self._box.settings.now

    def scenarios(self) -> dict[Path, str]:
        """A club's own go by their files' names, and the built-in ones by theirs, translated."""
        return {
            file: scenarios.load(file).name if scenarios.is_built_in(file) else file.stem
            for file in self._box.scenarios()
        }

    def scenario(self, path: Path) -> Scenario:
        return custody.Custody(self.saved).scenario(path)

    def exported(self) -> list[Path]:
        return self.saved.exported()

    def elsewhere(self) -> list[str | None]:
        """A campaign's open battles; or from one of those, None for the campaign."""
        return list(self._game.open_battles) if self._game is self._game.whole else [None]

    def seats(self, viewer: str) -> list[str]:
        return custody.seats_at_the_box(self._game, viewer)

    def path(self, seat: str) -> str:
        """What follows the address. The table's is no secret, and is short already."""
        path = self._game.link("", seat)
        return path if seat == TABLE else self._short_links.shorten(path)

    def dealt(self, number: int) -> Mapping[str, str]:
        """A saved game's tags, with the simulator's, which are in no journal."""
        whole = self._game.whole
        return self._cards(whole if number == whole.number else self.saved.open(number)).tags
