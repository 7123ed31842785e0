"""A campaign's standing and news, from one viewer's view."""

from collections.abc import Mapping

from quartermaster.device.i18n import _, ngettext
from quartermaster.device.present.actions import about
from quartermaster.device.present.names import name_of, phase_name
from quartermaster.rules.campaign.state import Side, Unit
from quartermaster.rules.views import CampaignView


def marker(view: CampaignView) -> str:
    """The phase, or how far the truce has come."""
    if not view.truce:
        return phase_name(view.phase)
    nth = view.turn - view.truce.first_turn + 1
    return _("TRUCE {nth}/{turns}").format(nth=nth, turns=view.truce.turns)


def truce(view: CampaignView) -> list[str]:
    """What everyone is told of a truce."""
    lines = [_("The truce is over.")] if _truce_just_ended(view) else []
    if view.truce:
        lines.append(_("Until turn {turn} ends").format(turn=view.truce.last_turn))
    return lines


def waiting(view: CampaignView) -> list[str]:
    """Without a GM: who has yet to say that play may go on."""
    names = ", ".join(view.side_names[side] for side in view.waiting_for)
    return [_("Waiting for {names}").format(names=names)] if view.waiting_for else []


def news(view: CampaignView) -> list[str]:
    """What the last turn's end brought for this viewer."""
    lines = []
    if view.truce and view.turn == view.truce.first_turn:
        begins = ngettext(
            "A truce of {n} turn has begun.", "A truce of {n} turns has begun.", view.truce.turns
        )
        lines.append(begins.format(n=view.truce.turns))
    if view.blocked_by:
        names = ", ".join(name_of(unit, view) for unit in view.blocked_by)
        lines.append(_("No truce began. Isolated: {units} (T4)").format(units=names))
    if _truce_just_ended(view):
        lines.append(_("The truce is over."))
    for id_, side in view.sides.items():
        if _truce_just_ended(view):
            lines.append(about(view.side_names[id_], gains(side)))
        if side.shortfall:
            lines.append(about(view.side_names[id_], _shortfall(side)))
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
    return _("ISOLATED. {figures}").format(figures=figures) if unit.isolated else figures


def all_replacements(replaced: Mapping[str, int], view: CampaignView) -> list[str]:
    """C5: all are told."""
    line = _("The card of {seat} was replaced in turn {turn}.")
    return [line.format(seat=name_of(seat, view), turn=turn) for seat, turn in replaced.items()]


def replacements(replaced: Mapping[str, int], view: CampaignView) -> list[str]:
    """Those of this turn and the last."""
    return all_replacements(
        {s: turn for s, turn in replaced.items() if turn + 1 >= view.turn}, view
    )


def _truce_just_ended(view: CampaignView) -> bool:
    return bool(view.last_truce and view.last_truce.last_turn + 1 >= view.turn)


def _shortfall(side: Side) -> str:
    return _("Shortfall {points}").format(points=side.shortfall)
