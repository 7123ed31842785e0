"""A campaign's standing and news, from one viewer's view."""

from collections.abc import Mapping

from quartermaster.device.i18n import _, ngettext
from quartermaster.device.present.campaign import battles
from quartermaster.device.present.model import News
from quartermaster.device.present.names import about, name_of, phase_name, turn_name, victory
from quartermaster.rules.campaign.state import Side, Unit
from quartermaster.rules.views import CampaignView


def standing(view: CampaignView, replaced: Mapping[str, int]) -> News:
    """Where the marker stands, and all that this viewer has to be told."""
    if view.over:
        lines = [victory(view.winner, view)] if view.winner else []
        return News(_("Game over"), lines, turn_name(view.turn))
    lines = news(view, replaced)
    lines += (about(name, battles.stage(name, view)) for name in view.battles)
    if view.truce:
        lines.append(_("Until turn {turn} ends").format(turn=view.truce.last_turn))
    if view.waiting_for:
        names = ", ".join(view.side_names[side] for side in view.waiting_for)
        lines.append(_("Waiting for {names}").format(names=names))
    return News(marker(view), lines, turn_name(view.turn), _("Tap your card"))


def marker(view: CampaignView) -> str:
    """The phase, or how far the truce has come."""
    if not view.truce:
        return phase_name(view.phase)
    nth = view.turn - view.truce.first_turn + 1
    return _("TRUCE {nth}/{turns}").format(nth=nth, turns=view.truce.turns)


def news(view: CampaignView, replaced: Mapping[str, int]) -> list[str]:
    """What this turn and the last one's end brought for this viewer, in the order that it came."""
    lines = replacements({s: turn for s, turn in replaced.items() if turn + 1 >= view.turn}, view)
    for id_, side in view.sides.items():
        if side.shortfall:
            lines.append(about(view.side_names[id_], _shortfall(side)))
    if view.last_truce and view.last_truce.last_turn + 1 >= view.turn:
        lines.append(_("The truce is over."))
        lines += (about(view.side_names[id_], gains(side)) for id_, side in view.sides.items())
    if view.blocked_by:
        names = ", ".join(name_of(unit, view) for unit in view.blocked_by)
        lines.append(_("No truce began. Isolated: {units} (T4)").format(units=names))
    if view.truce and view.turn == view.truce.first_turn:
        n = view.truce.turns
        begun = ngettext("A truce of {n} turn has begun.", "A truce of {n} turns has begun.", n)
        lines.append(begun.format(n=n))
    return lines


def gains(side: Side) -> str:
    gained = _("gained {points} points and {morale:+} morale")
    return gained.format(points=side.gained_points, morale=side.gained_morale)


def request(side: Side) -> str:
    if side.request is None:
        return _("No truce asked")
    return ngettext("Asked: {n} turn", "Asked: {n} turns", side.request).format(n=side.request)


def points(side: Side) -> str:
    return _("Points: {n}").format(n=side.points)


def accounts(side: str, view: CampaignView) -> list[str]:
    has = view.sides[side]
    lines = [
        _("Production {points}").format(points=has.production),
        _("Upkeep {points}").format(points=view.upkeep[side]),
    ]
    if has.shortfall:
        lines.append(_shortfall(has))
    if view.last_truce:
        lines.append(about(_("Last truce"), gains(has)))
    return lines


def unit(unit: Unit) -> str:
    if unit.destroyed:
        return _("Destroyed")
    figures = _("Morale {morale}, upkeep {upkeep}").format(morale=unit.morale, upkeep=unit.upkeep)
    if unit.lost:
        figures += ". " + _("Troops left: {n}/{all}").format(n=len(unit.fit), all=len(unit.troops))
    return _("ISOLATED. {figures}").format(figures=figures) if unit.isolated else figures


def replacements(replaced: Mapping[str, int], view: CampaignView) -> list[str]:
    """C5: all are told."""
    line = _("The card of {seat} was replaced in turn {turn}.")
    return [line.format(seat=name_of(seat, view), turn=turn) for seat, turn in replaced.items()]


def _shortfall(side: Side) -> str:
    return _("Shortfall {points}").format(points=side.shortfall)
