"""Where the player is among the pages, and what the next tap or press means there."""

from dataclasses import dataclass, replace
from functools import partial

from msgspec import structs

from quartermaster.device.game.orders import Undo
from quartermaster.device.i18n import _
from quartermaster.device.oled import browse, replacement
from quartermaster.device.oled.modes import MODES
from quartermaster.device.oled.pages import (
    Board,
    Choice,
    Context,
    Dial,
    Fork,
    Go,
    Page,
    PageMaker,
    Prompt,
    confirm,
)
from quartermaster.device.oled.screen.model import Screen
from quartermaster.drivers.signals import Button, Pressed
from quartermaster.rules.scenario import Scenario
from quartermaster.rules.undo import Action

HELD_DIAL_STEP = 5
SECONDS_A_LEAF = 3
DEEPEST = 15  # pages that BACK can return through


@dataclass
class _Visit:
    maker: PageMaker
    opened_by: Button | None = None
    stop: int | None = None
    fleeting: bool = False
    alert: bool = False


class Dialog:
    """`tap` and `press` give the choice that was made, and `follow` is told once it is done."""

    def __init__(self, scenario: Scenario) -> None:
        self.mode = MODES[scenario.kind]
        self.viewer = self.mode.holder
        self._visits = [_Visit(self._home)]
        self._news: Action | None = None
        self._news_undone = False
        self._news_read = False
        self._pressed: Button | None = None
        self._picking = False  # the last press showed that a fork is not taken for a list
        self._shown: tuple[Page, int] | None = None  # so that an input need not build it again

    @property
    def private(self) -> bool:
        return self.viewer != self.mode.holder

    def screen(self, context: Context) -> Screen:
        page, stop = self._shown = self._page(context)
        self._visits[-1].fleeting = isinstance(page, Prompt) and page.fleeting
        screen = browse.screen(page, stop)
        return structs.replace(screen, corner=f"!{screen.corner}") if context.troubles else screen

    @property
    def fleeting(self) -> bool:
        """Whether what is open must close when it is left alone."""
        return self.private or any(visit.fleeting for visit in self._visits)

    @property
    def at_rest(self) -> bool:
        return not self.private and len(self._visits) == 1

    @property
    def wants_consent(self) -> bool:
        """Whether a seat's card would now agree to something, rather than open its view."""
        page, _stop = self._shown or (None, 0)
        return isinstance(page, Prompt) and page.fleeting and page.on_tap is not None

    @property
    def dialling(self) -> bool:
        return self._shown is not None and isinstance(self._shown[0], Dial)

    def left_alone(self, seconds: float) -> bool:
        """Turns the leaves of a page that does so itself, and says whether one has turned."""
        page, stop = self._shown or (None, 0)
        if not (isinstance(page, Prompt) and page.once_read):
            return False
        due = min(int(seconds / SECONDS_A_LEAF), browse.stops(page) - 1)
        if due > stop:
            self._visits[-1].stop, self._shown = due, None
        return due > stop

    def awaited(self, context: Context) -> str:
        page, _stop = self._page(context)
        return page.awaits if isinstance(page, Prompt) else ""

    def tap(self, tag: str, context: Context) -> Choice:
        page, _stop = self._shown or self._page(context)
        self._pressed, self._picking = None, False
        if isinstance(page, Prompt) and page.on_tap:
            return page.on_tap(tag)
        if card := context.cards.owners.get(tag):
            return self.mode.tapped(card, context)
        unknown = partial(replacement.unknown, tag)
        return Choice(then=Go.CLOSE, open=unknown, complaint=_("Unknown card"))

    def press(self, press: Pressed, context: Context) -> Choice | None:
        page, stop = self._shown or self._page(context)
        may_scroll = press.button is Button.DOWN and not self._picking
        self._pressed = press.button
        self._picking = isinstance(page, Fork) and press.button in page.keys.keys() - {Button.DOWN}
        if isinstance(page, Prompt | Fork | Board) and press.button in page.keys:
            if press.held:
                return None
            if may_scroll and isinstance(page, Fork) and not page.harmless:
                return _asked_first(page.title, page.keys[press.button])
            return page.keys[press.button]
        if press.button is Button.BACK:
            return Choice(do=Undo(), then=Go.HOME) if press.held else self._back()
        if press.button is Button.ROLL and (choice := browse.chosen(page, stop)):
            return choice
        if press.button is Button.UP and self.mode.on_up and len(self._visits) == 1 and stop == 0:
            return None if press.held else Choice(open=self.mode.on_up)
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
            self.viewer = choice.seat or self.mode.holder
        if choice.open and choice.complaint:
            self.alert(choice.open)
        elif choice.open:
            self.open(choice.open)

    def open(self, maker: PageMaker) -> None:
        self._shown = None
        if self._visits[-1].maker is not maker:
            home, *opened = self._visits
            self._visits = [home, *opened[-DEEPEST:], _Visit(maker, self._pressed)]

    def alert(self, maker: PageMaker) -> None:
        """Opens a page that nobody asked for. It takes the last one's place, so none pile up."""
        self._visits = [visit for visit in self._visits if not visit.alert]
        self.open(maker)
        self._visits[-1].alert = True

    def _back(self) -> Choice:
        if len(self._visits) > 1:
            return Choice(then=Go.BACK)
        if self.private:
            return Choice(then=Go.CLOSE)
        return Choice(open=self.mode.on_back)

    def _page(self, context: Context) -> tuple[Page, int]:
        visit = self._visits[-1]
        page = visit.maker(replace(context, opened_by=visit.opened_by))
        if page is None:
            self._visits.pop()
            return self._page(context)
        stop = visit.stop
        return page, browse.first_stop(page) if stop is None else min(stop, browse.stops(page) - 1)

    def _home(self, context: Context) -> Page:
        news, undone = context.view.news, context.view.undone is not None
        if news is not self._news or undone != self._news_undone:
            self._news, self._news_undone, self._news_read = news, undone, False
            self._visits[0].stop = None
        return self.mode.home(replace(context, news_read=self._news_read))


def _asked_first(title: str, choice: Choice) -> Choice:
    """A fork looks like a list, and there DOWN only scrolls."""
    if choice.do is None:
        return choice
    if choice.then is Go.BACK:  # the question takes the fork's place
        return Choice(then=Go.BACK, open=confirm(title, choice.detail, choice))
    sure = replace(choice, then=Go.BACK) if choice.then is Go.STAY else choice
    return Choice(open=confirm(title, choice.detail, sure))


def _step(page: Page, stop: int, press: Pressed) -> int:
    step = -1 if press.button is Button.UP else 1
    last = browse.stops(page) - 1
    if isinstance(page, Dial):
        step *= -HELD_DIAL_STEP if press.held else -1
    if isinstance(page, Dial) or press.held:  # a held button stops at the end
        return max(0, min(stop + step, last))
    return (stop + step) % (last + 1)
