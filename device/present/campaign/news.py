"""A campaign's standing and news, from one viewer's view."""

from collections.abc import Iterable, Mapping, Sequence

from quartermaster.device.game.cards import Notices
from quartermaster.device.i18n import _, ngettext
from quartermaster.device.present.campaign import battles
from quartermaster.device.present.model import News
from quartermaster.device.present.names import (
    about,
    area_name,
    listing,
    name_of,
    phase_name,
    revoked_by_phone,
    turn_name,
    victory,
)
from quartermaster.rules.campaign.state import Side, Truce, Unit
from quartermaster.rules.refusal import Reason
from quartermaster.rules.scenario import TABLE
from quartermaster.rules.views import CampaignView


def standing(view: CampaignView, notices: Notices) -> News:
    """Where the marker stands, and all that this viewer has to be told."""
    turn = turn_name(view.turn, view.last_turn)
    if view.over:
        return News(_("Game over"), ending(view), turn)
    lines = news(view, notices)
    lines += (about(area_name(name, view), battles.stage(name, view)) for name in view.battles)
    if view.truce:
        lines.append(until(view.truce, view))
    elif view.turn == view.last_turn:
        lines.append(_("This is the last turn."))
    lines += waiting(view)
    if view.viewer == TABLE:
        lines += [*conceded(view), *score(view)]
    elif view.viewer in view.conceded:
        lines += conceded(view)
    return News(marker(view), lines, turn, _("Tap your card"))


def ending(view: CampaignView) -> list[str]:
    """C6: why it is over."""
    outcome = victory(view.winner, view) if view.winner else _("Ended with no winner")
    if not view.out_of_turns:
        return [outcome, *conceded(view)]
    return [last_turn_ended(view), outcome] if view.map else [last_turn_ended(view)]  # M8


def last_turn_ended(view: CampaignView) -> str:
    return _("Turn {turn} was the last.").format(turn=view.turn)


def plundered(depots: Mapping[str, int]) -> str:
    return _("The base fell, and its depots lost {points}.").format(points=sum(depots.values()))


def conceded(view: CampaignView) -> list[str]:
    return [_(Reason.CONCEDED.value).format(name=view.side_names[side]) for side in view.conceded]


def score(view: CampaignView) -> list[str]:
    """L4: from the first battle that anybody wins."""
    won = ", ".join(f"{view.side_names[side]} {n}" for side, n in view.score.items())
    return [about(_("Battles won"), won)] if any(view.score.values()) else []


def marker(view: CampaignView) -> str:
    """The phase, or how far the truce has come."""
    return progress(view.truce, view.turn) if view.truce else phase_name(view.phase)


def progress(truce: Truce, turn: int) -> str:
    return _("TRUCE {nth}/{turns}").format(nth=turn - truce.first_turn + 1, turns=truce.turns)


def until(truce: Truce, view: CampaignView) -> str:
    if view.last_turn and truce.last_turn >= view.last_turn:
        return _("The game ends in this truce, with turn {turn}.").format(turn=view.last_turn)
    return _("Until turn {turn} ends").format(turn=truce.last_turn)


def begun(turns: int) -> str:
    words = ngettext("A truce of {n} turn has begun.", "A truce of {n} turns has begun.", turns)
    return words.format(n=turns)


def too_long(view: CampaignView, asked: int | None = None) -> list[str]:
    """C6: a warning about a truce of this length, or of any, that the game would not outlast."""
    if view.last_turn is None:
        return []
    left = view.last_turn - (view.truce.last_turn if view.truce else view.turn)
    if asked is not None and asked < left:
        return []
    if left <= 0:
        words = _("No truce can begin before the game ends, with turn {turn}.")
    else:
        words = _("A truce of {n} or more lasts until the game ends, with turn {turn}.")
    return [words.format(n=max(left, view.minimum_truce), turn=view.last_turn)]


def waiting(view: CampaignView) -> list[str]:
    return battles.waiting_for(view.waiting_for, view)


def news(view: CampaignView, notices: Notices) -> list[str]:
    """What this turn and the last one's end brought for this viewer, in the order that it came."""
    lines = replacements(_recent(notices.replaced, view), view)
    lines += (revoked_by_phone(name_of(seat, view)) for seat in _recent(notices.by_phone, view))
    for id_, side in view.sides.items():
        if side.shortfall:
            lines.append(about(view.side_names[id_], shortfall(side.shortfall)))
    if view.last_truce and view.last_truce.last_turn + 1 >= view.turn:
        lines.append(_("The truce is over."))
        lines += (about(view.side_names[id_], gains(side)) for id_, side in view.sides.items())
    if view.blocked_by:
        names = ", ".join(name_of(unit, view) for unit in view.blocked_by)
        lines.append(_("No truce began. Isolated: {units} (T4)").format(units=names))
    if view.truce and view.turn == view.truce.first_turn:
        lines.append(begun(view.truce.turns))
    return lines + proposals(view)


def proposals(view: CampaignView) -> list[str]:
    """C6: who would end the game, and how."""
    words, lines = view.verdicts, []
    for winner in dict.fromkeys(words.values()):
        agreed = [side for side in words if words[side] == winner]
        lines.append(proposal(agreed, winner, view))
        if len(view.playing) > 2:
            others = listing((side for side in view.playing if side not in agreed), view)
            lines.append(_("Yet to agree: {names}").format(names=others))
    return lines


def proposal(sides: Iterable[str], winner: str | None, view: CampaignView) -> str:
    names = ", ".join(name_of(side, view) for side in sides)
    return _("Proposed by {names}: {end}").format(names=names, end=end(winner, view))


def end(winner: str | None, view: CampaignView) -> str:
    return victory(winner, view) if winner else _("End with no winner")


def gains(side: Side) -> str:
    gained = _("gained {points} points and {morale:+} morale")
    return gained.format(points=side.gained_points, morale=side.gained_morale)


def request(turns: int | None) -> str:
    if turns is None:
        return _("No truce asked")
    return ngettext("Asked: {n} turn", "Asked: {n} turns", turns).format(n=turns)


def points(side: Side) -> str:
    return _("Points: {n}").format(n=side.points)


def production(points: int, from_turn: int | None) -> str:
    if from_turn is None:
        return _("Production {points}").format(points=points)
    return _("Production {points} from turn {turn}").format(points=points, turn=from_turn)


def next_production(view: CampaignView) -> list[str]:
    if view.over or view.next_production > (view.last_turn or view.next_production):
        return []
    return [_("Next production: turn {turn}").format(turn=view.next_production)]


def shortfall(points: int) -> str:
    return _("Shortfall {points}").format(points=points)


def outlook(side: str, view: CampaignView) -> list[str]:
    """What a side has coming, and what the last truce gave it."""
    lines = next_production(view)
    if view.map and lines:
        # Which of them are connected depends on where the enemy is (M6).
        held = (area for area, holder in view.map.held.items() if holder == side)
        if most := sum(view.map.areas[area].production for area in held):
            lines.append(
                _("Its areas add up to {points}, if they are connected.").format(points=most)
            )
    if view.last_truce:
        lines.append(about(_("Last truce"), gains(view.sides[side])))
    return lines


def accounts(side: str, view: CampaignView) -> list[str]:
    has = view.sides[side]
    lines = [
        production(has.production, None),
        _("Upkeep {points}").format(points=view.upkeep[side]),
    ]
    if has.shortfall:
        lines.append(shortfall(has.shortfall))
    return [*lines, *outlook(side, view)]


def unit(unit: Unit, view: CampaignView) -> str:
    if unit.destroyed:
        return _("Destroyed")
    figures = _("Morale {morale}, upkeep {upkeep}").format(morale=unit.morale, upkeep=unit.upkeep)
    if unit.lost:
        figures += ". " + _("Troops left: {n}/{all}").format(n=len(unit.fit), all=len(unit.troops))
    if unit.place:
        figures += ". " + place(unit.place, view)
    return _("ISOLATED. {figures}").format(figures=figures) if unit.isolated else figures


def place(place: str, view: CampaignView) -> str:
    return about(_("Place"), area_name(place, view)) if place else _("No place")


def route(areas: Sequence[str], view: CampaignView) -> str:
    if not areas:
        return _("Stay")
    return _("March to {areas}").format(areas=" > ".join(area_name(area, view) for area in areas))


def replacements(replaced: Mapping[str, int], view: CampaignView) -> list[str]:
    """C5: all are told."""
    line = _("The card of {seat} was replaced in turn {turn}.")
    return [line.format(seat=name_of(seat, view), turn=turn) for seat, turn in replaced.items()]


def _recent(turns: Mapping[str, int], view: CampaignView) -> dict[str, int]:
    return {seat: turn for seat, turn in turns.items() if turn + 1 >= view.turn}
