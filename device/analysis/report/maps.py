"""A campaign's map, turn by turn."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from quartermaster.device.analysis.document.blocks import Block, Figure, Heading, Paragraph, Table
from quartermaster.device.analysis.drawn_map import drawing, legend
from quartermaster.device.game.chronicle import MapOfTurn
from quartermaster.device.html import Html, join
from quartermaster.device.i18n import _
from quartermaster.device.present.campaign import areas
from quartermaster.device.present.campaign.picture import Picture, picture
from quartermaster.device.present.names import area_name, name_of, turn_name
from quartermaster.rules.scenario import GM, TABLE

MOST_AREAS = 3000  # over all the pictures, so that a long campaign's report still opens on a phone


def blocks(turns: Iterable[MapOfTurn]) -> Iterator[Block]:
    """A turn that changed nothing has no picture. Of too many, only every second or fourth has."""
    drawn: list[tuple[MapOfTurn, Picture]] = []
    last, changes, every = None, 0, 1
    for turn in turns:
        now = _picture(turn)
        if last and _ground(last[1]) == _ground(now):
            continue
        last = turn, now
        if changes % every == 0:
            drawn.append(last)
        changes += 1
        if len(drawn) * len(now.spots) > MOST_AREAS:
            drawn, every = drawn[::2], every * 2
    if last is None:
        return
    if drawn[-1] is not last:
        drawn.append(last)
    yield Heading(_("The map, turn by turn"))
    yield Paragraph(_explained(last[0].view.viewer))
    if every > 1:
        yield Paragraph(_("There are too many turns to show them all."))
    key: Html | None = legend(_with_every_sign([each for _turn, each in drawn]))
    for turn, each in drawn:
        title = turn_name(turn.view.turn)
        yield Figure(title, join(drawing(each, role="img", aria_label=title), key))
        yield from _in_words(title, turn)
        key = None


def _with_every_sign(pictures: list[Picture]) -> Picture:
    return replace(
        pictures[0],
        spots=[spot for each in pictures for spot in each.spots],
        supply=[line for each in pictures for line in each.supply],
        marches=[line for each in pictures for line in each.marches],
    )


def _picture(turn: MapOfTurn) -> Picture:
    now, view = picture(turn.view, turn.marched), turn.view
    fought = {b.name for b in view.past_battles if b.turn == view.turn and b.lost is not None}
    spots = [replace(spot, battle=True) if spot.id in fought else spot for spot in now.spots]
    return replace(now, spots=spots)


def _ground(of: Picture) -> object:
    """All but the age of its sightings."""
    spots = [(s.holder, s.battle, [stack._replace(age=0) for stack in s.stacks]) for s in of.spots]
    return spots, of.marches


def _explained(viewer: str) -> str:
    if viewer == GM:
        return _("The true map as each turn ended. A turn that changed nothing is left out.")
    if viewer == TABLE:
        return _("The true map is shown once the campaign is over.")
    return _(
        "What this side knew as each turn ended. The true map is shown once the campaign is over."
    )


def _in_words(title: str, turn: MapOfTurn) -> Iterator[Table]:
    """For a forum, which shows no picture, and for the units' names."""
    view, there = turn.view, areas.units_by_area(turn.view)
    assert view.map
    rows = []
    for side in view.sides:
        if held := [area for area in view.map.areas if view.map.held.get(area) == side]:
            names = ", ".join(area_name(area, view) for area in held)
            rows.append([_("Held by {side}").format(side=name_of(side, view)), names])
    for area in view.map.areas:
        if area in there or area in view.map.enemies:
            facts = areas.occupants(area, there.get(area, []), view)
            rows.append([area_name(area, view), ". ".join(facts)])
    if rows:
        yield Table([title, _("Areas and units")], rows, labels=2)
