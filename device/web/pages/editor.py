"""The editor's frame and words, for a battle or a campaign. Its script fills in the draft."""

from collections.abc import Iterable

import msgspec

from quartermaster.device.html import Child, Html, h
from quartermaster.device.i18n import _
from quartermaster.device.web.editor.drafts import (
    USUAL_MORALE,
    Area,
    Depot,
    Draft,
    Event,
    Side,
    Unit,
)
from quartermaster.device.web.pages import editor_fields as fields
from quartermaster.device.web.pages import frame, upload
from quartermaster.device.web.pages.controls import fold
from quartermaster.device.web.pages.editor_fields import Options, button
from quartermaster.device.web.pages.frame import icon, panel
from quartermaster.device.web.pages.scenario import address_of, with_assets
from quartermaster.rules.scenario import (
    MAX_AREAS,
    MAX_NAME,
    MAX_POINTS,
    MAX_SIDES,
    MAX_TURNS,
    MAX_UNITS,
)


def page(draft: Draft, levels: Iterable[str], name: str = "", copy: bool = False) -> Html:
    """`name` is that of the file that the draft was made from."""
    campaign, changes = draft.kind == "campaign", bool(name) and not copy
    blank_unit = Unit(morale=USUAL_MORALE if campaign else None)
    given = {
        "draft": draft,
        "blank": {
            "sides": Side(),
            "units": blank_unit,
            "events": Event(),
            "depots": Depot(),
            "areas": Area(),
        },
        "save": address_of(name, "setup/save") if changes else "setup/save",
        "limits": _limits(),
        "words": _words(),
    }
    stale = _("This scenario has been changed elsewhere since. Yours will be saved beside it.")
    lists = upload.form(_("Each list is a side."), supply=not campaign)
    editor = h(
        "div.stack",
        h("p.caution", stale, id="stale", hidden=True),
        _terms(campaign),
        _guesses(),
        h("div.stack", id="sides"),
        panel(
            "additions",
            _("More forces"),
            fold("lists", _("Add from army lists"), lists),
            button("add-side", _("Add a side")),
        ),
        (_map(), _campaign_rules()) if campaign else (_shortages(), _battle_rules()),
        fold("discard", _("Discard the changes…"), button("discard", _("Discard"), "danger")),
        _bar(campaign, levels),
        _templates(campaign, levels),
        id="editor",
        hidden=True,  # until its script can take a tap
        data_given=msgspec.json.encode(given).decode(),
    )
    if campaign:
        title = _("Edit a campaign") if changes else _("A new campaign")
    else:
        title = _("Edit a battle") if changes else _("A new battle")
    back = address_of(name) if name else "setup", _("Back")
    return with_assets(frame.subpage(title, editor, back=back), "editor")


def _limits() -> dict[str, tuple[int, str]]:
    limits = {
        "units": (MAX_UNITS, _("There are too many units: the limit is {limit}.")),
        "sides": (MAX_SIDES, _("There are too many sides: the limit is {limit}.")),
        "areas": (MAX_AREAS, _("There are too many areas: the limit is {limit}.")),
    }
    return {kind: (most, words.format(limit=most)) for kind, (most, words) in limits.items()}


def _words() -> dict[str, str]:
    return {
        "side": _("Side {n}"),
        "unit": _("New unit"),
        "troop": _("New troop"),
        "truck": _("Supply truck"),
        "event": _("New event"),
        "depot": _("Depot"),
        "area": _("Area {n}"),
        "count": _("One unit of {count}"),
        "troops": _("Troops: {n}"),
        "ticked": _("Ticked: {n}"),
        "leave_out": _("Leave out"),
        "take": _("Take in"),
        "serves_all": _("{name} has no unit of its own left, so it now supplies its whole side."),
        "road_from": _("Now tap the area that {name} is to be joined to, or parted from."),
        "roads": _("Roads to {names}"),
        "bad_number": _("{label}: give a whole number from {low} to {high}."),
        "bad_text": _("{label}: this cannot be empty."),
        "list_unread": _("A list has not been read yet. Read it, or save again to leave it out."),
        "not_kept": _("This phone cannot keep your changes. Save them before you leave the page."),
    }


def _terms(campaign: bool) -> Html:
    name = _("The campaign's name") if campaign else _("The battle's name")
    deck, *_rest = fields.cards_and_morale()
    return h(
        "section.panel",
        h(
            "div.grid",
            fields.text(name, "name", needed=False),
            fields.number(_("Last turn"), "last_turn", 1, MAX_TURNS, _("None")),
            fields.tick(_("With a game master"), "gm") if campaign else deck,
        ),
    )


def _guesses() -> Html:
    counts = _("The lists count some units more than once. Each is taken as one unit of that many.")
    hint = _("A unit with a ? has a guess. Open it, or tick several and set them at once.")
    return h(
        "section.panel",
        h("h2", _("Check the guesses")),
        h("p.hint", hint),
        h("div.stack", h("p", counts), button("split-all", _("Make separate units")), id="counts"),
        h("ul.hint"),
        id="guesses",
    )


def _shortages() -> Html:
    titles = {"fuel": _("Fuel shortage"), "ammo": _("Ammo shortage")}
    shortages = (
        h(
            "fieldset",
            h("legend", title),
            h("div.ticks"),
            fields.number(_("From turn"), f"{kind}_from", 1, MAX_TURNS),
            data_shortage=kind,
        )
        for kind, title in titles.items()
    )
    hint = h("p.hint", _("Tick the sides that run short."))
    return panel("terms", _("Shortages"), hint, shortages)


def _battle_rules() -> Html:
    _deck, *rest = fields.cards_and_morale()
    events = h("h3", _("Event cards")), h("ul", id="events"), button("add-event", _("Add an event"))
    return _more_rules(h("div.grid", rest), events)


def _campaign_rules() -> Html:
    return _more_rules(
        h("div.grid", fields.number(_("Shortest truce, in turns"), "truce_turns", 1, 500)),
        h("h3", _("Battles")),
        h(
            "div.grid",
            fields.number(_("Turns in a battle"), "battle_turns", 1, MAX_TURNS, _("No limit")),
            fields.number(_("Points for a delivery"), "delivery_points", 0, 100_000),
            fields.cards_and_morale(),
        ),
    )


def _more_rules(*content: Child) -> Html:
    return h(
        "details.fold.more", h("summary", _("More rules")), h("div.stack", content), id="rules"
    )


def _map() -> Html:
    tools = {
        "areas": (_("Areas"), _("Tap the map to add an area. Drag an area, or tap it to open it.")),
        "roads": (_("Roads"), _("Tap two areas to join them by a road, or to remove their road.")),
    }
    choices = (
        button("tool", name, value=tool, data_hint=hint) for tool, (name, hint) in tools.items()
    )
    roads = h("svg", viewBox="0 0 100 100", preserveAspectRatio="none", aria_hidden="true")
    wins = _("Victory value that wins at once")
    return panel(
        "charting",
        _("Map"),
        h("div.choices", choices, button("add-area", _("Add an area"))),
        h("p.hint", role="status", id="map-hint"),
        h("div", h("div", roads, h("div")), id="sketch"),
        h("ul", id="area"),
        h("div.grid", fields.number(wins, "wins_with", 1, MAX_POINTS, _("None"), only="map")),
    )


def _templates(campaign: bool, levels: Iterable[str]) -> list[Html]:
    templates = {
        "side": _side(campaign),
        "row": _row(),
        "tick": h("label.tick", h("input", type="checkbox"), h("b")),
        "units": fields.campaign_unit(levels) if campaign else fields.battle_unit(levels),
        "events": fields.event(),
        "depots": fields.depot(),
        "areas": fields.area(),
    }
    return [h("template", content, data_for=name) for name, content in templates.items()]


def _side(campaign: bool) -> Html:
    every = h("input", type="checkbox", data_tick="side", aria_label=_("Tick all of this side"))
    name = h("input", name="name", required=True, maxlength=MAX_NAME, aria_label=_("Side"))
    remove = button("remove-side", icon("cross"), "quiet", aria_label=_("Remove this side"))
    if campaign:
        other = button("add-depot", _("Add a depot"))
    else:
        other = button("add-truck", _("Add a supply unit"))
    return h(
        "section.panel.force",
        h("div.heading", h("label.ticker", every), name, remove),
        fields.army() if campaign else None,
        h("ul"),
        h("div.choices", button("add-unit", _("Add a unit")), other),
    )


def _row() -> Html:
    summary = h("summary", h("span", h("b"), h("small")), h("i", "?", aria_hidden="true"))
    tick = h("label.ticker", h("input", type="checkbox", data_tick="unit"))
    return h("li.entry", tick, h("details", summary), button("turn-over", None, "quiet"))


def _bar(campaign: bool, levels: Iterable[str]) -> Html:
    """Under the thumb: what one tap does to all the ticked units, or else Save."""

    def setters(field: str, options: Options) -> Html:
        taps = (button("set", text, data_field=field, value=v) for v, text in options.items())
        return h("div.setters", taps)

    def menu(title: str, field: str, options: Options, among: str | None = None) -> Html:
        choices = (h("option", text, value=value) for value, text in options.items())
        first = h("option", title, value="")
        return h("select", first, choices, name=field, aria_label=title, data_among=among)

    changes = button("copy", _("Copy")), button("remove", _("Remove"), "danger")
    close = button("untick", icon("cross"), "quiet", aria_label=_("Untick all"))
    on_the_map = h(
        "div.setters",
        button("group", _("Make them one unit's troops")),
        menu(_("Upkeep"), "upkeep", fields.numbers(range(21))),
        menu(_("Starts in"), "place", {}, among="areas"),
    )
    ticked = h(
        "div",
        h("div.setters", h("b", role="status"), changes, close),
        setters("kind", fields.kinds(campaign)),
        setters("experience", fields.levels(levels)),
        h(
            "div.setters",
            menu(_("Side"), "side", {}, among="sides"),
            menu(_("Morale"), "morale", fields.morales()),
            menu(_("Arrival"), "from_turn", fields.numbers(range(1, 31))),
        ),
        on_the_map if campaign else None,
        id="ticked",
    )
    undo = button("undo", (icon("undo"), _("Undo")))
    save = button("save", _("Save"), "primary")
    return h("div.bar", h("p.problem", role="alert"), ticked, h("div.choices", undo, save))
