"""The one place where this layer tells a battle from a campaign."""

from collections.abc import Callable
from typing import Any, NamedTuple

from quartermaster.device.game.orders import Undo
from quartermaster.device.i18n import _
from quartermaster.device.present import help as help_
from quartermaster.device.present.battle import log as battle_log
from quartermaster.device.present.battle import summary as battle_summary
from quartermaster.device.present.campaign import labels
from quartermaster.device.present.campaign import summary as campaign_summary
from quartermaster.device.present.model import Offer, Preview
from quartermaster.device.present.names import name_of
from quartermaster.rules.refusal import Refusal
from quartermaster.rules.scenario import Scenario
from quartermaster.rules.undo import Action
from quartermaster.rules.views import View


class _Kind(NamedTuple):
    describe: Callable[[Action, Any], str]
    summary: Callable[[Any], dict[str, Any]]
    preview: Callable[[Any], Preview]
    help: Callable[[], list[str]]


_KINDS = {
    "battle": _Kind(
        battle_log.describe, battle_summary.summary, battle_summary.preview, help_.battle
    ),
    "campaign": _Kind(
        labels.describe, campaign_summary.summary, campaign_summary.preview, help_.campaign
    ),
}


def describe(action: Action, view: View) -> str:
    """What was done, and to whom: for a log, and for naming an undo."""
    return _KINDS[view.kind].describe(action, view)


def summary(view: View) -> dict[str, Any]:
    """The view as plain JSON, for scripts and for `/api/state`. What it names is public."""
    common = {"turn": view.turn, "over": view.over, "winner": view.winner}
    return common | _KINDS[view.kind].summary(view)


def preview(scenario: Scenario) -> Preview:
    return _KINDS[scenario.kind].preview(scenario)


def help_lines(scenario: Scenario) -> list[str]:
    return _KINDS[scenario.kind].help()


def undo(view: View) -> Offer | None:
    return Offer(_("Undo"), Undo(), detail=[describe(view.undo, view)]) if view.undo else None


def explain(refusal: Refusal, view: View) -> str:
    """The reason, and the rule's id. Names come from the view, so none is given away."""
    message = _(refusal.reason.value).format(name=name_of(refusal.subject, view), **refusal.facts)
    return f"{message} ({refusal.rule})" if refusal.rule else message
