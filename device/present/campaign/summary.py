"""A campaign in brief: one viewer's view as JSON, and its scenario before it is started."""

from typing import Any

from msgspec.structs import asdict

from quartermaster.device.i18n import _, ngettext
from quartermaster.device.present.model import Preview
from quartermaster.rules.scenario import CampaignScenario
from quartermaster.rules.views import CampaignView


def summary(view: CampaignView) -> dict[str, Any]:
    routes = view.map.routes if view.map else {}
    return {
        "phase": view.phase,
        "last_turn": view.last_turn,
        "truce": view.truce and {"turns": view.truce.turns, "last_turn": view.truce.last_turn},
        "sides": {
            id_: _fields(side, "points", "depots", "shortfall", "request")
            for id_, side in view.sides.items()
        },
        "letters": {
            id_: [_fields(letter, "turn", "by_gm", "text") for letter in side.letters]
            for id_, side in view.sides.items()
        },
        "units": {
            id_: _fields(unit, "morale", "isolated", "destroyed", "upkeep", "place")
            | {"troops": sorted(troop.id for troop in unit.fit), "route": list(routes.get(id_, ()))}
            for id_, unit in view.units.items()
        },
        "battles": {
            name: {"units": sorted(battle.units), "over": battle.over}
            for name, battle in view.battles.items()
            if not battle.uncommitted
        },
        "called": {n: list(b.uncommitted) for n, b in view.battles.items() if b.uncommitted},
        "blocked_by": list(view.blocked_by),
        "waiting_for": list(view.waiting_for),
        "verdicts": dict(view.verdicts),
        "conceded": list(view.conceded),
        "score": dict(view.score),
        **_map(view),
    }


def _map(view: CampaignView) -> dict[str, Any]:
    areas, held = (view.map.areas, view.map.held) if view.map else ({}, {})
    own = view.sides.get(view.viewer)
    return {
        "areas": {area: {"held_by": held.get(area)} for area in areas},
        "sightings": {area: asdict(seen) for area, seen in own.sightings.items()} if own else {},
    }


def preview(scenario: CampaignScenario) -> Preview:
    n = len(scenario.sides)
    starts = [(_("Start with a GM"), True), (_("Start without a GM"), False)]
    return Preview(
        ngettext("A campaign of {n} side", "A campaign of {n} sides", n).format(n=n),
        {side.name: () for side in scenario.sides},  # its units are its generals' secrets
        dict(starts if scenario.gm else starts[::-1]),
        [_("Without a GM, each general gets their link from the box, by their card.")],
    )


def _fields(of: object, *names: str) -> dict[str, Any]:
    return {name: getattr(of, name) for name in names}
