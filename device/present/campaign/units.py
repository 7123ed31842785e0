"""A campaign's unit: how it stands, what can be recorded of it, its route and its troops."""

from dataclasses import replace
from functools import partial

from quartermaster.device.i18n import _
from quartermaster.device.present.campaign import news
from quartermaster.device.present.campaign.labels import plain
from quartermaster.device.present.model import Field, Group, Item, Offer, Row
from quartermaster.device.present.names import about, area_name, level_name
from quartermaster.rules import commands as cmd
from quartermaster.rules.refusal import Reason
from quartermaster.rules.scenario import MAX_NAME, MAX_POINTS
from quartermaster.rules.views import CampaignView

ANY_POINTS = range(MAX_POINTS + 1)
MORALES = range(11)


def row(id_: str, view: CampaignView) -> Row:
    unit, lines = view.units[id_], [news.unit(view.units[id_], view)]
    if route := route_of(id_, view):
        lines.append(news.route(route, view))
    row = Row(id_, unit.name, lines, items=partial(items, id_, view))
    if unit.destroyed or unit.isolated:
        return replace(row, tones=["lost" if unit.destroyed else "needy"])
    return row


def items(id_: str, view: CampaignView) -> list[Item]:
    """Whatever the unit's state, what cannot be done now leaves a line in its place."""
    if view.units[id_].destroyed:
        back = "bring-back" in view.may and view.units[id_].side in view.playing
        return [_("Destroyed"), plain(cmd.BringBack(id_), view)] if back else [_("Destroyed")]
    marching = [Group("march", _("March"), partial(orders, id_, view))] if view.map else []
    return [*marching, *_records(id_, view), *_troops(id_, view), *rebuilds(id_, view)]


def _records(id_: str, view: CampaignView) -> list[Item]:
    """C4."""
    if "set-upkeep" not in view.may:
        return []
    unit = view.units[id_]
    morale = Field("morale", _("Morale"), MORALES, unit.morale)
    lost = [_("{unit} is lost, with all its troops.").format(unit=unit.name)]
    fighting = [
        Offer(_("Set morale"), cmd.SetMorale(id_, 0), fields=[morale], verb=_("Set")),
        plain(cmd.Isolate(id_, not unit.isolated), view),
        replace(plain(cmd.Destroy(id_), view), confirm=lost, verb=_("Destroyed")),
    ]
    barred = (about(offer.label, _("not in a truce")) for offer in fighting)  # T6
    upkeep = Field("upkeep", _("Upkeep"), ANY_POINTS, unit.upkeep)
    place = Field("place", _("Place"), text=unit.place, length=range(MAX_NAME + 1))
    if view.map:
        place = Field("place", _("Place"), one_of={a.id: a.name for a in view.map.areas.values()})
    return [
        *(barred if view.truce else fighting),
        Offer(_("Set upkeep"), cmd.SetUpkeep(id_, 0), fields=[upkeep], verb=_("Set")),
        Offer(_("Set place"), cmd.SetPlace(id_, unit.place), fields=[place], verb=_("Set")),
    ]


def _troops(id_: str, view: CampaignView) -> list[str]:
    unit, lines = view.units[id_], []
    for troop in unit.troops:
        facts = [level_name(troop.experience)]
        if troop.motorised:
            facts.append(_("Motorised"))
        if troop.id in unit.lost:
            facts = [_("Lost")]
            if troop.cost is not None:
                facts.append(_cost(troop.cost))
        lines.append(about(troop.name, ", ".join(facts)))
    return lines


def rebuilds(id_: str, view: CampaignView) -> list[Offer]:
    """C9: the lost troops that can be bought back now."""
    unit = view.units[id_]
    in_battle = any(id_ in battle.units for battle in view.battles.values())
    if "rebuild" not in view.may or unit.destroyed or unit.isolated or in_battle:
        return []
    return [
        replace(
            plain(cmd.Rebuild(troop.id), view), detail=[_cost(troop.cost)], id=f"rebuild-{troop.id}"
        )
        for troop in unit.troops
        if troop.id in unit.lost and troop.cost is not None
        if troop.cost <= view.sides[unit.side].points
    ]


def _cost(points: int) -> str:
    return _("Cost {points}").format(points=points)


def route_of(id_: str, view: CampaignView) -> tuple[str, ...]:
    return view.map.routes.get(id_, ()) if view.map else ()


def marchers(view: CampaignView) -> list[str]:
    """M2: the units that can be given a route now."""
    if "march" not in view.may:
        return []
    return [id_ for id_, unit in view.units.items() if not unit.destroyed and unit.speed]


def orders(id_: str, view: CampaignView) -> list[Item]:
    """M2: a new route's first step, one step more for the route that it has, or none at all."""
    if "march" not in view.may:
        return [_(Reason.TOO_LATE_TO_MARCH.value)]
    first, route = steps(id_, (), view), route_of(id_, view)
    if not route:
        return [*first, *slowed(id_, view)]
    further = steps(id_, route, view)
    onward = [Group("further", _("Further"), lambda: further)] if further else []
    return [*first, stay(id_, view), *onward, *slowed(id_, view)]


def stay(id_: str, view: CampaignView) -> Offer:
    return replace(plain(cmd.March(id_), view), id="stay")


def steps(id_: str, so_far: tuple[str, ...], view: CampaignView) -> list[Offer]:
    """Each area that could come next on the unit's route."""
    unit = view.units[id_]
    if not view.map or len(so_far) >= unit.speed:
        return []
    return [
        Offer(area_name(area, view), cmd.March(id_, (*so_far, area)), id=f"to-{area}")
        for area in view.map.roads[so_far[-1] if so_far else unit.place]
    ]


def slowed(id_: str, view: CampaignView) -> list[str]:
    """M3: what the unit's own side knows will hold it back."""
    unit, warnings = view.units[id_], []
    if unit.speed > 1 and (unit.isolated or view.sides[unit.side].shortfall):
        warnings.append(_("Short of supplies, it will take only one step."))
    if view.map and unit.place in view.map.contested:
        warnings.append(_("With an enemy there, it can leave only for its own side's areas."))
    return warnings


def arrival(side: str, view: CampaignView) -> list[Offer]:
    if "arrive" not in view.may or side in view.conceded:
        return []
    n = sum(unit.side == side for unit in view.units.values()) + 1
    usual = cmd.Arrive(side, _("Unit {n}").format(n=n))
    fields = [
        Field("name", _("Name"), phone_only=True),
        Field("upkeep", _("Upkeep"), ANY_POINTS, usual.upkeep),
        Field("morale", _("Morale"), MORALES, usual.morale, phone_only=True),
    ]
    return [Offer(_("New unit"), usual, fields=fields, verb=_("Record"))]


def due(side: str, view: CampaignView) -> list[str]:
    """C10."""
    return [
        about(unit.name, _("Arrives in turn {turn}.").format(turn=unit.from_turn))
        for unit in view.due
        if unit.side == side
    ]
