"""Pages that the box opens unasked."""

from functools import partial

from quartermaster.device.dialog.box_menu import saved_games
from quartermaster.device.dialog.pages import Choice, Desk, Go, Page, Place, Prompt, notice, once
from quartermaster.device.store.errors import Newer, Unreadable
from quartermaster.device.words import _
from quartermaster.device.words.actions import describe
from quartermaster.device.words.hardware import MISREADS, trouble_lines
from quartermaster.drivers.signals import MisreadReason, Part
from quartermaster.rules.undo import Action


def _trouble(part: Part, desk: Desk) -> Page | None:
    """It goes by itself when the part works again."""
    return notice(*trouble_lines(desk.troubles[part]))(desk) if part in desk.troubles else None


def _misread(reason: MisreadReason, desk: Desk) -> Page | None:
    return notice(_("Not counted"), _(MISREADS[reason]))(desk)


# A page about a dead display would only swallow a press, and the buzzer can wait.
TROUBLE: dict[Part, Place] = {part: partial(_trouble, part) for part in (Part.READER, Part.BUTTONS)}
MISREAD: dict[MisreadReason, Place] = {why: partial(_misread, why) for why in MisreadReason}


def undone(action: Action, desk: Desk) -> Page | None:
    return notice(_("UNDONE"), describe(action, desk.view))(desk)


def lost_game(error: Unreadable, desk: Desk) -> Page:
    if isinstance(error, Newer):
        why = _("The last game needs a newer Quartermaster.")
    else:
        why = _("The last game is damaged. It is kept, and may be recovered.")
    games = Choice(_("Saved games…"), then=Go.BACK, open=once(saved_games))
    return Prompt(_("Not resumed"), [why], [games])


def unexpected() -> str:
    return _("Something went wrong. The game is saved.")
