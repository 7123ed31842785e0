"""The one place where this layer tells a battle from a campaign."""

from collections.abc import Callable
from typing import NamedTuple

from quartermaster.device.oled import enrolment
from quartermaster.device.oled.battle import board, menus, play
from quartermaster.device.oled.box_menu import box_menu
from quartermaster.device.oled.campaign import private, table
from quartermaster.device.oled.pages import Choice, Context, Page, PageMaker
from quartermaster.rules.scenario import GM, TABLE


class Mode(NamedTuple):
    holder: str  # whose rights the box has until a card says otherwise
    opening: Callable[[Context], PageMaker | None]
    home: Callable[[Context], Page]
    on_back: PageMaker
    on_up: PageMaker | None
    tapped: Callable[[str, Context], Choice]
    discreet: bool = False  # T5: all inputs sound alike, and a phone's order moves no page


MODES = {
    "battle": Mode(GM, play.opening, play.home, menus.main, board.board, play.tapped),
    "campaign": Mode(
        TABLE, enrolment.before_play, table.home, box_menu, None, private.tapped, discreet=True
    ),
}
