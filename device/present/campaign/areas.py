"""M6: the map in words, as one viewer knows it."""

from collections import Counter
from collections.abc import Iterator, Mapping
from functools import partial

from quartermaster.device.i18n import _, ngettext
from quartermaster.device.present.campaign import news
from quartermaster.device.present.model import Group
from quartermaster.device.present.names import about, area_name, listing, name_of
from quartermaster.rules.events import Sighting
from quartermaster.rules.scenario import GM, TABLE
from quartermaster.rules.views import CampaignView


def units_by_area(view: CampaignView) -> dict[str, list[str]]:
    """The viewer's own, or for the GM all of them."""
    there: dict[str, list[str]] = {}
    for id_, unit in view.units.items():
        if not unit.destroyed:
            there.setdefault(unit.place, []).append(id_)
    return there


def sightings(view: CampaignView) -> Mapping[str, Sighting]:
    own = view.sides.get(view.viewer)
    return own.sightings if own else {}


def enemies_sighted(view: CampaignView) -> list[str]:
    """The newest first."""
    seen = view.map.enemies if view.map else {}
    newest = sorted(seen, key=lambda area: -seen[area].turn)
    lines = [about(area_name(area, view), _sighted(seen[area], view)) for area in newest]
    return lines or [_("No enemy seen")]


def listed(view: CampaignView) -> list[Group]:
    assert view.map
    there = units_by_area(view)
    return [
        Group(f"area-{id_}", area.name, partial(facts, id_, there.get(id_, []), view))
        for id_, area in view.map.areas.items()
    ]


def forces(units: Mapping[str, int], view: CampaignView) -> str:
    return ", ".join(f"{name_of(side, view)} ×{count}" for side, count in units.items())


def facts(area: str, units: list[str], view: CampaignView) -> list[str]:
    """All that the viewer knows of an area. `units` are those that they know to be in it."""
    assert view.map
    given, lines = view.map.areas[area], [holder(area, view)]
    if given.base:
        lines.append(_("Base of {side}").format(side=name_of(given.base, view)))
    if given.value:
        lines.append(_("Value {n}").format(n=given.value))
    if given.production:
        lines.append(news.production(given.production, None))
    lines += occupants(area, units, view)
    if area in view.battles:
        lines.append(_("A battle is open here."))
    near = ", ".join(area_name(other, view) for other in view.map.roads[area])
    return [*lines, about(_("Next to"), near)] if near else lines


def occupants(area: str, units: list[str], view: CampaignView) -> Iterator[str]:
    assert view.map
    for side in view.sides:
        if own := [unit for unit in units if view.units[unit].side == side]:
            yield about(name_of(side, view), listing(own, view))
    if cut_off := [unit for unit in units if view.units[unit].isolated]:
        yield about(_("Isolated"), listing(cut_off, view))
    if seen := view.map.enemies.get(area):
        yield _sighted(seen, view)
    elif (seen := sightings(view).get(area)) and not (units or seen.units):
        yield _("No enemy seen") + f" ({_age(seen, view)})"


def holder(area: str, view: CampaignView) -> str:
    assert view.map
    if side := view.map.held.get(area):
        return _("Held by {side}").format(side=name_of(side, view))
    if side := view.map.reported.get(area):
        words = _("At the start: {side}") if view.viewer == TABLE else _("Last known: {side}")
        return words.format(side=name_of(side, view))
    if area in view.map.driven_from:
        return _("Lost to an enemy")
    return _("Held by nobody") if view.viewer == GM else _("No known holder")


def standing(view: CampaignView) -> Iterator[str]:
    """M8: what it takes to win, and what the viewer's side, or each, has towards it."""
    assert view.map
    values: Counter[str] = Counter()
    for area, side in view.map.held.items():
        values[side] += view.map.areas[area].value
    if view.map.wins_with:
        yield _("A side wins with areas worth {n}.").format(n=view.map.wins_with)
    if any(area.value for area in view.map.areas.values()):
        for side in view.sides:
            yield about(name_of(side, view), _("areas worth {n}").format(n=values[side]))


def routes(view: CampaignView) -> list[str]:
    given = view.map.routes if view.map else {}
    lines = [about(name_of(unit, view), news.route(route, view)) for unit, route in given.items()]
    return lines or [_("No unit has a route.")]


def _sighted(seen: Sighting, view: CampaignView) -> str:
    return f"{forces(seen.units, view)} ({_age(seen, view)})"


def _age(seen: Sighting, view: CampaignView) -> str:
    if n := view.turn - seen.turn:
        return ngettext("{n} turn ago", "{n} turns ago", n).format(n=n)
    return _("this turn")
