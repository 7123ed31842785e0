"""Who is short and where each truck is; and from there, a shot or a loss of any unit."""

from collections.abc import Callable
from functools import partial

from quartermaster.device.i18n import _
from quartermaster.device.oled.offers import choice
from quartermaster.device.oled.pages import Board, Choice, Context, Go, Page, confirm
from quartermaster.device.oled.picker import picker
from quartermaster.device.present.battle import offers, status
from quartermaster.device.present.model import Offer
from quartermaster.drivers.signals import Button
from quartermaster.rules.views import BattleView


def board(context: Context) -> Page:
    view = context.battle
    keys = {}
    if not view.over:
        keys[Button.UP] = Choice(_("A loss…"), open=partial(_ask, _("Who is lost?"), offers.losses))
    if reactions := offers.reactions(view):
        keys[Button.ROLL] = choice(reactions[0])
    elif offers.doubles(view):
        keys[Button.ROLL] = Choice(
            _("A double…"), open=partial(_ask, _("Whose double?"), offers.doubles)
        )
    else:
        keys[Button.ROLL] = Choice(_("Close"), then=Go.BACK)
    return Board(status.board(view.battle), keys)


def shooters(context: Context) -> Page | None:
    """A4: asked only once a shot that was rolled unnamed has turned out a double."""
    if (double := context.battle.battle.unnamed) is None:
        return None
    title = _("Whose double? {faces}").format(faces="·".join(map(str, double.faces)))
    return picker(title, lambda now: [*map(choice, offers.shooters(now.battle)[:-1])], context)


def _ask(title: str, source: Callable[[BattleView], list[Offer]], context: Context) -> Page | None:
    """The last press picks the unit, and one more says that it is the right one."""

    def options(now: Context) -> list[Choice]:
        return [
            Choice(o.label, open=confirm(o.label, o.detail, Choice(o.verb, o.command, Go.HOME)))
            for o in source(now.battle)
        ]

    return picker(title, options, context)
