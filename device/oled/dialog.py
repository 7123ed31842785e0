"""Where the player is among the pages, and what the next tap or press means there."""

from dataclasses import dataclass, replace

from msgspec import structs

from quartermaster.device.game.orders import Undo
from quartermaster.device.oled import browse, taps
from quartermaster.device.oled.battle import menus as battle_menus
from quartermaster.device.oled.battle import play
from quartermaster.device.oled.box_menu import box_menu
from quartermaster.device.oled.campaign import private, table
from quartermaster.device.oled.pages import Choice, Context, Dial, Go, Menu, Page, PageMaker, Prompt
from quartermaster.device.oled.screen.model import Screen
from quartermaster.drivers.signals import Button, Pressed
from quartermaster.rules.scenario import GM, TABLE, BattleScenario, Scenario
from quartermaster.rules.undo import Action
from quartermaster.rules.views import BattleView

HELD_DIAL_STEP = 5


@dataclass
class _Visit:
    maker: PageMaker
    stop: int | None = None
    fleeting: bool = False


class Dialog:
    """`tap` and `press` give the choice that was made, and `follow` is told once it is done."""

    def __init__(self, scenario: Scenario) -> None:
        # A battle has no secrets, and whoever holds the box may do anything in it.
        self._public = GM if isinstance(scenario, BattleScenario) else TABLE
        self.viewer = self._public
        self._visits = [_Visit(self._home)]
        self._news: Action | None = None
        self._news_read = False
        self._shown: tuple[Page, int] | None = None  # so that an input need not build it again

    @property
    def private(self) -> bool:
        return self.viewer != self._public

    def screen(self, context: Context) -> Screen:
        page, stop = self._shown = self._page(context)
        self._visits[-1].fleeting = isinstance(page, Prompt) and page.fleeting
        screen = browse.screen(page, stop)
        return structs.replace(screen, corner=f"!{screen.corner}") if context.troubles else screen

    @property
    def fleeting(self) -> bool:
        """Whether what is open must close when it is left alone."""
        return self.private or any(visit.fleeting for visit in self._visits)

    def awaited(self, context: Context) -> str:
        page, _stop = self._page(context)
        return page.awaits if isinstance(page, Prompt) else ""

    def tap(self, tag: str, context: Context) -> Choice:
        page, _stop = self._shown or self._page(context)
        if isinstance(page, Prompt) and page.on_tap:
            return page.on_tap(tag)
        return taps.meaning(tag, context)

    def press(self, press: Pressed, context: Context) -> Choice | None:
        page, stop = self._shown or self._page(context)
        if press.button is Button.BACK:
            return Choice(do=Undo(), then=Go.HOME) if press.held else self._back(context)
        if isinstance(page, Prompt) and press.button in page.keys:
            return None if press.held else page.keys[press.button]
        if press.button is Button.ROLL and (choice := browse.chosen(page, stop)):
            return choice
        if press.button is Button.UP and self._at_play(context) and stop == 0:
            return None if press.held else Choice(open=battle_menus.units)
        self._visits[-1].stop, self._shown = _step(page, stop, press), None
        return None

    def follow(self, choice: Choice) -> None:
        self._shown = None
        match choice.then:
            case Go.BACK if len(self._visits) > 1:
                self._visits.pop()
            case Go.HOME | Go.READ | Go.CLOSE:
                self._visits = [_Visit(self._home)]
                self._news_read |= choice.then is Go.READ
        if choice.then is Go.CLOSE:
            self.viewer = choice.seat or self._public
        if choice.open:
            self.open(choice.open)

    def open(self, maker: PageMaker) -> None:
        self._shown = None
        if self._visits[-1].maker is not maker:
            self._visits = [*self._visits[:1], *self._visits[1:][-15:], _Visit(maker)]

    def _back(self, context: Context) -> Choice:
        if len(self._visits) > 1:
            return Choice(then=Go.BACK)
        if self.private:
            return Choice(then=Go.CLOSE)
        return Choice(open=battle_menus.main if isinstance(context.view, BattleView) else box_menu)

    def _at_play(self, context: Context) -> bool:
        return len(self._visits) == 1 and isinstance(context.view, BattleView)

    def _page(self, context: Context) -> tuple[Page, int]:
        while (page := self._visits[-1].maker(context)) is None:
            self._visits.pop()
        stop = self._visits[-1].stop
        return page, browse.first_stop(page) if stop is None else min(stop, browse.stops(page) - 1)

    def _home(self, context: Context) -> Page:
        view = context.view
        if not isinstance(view, BattleView):
            return private.home(context) if self.private else table.home(context)
        if (news := view.undone or view.latest) is not self._news:
            self._news, self._news_read = news, False
            self._visits[0].stop = None
        if self._news_read:
            context = replace(context, view=structs.replace(view, latest=None, undone=None))
        return play.home(context)


def _step(page: Prompt | Menu | Dial, stop: int, press: Pressed) -> int:
    step = -1 if press.button is Button.UP else 1
    last = browse.stops(page) - 1
    if isinstance(page, Dial):
        step *= -HELD_DIAL_STEP if press.held else -1
    if isinstance(page, Dial) or press.held:  # a held button stops at the end
        return max(0, min(stop + step, last))
    return (stop + step) % (last + 1)
