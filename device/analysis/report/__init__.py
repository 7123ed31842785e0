"""The after-action report. It reads nothing but the chronicle, which keeps the secrets (C5)."""

from collections.abc import Mapping
from typing import Literal

from quartermaster.device.analysis.document import markdown, page
from quartermaster.device.analysis.report import battle, campaign
from quartermaster.device.game.chronicle import chronicle
from quartermaster.device.store.errors import Damaged
from quartermaster.device.store.journal import Journal
from quartermaster.rules.views import BattleView

Format = Literal["html", "markdown"]


def report(
    journal: Journal, viewer: str, format: Format = "html", links: Mapping[str, str] | None = None
) -> str:
    """`viewer` is a side's id, `GM` or `TABLE`."""
    entries = chronicle(journal, viewer)
    try:
        start = next(entries)
        outline = battle.outline if isinstance(start.view, BattleView) else campaign.outline
        document = outline(start, entries)
    except (LookupError, ValueError) as error:  # events that do not fit their scenario
        raise Damaged(journal.path, type(error).__name__) from error
    return page.write(document, links) if format == "html" else markdown.write(document)
