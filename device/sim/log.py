"""An outcome as a line of the simulator's log."""

from quartermaster.device.daemon.outcome import Outcome
from quartermaster.device.i18n import _
from quartermaster.device.present.kinds import describe
from quartermaster.rules.views import View


def log_line(outcome: Outcome, view: View) -> str:
    if outcome.action is None or outcome.kind != view.kind:
        return outcome.message
    what = describe(outcome.action, view)
    return _("Undone: {action}").format(action=what) if outcome.undone else what
