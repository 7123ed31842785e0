"""The battle editor's frame and words. Its script fills the templates from the draft."""

from collections.abc import Mapping

import msgspec

from quartermaster.device.html import Child, Html, Value, h
from quartermaster.device.i18n import _
from quartermaster.device.present.names import level_name
from quartermaster.device.web.pages import frame, upload
from quartermaster.device.web.pages.controls import fold
from quartermaster.device.web.pages.frame import icon, panel
from quartermaster.device.web.pages.scenario import address_of, with_assets
from quartermaster.rules.scenario import MAX_NAME, MAX_SIDES, MAX_TURNS, MAX_UNITS, BattleSettings


def page(draft: object, settings: BattleSettings, name: str = "", copy: bool = False) -> Html:
    """`name` is that of the file that the draft was made from."""
    levels = {level: level_name(level) for level in settings.experience}
    changes = bool(name) and not copy
    given = {
        "draft": draft,
        "save": address_of(name, "setup/save") if changes else "setup/save",
        "level": settings.usual_level,
        "levels": levels,
        "limits": {"units": MAX_UNITS, "sides": MAX_SIDES, "name": MAX_NAME},
        "words": _words(),
    }
    stale = _("This scenario has been changed elsewhere since. Yours will be saved beside it.")
    editor = h(
        "div.stack",
        h("p.caution", stale, id="stale", hidden=True),
        _terms(),
        _guesses(),
        h("div.stack", id="sides"),
        panel(
            "additions",
            _("More forces"),
            _button("add-side", _("Add a side")),
            fold("lists", _("Add from army lists"), upload.form(_("Each list is a side."))),
        ),
        _shortages(),
        fold("discard", _("Discard the changes…"), _button("discard", _("Discard"), "danger")),
        _bar(levels),
        h("template", _side(), id="side"),
        h("template", _row(), id="row"),
        h("template", _fields(levels), id="fields"),
        h("template", h("label.tick", h("input", type="checkbox"), h("b")), id="tick"),
        id="editor",
        data_given=msgspec.json.encode(given).decode(),
    )
    title = _("Edit a battle") if changes else _("A new battle")
    back = address_of(name) if name else "setup", _("Back")
    return with_assets(frame.subpage(title, editor, back=back), "editor")


def _words() -> dict[str, str]:
    return {
        "side": _("Side {n}"),
        "unit": _("New unit"),
        "truck": _("Supply truck"),
        "morale": _("Morale {morale}"),
        "from_turn": _("Arrives in turn {turn}"),
        "count": _("One unit of {count}"),
        "vehicles": _("Vehicles: {count}"),
        "supports": _("Supports {names}"),
        "ticked": _("Ticked: {n}"),
        "too_many": _("There are too many units: the limit is {limit}.").format(limit=MAX_UNITS),
        "too_many_sides": _("There are too many sides: the limit is {limit}.").format(
            limit=MAX_SIDES
        ),
        "not_kept": _("This phone cannot keep your changes. Save them before you leave the page."),
        **_kinds(),
        **_cargoes(),
    }


def _kinds() -> dict[str, str]:
    return {"motorised": _("Motorised"), "foot": _("Not motorised"), "supply": _("Supply unit")}


def _cargoes() -> dict[str, str]:
    return {"both": _("Fuel and ammunition"), "fuel": _("Fuel only"), "ammo": _("Ammunition only")}


def _terms() -> Html:
    name = _input(_("The battle's name"), "name", "wide", maxlength=MAX_NAME)
    last = _turn(_("Last turn"), "last_turn", placeholder=_("None"))
    return h("section.panel", h("div.inline", name, last))


def _guesses() -> Html:
    counts = _("The lists count some units more than once. Each is taken as one unit of that many.")
    return h(
        "section.panel",
        h("h2", _("Check the guesses")),
        h(
            "p.hint",
            _("A unit with a ? has a guess. Open it, or tick several and set them at once."),
        ),
        h("div.stack", h("p", counts), _button("split-all", _("Make separate units")), id="counts"),
        h("ul.hint"),
        id="guesses",
        hidden=True,
    )


def _shortages() -> Html:
    titles = {"fuel": _("Fuel shortage"), "ammo": _("Ammo shortage")}
    shortages = (
        h(
            "fieldset",
            h("legend", title),
            h("div.ticks"),
            _turn(_("From turn"), f"{kind}_from", required=True),
            data_shortage=kind,
        )
        for kind, title in titles.items()
    )
    return panel(
        "terms", _("Shortages"), h("p.hint", _("Tick the sides that run short.")), shortages
    )


def _side() -> Html:
    every = h("input", type="checkbox", data_tick="side", aria_label=_("Tick all of this side"))
    name = h("input", name="name", required=True, maxlength=MAX_NAME, aria_label=_("Side"))
    remove = _button("remove-side", icon("cross"), "quiet", aria_label=_("Remove this side"))
    adds = _button("add-unit", _("Add a unit")), _button("add-truck", _("Add a supply unit"))
    return h(
        "section.panel.force",
        h("div.heading", h("label.ticker", every), name, remove),
        h("ul"),
        h("div.choices", adds),
    )


def _row() -> Html:
    summary = h("summary", h("span", h("b"), h("small")), h("i", "?", aria_hidden="true"))
    tick = h("label.ticker", h("input", type="checkbox", data_tick="unit"))
    return h("li.entry", tick, h("details", summary))


def _fields(levels: Mapping[str, str]) -> Html:
    """S2: a supply unit has the experience and morale of those it serves, so neither is offered."""
    vehicles = {"type": "number", "min": 1, "max": 999, "required": True}
    return h(
        "div.fields",
        h("p.guessed.whole"),
        _input(_("Name"), "name", "whole", required=True, maxlength=MAX_NAME),
        _select(_("Kind"), "kind", _kinds()),
        _select(_("Side"), "side", {}),
        _select(_("Experience"), "experience", levels, "fighter"),
        _select(_("Morale"), "morale", {"": "–", **_morales()}, "fighter"),
        _select(_("Carries"), "carries", _cargoes(), "hauler.whole"),
        _input(_("Vehicles"), "count", "hauler", **vehicles),  # type: ignore[arg-type]
        _turn(_("Arrives in turn"), "from_turn", required=True),
        h(
            "fieldset.hauler.whole",
            h("legend", _("Supports (with none ticked, its whole side)")),
            h("div.ticks"),
        ),
        h("div.choices.whole", _changes()),
    )


def _changes() -> list[Html]:
    return [
        _button("split", _("Make separate units")),
        _button("copy", _("Copy")),
        _button("remove", _("Remove"), "danger"),
    ]


def _bar(levels: Mapping[str, str]) -> Html:
    """Under the thumb: what one tap does to all the ticked units, or else Save."""

    def setters(field: str, options: Mapping[str, str]) -> Html:
        taps = (_button("set", text, data_field=field, value=v) for v, text in options.items())
        return h("div.setters", taps)

    def menu(title: str, field: str, options: Mapping[str, str]) -> Html:
        choices = (h("option", text, value=value) for value, text in options.items())
        return h("select", h("option", title, value=""), choices, name=field, aria_label=title)

    close = _button("untick", icon("cross"), "quiet", aria_label=_("Untick all"))
    ticked = h(
        "div",
        h("div.setters", h("b", role="status"), _changes()[1:], close),
        setters("kind", _kinds()),
        setters("experience", levels),
        h(
            "div.setters",
            menu(_("Side"), "side", {}),
            menu(_("Morale"), "morale", _morales()),
            menu(_("Arrival"), "from_turn", {str(n): str(n) for n in range(1, 31)}),
        ),
        id="ticked",
        hidden=True,
    )
    undo = _button("undo", (icon("undo"), _("Undo")))
    save = _button("save", _("Save"), "primary")
    return h("div.bar", h("p.problem", role="alert"), ticked, h("div.choices", undo, save))


def _morales() -> dict[str, str]:
    return {str(n): str(n) for n in range(10, -1, -1)}


def _button(does: str, text: Child, kind: str = "", **more: Value) -> Html:
    return h(f"button.{kind}", text, type="button", data_do=does, **more)


def _input(text: str, name: str, kind: str = "", **more: Value) -> Html:
    return h(f"label.{kind}", h("span", text), h("input", name=name, autocomplete="off", **more))


def _turn(text: str, name: str, required: bool = False, placeholder: str | None = None) -> Html:
    more: dict[str, Value] = {"required": required, "placeholder": placeholder}
    return _input(text, name, "", type="number", min=1, max=MAX_TURNS, **more)


def _select(text: str, name: str, options: Mapping[str, str], kind: str = "") -> Html:
    listed = (h("option", words, value=value) for value, words in options.items())
    return h(f"label.{kind}", h("span", text), h("select", listed, name=name))
