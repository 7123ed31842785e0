"""The after-action report. It reads nothing but the chronicle, which keeps the secrets (C5)."""

from collections.abc import Mapping
from typing import Literal

from quartermaster.device.analysis.document import markdown, page
from quartermaster.device.analysis.report import battle, campaign
from quartermaster.device.game.chronicle import chronicle, maps_by_turn
from quartermaster.device.store.journal import Journal
from quartermaster.rules.views import BattleView

Format = Literal["html", "markdown"]


def report(
    journal: Journal, viewer: str, format: Format = "html", links: Mapping[str, str] | None = None
) -> str:
    """`viewer` is a side's id, `GM` or `TABLE`."""
    entries = chronicle(journal, viewer)
    start = next(entries)
    if isinstance(start.view, BattleView):
        document = battle.outline(start, entries)
    else:
        document = campaign.outline(start, entries, maps_by_turn(journal, viewer))
    return page.write(document, links) if format == "html" else markdown.write(document)
