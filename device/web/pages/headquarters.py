"""One side of a campaign: its points, truce request, depots and units."""

from quartermaster.device.html import Child, Html, h
from quartermaster.device.i18n import _
from quartermaster.device.present.campaign.offers import Message
from quartermaster.device.present.campaign.sheet import Headquarters, TruceRequest, UnitRow
from quartermaster.device.web.pages import controls
from quartermaster.device.web.pages.controls import lay_out
from quartermaster.device.web.pages.frame import icon, lines, panel

COLOURS = 4
PIPS = 10


def side(hq: Headquarters, for_gm: bool) -> Html:
    figures = (h("div", h("dt", name), h("dd", n)) for name, n in hq.figures.items())
    notes = (h("p.hint", line) for line in hq.notes)
    letters = None
    if hq.letters is not None:
        letters = _part(_("Messages"), map(letter, hq.letters), lay_out(hq.write, hq.id))
    return panel(
        f"army.side-{hq.place % COLOURS}",
        hq.name,
        h("div.part", h("dl.figures", figures), notes, lay_out(hq.points, hq.id)),
        letters,
        _part(_("Truce"), _truce(hq.request, hq.id, for_gm)),
        _part(_("Depots"), lay_out(hq.depots, hq.id)),
        _part(_("Units"), h("ul.units", map(_unit, hq.units)), lay_out(hq.reinforcements, hq.id)),
    )


def letter(message: Message) -> Html:
    head, text = h("p.hint", message.head), h("p", message.text, dir="auto")
    return h("div.letter.from-gm" if message.by_gm else "div.letter", head, text)


def _part(title: str, *content: Child) -> Html:
    return h("div.part", h("h3", title), content)


def _truce(request: TruceRequest, within: str, folded: bool) -> Child:
    standing = (
        h("p.request.asked" if request.asked else "p.request", icon("flag"), request.words),
        lines("warnings", request.warnings),
    )
    if folded or not request.offers:
        return standing, lay_out(request.offers, within)
    unfolded = (controls.form(o) if o.fields else controls.button(o) for o in request.offers)
    return standing, h("div.choices", unfolded), h("p.hint", request.hint)


def _unit(unit: UnitRow) -> Html:
    row, morale = unit
    face = [h("span.who", h("b", row.name), (h("small", line) for line in row.lines))]
    if morale is not None:
        pips = (h("i.full" if n < morale else "i") for n in range(PIPS))
        face.append(h("span.pips", pips, aria_hidden="true"))
    line = controls.row(f"unit-{row.id}", face, row.items) if row.items else h("div.line", face)
    return h(".".join(["li.unit", *row.tones]), line)
