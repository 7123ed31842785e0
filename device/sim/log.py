"""An outcome as a line of the simulator's log."""

from quartermaster.device.daemon.outcome import Outcome
from quartermaster.device.words import _
from quartermaster.device.words.actions import describe
from quartermaster.rules.views import View


def log_line(outcome: Outcome, view: View) -> str:
    if outcome.action is None:
        return outcome.message
    what = describe(outcome.action, view)
    return _("Undone: {action}").format(action=what) if outcome.undone else what
