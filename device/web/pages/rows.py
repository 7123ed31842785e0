"""A list of units: each with its mark, its badges and its round, opening on its controls."""

from collections.abc import Iterable

from quartermaster.device.daemon.right_of_way import give_way
from quartermaster.device.html import Child, Html, h, join
from quartermaster.device.present.model import Badge, Row, Track
from quartermaster.device.web.pages import controls
from quartermaster.device.web.pages.frame import icon


def listed(rows: Iterable[Row]) -> Html:
    return h("ul.units", map(row, rows))


def row(unit: Row) -> Html:
    give_way()
    face = _face(unit)
    line = controls.row(f"unit-{unit.id}", face, unit.items) if unit.items else h("div.line", face)
    quick = None
    if unit.quick:
        words = join(icon("play"), h("span.unseen", unit.quick.label))
        quick = controls.step(unit.quick, f"unit-{unit.id}", "draw", words)
    classes = ["unit", *unit.tones, *(["truck"] if unit.track else [])]
    return h(f"li.{'.'.join(classes)}", line, quick)


def legend(badges: Iterable[Badge]) -> Html:
    items = (h("li", icon(badge.icon), badge.words) for badge in badges)
    return h("ul.key-to-marks", items, aria_hidden="true")


def _face(unit: Row) -> Child:
    return (
        _badge(f"mark.is-{unit.mark.icon}", unit.mark) if unit.mark else None,
        h("span.who", h("b", unit.name), h("small", " · ".join(unit.lines))),
        [_badge("gauge.out" if badge.alarm else "gauge", badge) for badge in unit.badges],
        _road(unit.track) if unit.track else None,
    )


def _badge(kind: str, badge: Badge) -> Html:
    """An alarm is struck through and boxed, so that it reads without colour."""
    shapes = [icon(badge.icon), icon("strike") if badge.alarm else None]
    return h(f"span.{kind}", shapes, role="img", aria_label=badge.words, title=badge.words)


def _road(track: Track) -> Html:
    stops = (
        h("span.stop.here", icon(track.icon), name)
        if n == track.here
        else h("span.stop", h("i"), name)
        for n, name in enumerate(track.stops)
    )
    return h("span.road", stops, aria_hidden="true")
