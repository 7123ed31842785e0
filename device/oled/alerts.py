"""Pages that the box opens unasked."""

from functools import partial

from quartermaster.device.i18n import _
from quartermaster.device.oled.games import saved_games
from quartermaster.device.oled.pages import (
    Choice,
    Context,
    Go,
    Page,
    PageMaker,
    Prompt,
    notice,
    once,
)
from quartermaster.device.present.hardware import MISREADS, trouble_lines
from quartermaster.device.present.kinds import describe
from quartermaster.device.store.errors import Missing, Newer, Unreadable
from quartermaster.drivers.signals import MisreadReason, Part
from quartermaster.rules.undo import Action


def _trouble(part: Part, context: Context) -> Page | None:
    """It goes by itself when the part works again."""
    return (
        notice(*trouble_lines(context.troubles[part]))(context)
        if part in context.troubles
        else None
    )


def _misread(reason: MisreadReason, context: Context) -> Page | None:
    return notice(_("Not counted"), _(MISREADS[reason]))(context)


# A page about a dead display would only swallow a press, and the buzzer can wait.
TROUBLE: dict[Part, PageMaker] = {
    part: partial(_trouble, part) for part in (Part.READER, Part.BUTTONS)
}
MISREAD: dict[MisreadReason, PageMaker] = {why: partial(_misread, why) for why in MisreadReason}


def undone(action: Action, context: Context) -> Page | None:
    return notice(_("UNDONE"), describe(action, context.view))(context)


def lost_game(error: Unreadable, context: Context) -> Page:
    if isinstance(error, Newer):
        why = _("The last game needs a newer Quartermaster.")
    elif isinstance(error, Missing):
        why = _("The last game's file is missing. Its last moves are kept.")
    else:
        why = _("The last game is damaged. It is kept, and may be recovered.")
    games = Choice(_("Saved games…"), then=Go.BACK, open=once(saved_games))
    return Prompt(_("Not resumed"), [why], games)


def unexpected() -> str:
    return _("Something went wrong. The game is saved.")
