"""The table in which the GM checks an import's guesses, and sets the shortages."""

from quartermaster.device.armies import Forces, Unit
from quartermaster.device.i18n import _
from quartermaster.device.present.names import level_name
from quartermaster.device.web.html import Html, h
from quartermaster.device.web.pages import frame
from quartermaster.device.web.pages.controls import field, number, select
from quartermaster.device.web.pages.frame import lines, panel
from quartermaster.rules.scenario import EXPERIENCE, MAX_NAME, MAX_TURNS


def page(forces: Forces) -> Html:
    sides = {str(n): name for n, name in enumerate(forces.sides)}
    names = [
        field(_("The battle's name"), "name", maxlength=MAX_NAME),
        *(
            field(_("Side {n}").format(n=n + 1), f"sides.{n}", name, required=True)
            for n, name in enumerate(forces.sides)
        ),
    ]
    heads = _("Name"), _("Side"), _("Kind"), _("Experience"), _("Morale"), _("Guesses")
    rows = (_row(f"units.{n}", unit, sides, heads) for n, unit in enumerate(forces.units))
    table = h("table.review", h("thead", h("tr", (h("th", t) for t in heads))), h("tbody", rows))
    supply = h("input", type="checkbox", name="supply", checked=True)
    form = h(
        "form.stack",
        panel("names", _("Names"), h("div.inline", names)),
        panel("guesses", _("Units"), lines("hint", (g.text for g in forces.guesses)), table),
        panel(
            "terms",
            _("Shortages"),
            _shortage("fuel", _("Fuel shortage"), sides),
            _shortage("ammo", _("Ammo shortage"), sides),
            h("label.tick", supply, _("Add a supply unit to each side that has none")),
        ),
        h("button.primary", _("Save the scenario")),
        data_post="setup/save",
    )
    return frame.subpage(_("Check the guesses"), form, back=("setup", _("Start again")))


def _row(key: str, unit: Unit, sides: dict[str, str], heads: tuple[str, ...]) -> Html:
    kinds = {
        "foot": _("Not motorised"),
        "motorised": _("Motorised"),
        "supply": _("Supply unit"),
        "left-out": _("Leave out"),
    }
    kind = "supply" if unit.supply else "motorised" if unit.motorised else "foot"
    side = next(n for n, name in sides.items() if name == unit.side)
    levels = {level: level_name(level) for level in (*EXPERIENCE, unit.experience)}
    inputs = (
        h("input", name=f"{key}.name", value=unit.name, required=True, maxlength=MAX_NAME),
        select(f"{key}.side", sides, side),
        select(f"{key}.kind", kinds, kind),
        select(f"{key}.experience", levels, unit.experience),
        h("input", name=f"{key}.morale", type="number", value=unit.morale, min=0, max=10),
    )
    cells = (h("td", h("label", h("span", t), i)) for t, i in zip(heads, inputs, strict=False))
    return h("tr", cells, h("td.hint", " ".join(guess.text for guess in unit.guesses)))


def _shortage(kind: str, title: str, sides: dict[str, str]) -> Html:
    only = {n: _("Only {side}").format(side=name) for n, name in sides.items()}
    hits = select(f"{kind}.hits", {"all": _("Every side"), **only, "none": _("No side")}, "all")
    turn = number(_("From turn"), f"{kind}.turn", 1, 1, MAX_TURNS)
    return h("div.inline", h("label.wide", h("span", title), hits), turn)
