"""A turn as the table may know it, in plain text for a forum or a chat (C5)."""

from collections.abc import Iterator

from quartermaster.device.i18n import _
from quartermaster.device.present.campaign import battles, news
from quartermaster.device.present.names import (
    about,
    area_name,
    name_of,
    phase_name,
    turn_name,
    victory,
)
from quartermaster.rules.campaign.state import PastBattle
from quartermaster.rules.views import CampaignView


def bulletin(turn: int, view: CampaignView) -> str:
    """The same for every viewer: it reads only what all their views share."""
    lines = [*_truces(turn, view)]
    for battle in view.past_battles:
        if battle.turn == turn:
            lines += _battle(battle, view)
    if turn == view.turn:
        lines += _now(view)
    heading = about(view.name, turn_name(turn, view.last_turn))
    return "\n".join([heading, *(lines or [_("Nothing to report.")])])


def _truces(turn: int, view: CampaignView) -> Iterator[str]:
    for truce in filter(None, (*view.past_truces, view.truce)):
        if turn == truce.last_turn + 1:
            yield _("The truce is over.")
        if turn == truce.first_turn:
            yield news.begun(truce.turns)
        if truce.first_turn <= turn <= truce.last_turn:
            yield f"{news.progress(truce, turn)} · {news.until(truce, view)}"


def _battle(battle: PastBattle, view: CampaignView) -> Iterator[str]:
    yield about(
        area_name(battle.name, view), " – ".join(name_of(side, view) for side in battle.sides)
    )
    if battle.lost is None:
        yield "- " + _("Called off")
        return
    short = ", ".join(name_of(side, view) for side in battle.short)
    facts = (
        short and about(_("Short of supplies"), short),
        battle.winner and victory(battle.winner, view),
        about(_("Troops lost"), ", ".join(battle.lost)) if battle.lost else _("No troops lost"),
    )
    yield from (f"- {fact}" for fact in facts if fact)


def _now(view: CampaignView) -> Iterator[str]:
    if view.over:
        yield about(_("Game over"), " · ".join(news.ending(view)))
        return
    if not view.truce:
        yield about(_("Phase"), phase_name(view.phase))
    yield from (
        about(area_name(name, view), battles.public_stage(name, view)) for name in view.battles
    )
    yield from (*news.waiting(view), *news.conceded(view), *news.score(view))
