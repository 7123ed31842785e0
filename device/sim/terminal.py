"""The simulator in a terminal: the OLED's pixels, the buttons, the cards and the log."""

import random
import string
from collections.abc import Callable
from functools import partial
from typing import ClassVar

from rich.text import Text
from textual import events
from textual.app import App, ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.message import Message
from textual.widgets import RichLog, Static

from quartermaster.device.daemon.outcome import Outcome
from quartermaster.device.i18n import _
from quartermaster.device.sim import pixels
from quartermaster.device.sim.log import log_line
from quartermaster.device.sim.simulator import Simulator
from quartermaster.drivers.signals import Button
from quartermaster.rules.scenario import TABLE
from quartermaster.rules.views import View

CARD_KEYS = "123456789" + string.ascii_uppercase
BLANK_CARD = "blank card"  # no id has a space
SHARP_SIZE = (150, 40)


class Clickable(Static):
    def __init__(self, label: Text, do: Callable[[], None], classes: str = "") -> None:
        super().__init__(label, classes=classes)
        self._do = do

    def on_click(self) -> None:
        self._do()


class Drawn(Message):
    """The emulated panel's RAM has changed."""


class Played(Message):
    def __init__(self, hand: dict[str, str], out: set[str], view: View, line: str) -> None:
        super().__init__()
        self.hand, self.out, self.view, self.line = hand, out, view, line


class Terminal(App[None]):
    ENABLE_COMMAND_PALETTE = False
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", priority=True)]
    CSS = """
    #top { height: auto; }
    #oled { width: auto; height: auto; border: round $primary; background: black; color: white; }
    #cards { width: 1fr; height: 100%; scrollbar-size-vertical: 1; }
    #cards Clickable { height: 1; text-wrap: nowrap; text-overflow: ellipsis; }
    .out { text-opacity: 45%; }
    #buttons { height: 1; }
    #buttons Clickable { width: auto; margin-right: 1; background: $panel; }
    Clickable:hover { background: $primary; }
    #advice { height: 1; color: $text-accent; }
    #log { height: 1fr; background: $background; scrollbar-size-vertical: 1; overflow-x: hidden; }
    """

    def __init__(self, simulator: Simulator, greeting: list[str]) -> None:
        super().__init__()
        self._simulator = simulator
        self._greeting = greeting
        self._cards: dict[str, Clickable] = {}
        self._shown: object = None
        rig = simulator.rig
        self._keys: dict[str, Callable[[], None]] = {
            **dict.fromkeys(("enter", "space", "r"), partial(rig.press, Button.ROLL)),
            **dict.fromkeys(("escape", "backspace", "b"), partial(rig.press, Button.BACK)),
            "up": partial(rig.press, Button.UP),
            "down": partial(rig.press, Button.DOWN),
            "u": partial(rig.hold, Button.BACK),
            "d": self._draw,
            "0": partial(simulator.tap, BLANK_CARD),
            "q": self.exit,
        }

    def compose(self) -> ComposeResult:
        with Horizontal(id="top"):
            yield Static(id="oled")
            yield VerticalScroll(id="cards", can_focus=False)
        yield Horizontal(id="buttons")
        yield Static(id="advice")
        log = RichLog(id="log", max_lines=500, wrap=True, min_width=20)
        log.can_focus = False
        yield log

    def on_mount(self) -> None:
        for line in self._greeting:
            self.query_one(RichLog).write(Text(line))
        page = self._simulator.rig.on_change or (lambda: None)  # the web's, if it is on

        def drawn() -> None:
            page()
            self._redraw()

        self._simulator.rig.on_change = drawn
        self._simulator.call(lambda: self._simulator.daemon.watchers.append(self._report))
        self._simulator.call(self._simulator.daemon.refresh)

    def on_key(self, event: events.Key) -> None:
        if event.key in self._keys:
            self._keys[event.key]()
        elif card := dict(zip(CARD_KEYS, self._cards, strict=False)).get(event.key):
            self._simulator.tap(card)

    def on_resize(self) -> None:
        self._redraw()

    def _redraw(self) -> None:
        self.post_message(Drawn())

    def on_drawn(self) -> None:
        sharp = self.size.width >= SHARP_SIZE[0] and self.size.height >= SHARP_SIZE[1]
        draw = pixels.half_blocks if sharp else pixels.braille
        self.query_one("#oled", Static).update(Text(draw(self._simulator.rig.pixels())))
        self.query_one("#top").styles.height = 34 if sharp else 18

    async def on_played(self, played: Played) -> None:
        view = played.view
        shown = view.name, played.hand, _("Quit")
        if shown != self._shown:  # another game, or another language
            self._shown = shown
            await self._lay_out(view.name, played.hand, has_deck=view.deck is not None)
        for card, widget in self._cards.items():
            widget.set_class(card in played.out, "out")
        self.query_one("#advice", Static).update(Text(_advice(view)))
        if played.line:
            self.query_one(RichLog).write(Text(played.line))

    async def _lay_out(self, title: str, hand: dict[str, str], has_deck: bool) -> None:
        self.query_one("#oled").border_title = Text(title)
        keys = CARD_KEYS.ljust(len(hand))
        self._cards = {
            card: Clickable(_keyed(key, name), partial(self._simulator.tap, card))
            for (card, name), key in zip(hand.items(), keys, strict=False)
        }
        blank = Clickable(_keyed("0", _("Blank card")), self._keys["0"], "out")
        heading = Static(Text(_("Cards to tap"), "bold"))
        buttons = [
            ("enter", _("Enter"), "ROLL"),
            ("up", "↑", "UP"),
            ("down", "↓", "DOWN"),
            ("escape", _("Esc"), "BACK"),
            ("u", "u", _("Undo")),
            ("q", "q", _("Quit")),
        ]
        if has_deck:
            buttons.insert(0, ("d", "d", _("Draw")))
        row = [Clickable(_keyed(shown, label), self._keys[key]) for key, shown, label in buttons]
        for place, widgets in (
            ("#cards", [heading, *self._cards.values(), blank]),
            ("#buttons", row),
        ):
            await self.query_one(place).remove_children()
            await self.query_one(place).mount_all(widgets)

    def _draw(self) -> None:
        """Shuffles what is left of the deck and taps the top card; or the one that is asked for."""
        view = self._simulator.call(lambda: self._simulator.daemon.context(TABLE).view)
        if awaited := self._simulator.call(self._simulator.daemon.session.awaited):
            self._simulator.tap(awaited)
        elif view.deck:
            self._simulator.tap(random.choice(view.deck))

    def _report(self, outcome: Outcome) -> None:
        """In the daemon's thread. A campaign is logged as the table sees it (T5)."""
        context = self._simulator.daemon.context(TABLE)
        line = (
            "" if self._simulator.daemon.dialog.mode.discreet else log_line(outcome, context.view)
        )
        hand, out = self._simulator.hand(), self._simulator.out_of_deck()
        self.post_message(Played(hand, out, context.view, line))


def _keyed(key: str, label: str) -> Text:
    return Text.assemble((key, "bold yellow"), " ", label)


def _advice(view: View) -> str:
    if view.deck is None:
        return _("Tap a general's card, by its key or a click. Esc closes their screens.")
    if view.deck:
        return _("d draws and taps a card. Enter does what the OLED's last row says.")
    return _("The deck is empty. Esc opens the menu, where the turn is ended.")
