"""The editor's fields. Each is named after the draft's, and tells the script all about itself.

`only` names what its entry must be for it to show: the words of `traits` in draft.js. `fact` is how
the entry's row mentions it, unless it has its usual value. `among` names the draft's things that
it picks from.
"""

from collections.abc import Iterable, Mapping

from quartermaster.device.html import Child, Html, Value, h
from quartermaster.device.i18n import _
from quartermaster.device.present.names import level_name
from quartermaster.rules.scenario import (
    MAX_AREAS,
    MAX_CARDS,
    MAX_LOADS,
    MAX_NAME,
    MAX_POINTS,
    MAX_STOP_CARDS,
    MAX_TURNS,
)

Options = Mapping[str, str]
NONE = {"": "–"}


def button(does: str, words: Child, kind: str = "", only: str = "", **more: Value) -> Html:
    return h(f"button.{kind}", words, type="button", data_do=does, data_only=only or None, **more)


def text(label: str, name: str, kind: str = "whole", needed: bool = True, **tells: str) -> Html:
    field = h("input", name=name, autocomplete="off", maxlength=MAX_NAME, required=needed)
    return _field(kind, tells, h("span", label), field)


def number(label: str, name: str, low: int, high: int, blank: str = "", **tells: str) -> Html:
    """`blank` says what it means to leave it empty, where that is allowed."""
    limits: dict[str, Value] = {"min": low, "max": high, "required": not blank}
    field = h("input", name=name, type="number", placeholder=blank or None, **limits)
    return _field("", tells, h("span", label), field)


def select(label: str, name: str, options: Options, kind: str = "", **tells: str) -> Html:
    listed = (h("option", words, value=value) for value, words in options.items())
    return _field(kind, tells, h("span", label), h("select", listed, name=name))


def figure(label: str, name: str, options: Options, kind: str = "", **tells: str) -> Html:
    """A number that is picked, not typed."""
    return select(label, name, options, kind, numeric="", **tells)


def tick(label: str, name: str, **tells: str) -> Html:
    return _field(
        "tick.whole", {"fact": label, **tells}, h("input", type="checkbox", name=name), label
    )


def ticks(label: str, name: str, **tells: str) -> Html:
    legend = h("legend", label)
    return h("fieldset.field.whole", legend, h("div.ticks"), name=name, **_data(tells))


def numbers(values: Iterable[int]) -> dict[str, str]:
    return {str(n): str(n) for n in values}


def kinds(campaign: bool) -> Options:
    fighting = {"motorised": _("Motorised"), "foot": _("Not motorised")}
    return fighting if campaign else fighting | {"supply": _("Supply unit")}


def levels(known: Iterable[str]) -> Options:
    return {level: level_name(level) for level in known}


def morales() -> Options:
    return numbers(range(10, -1, -1))


def cards_and_morale() -> list[Html]:
    """How a battle is played, or each of a campaign's."""
    decks = {
        "cards": _("With cards"),
        "box": _("No cards: the box draws"),
        "none": _("No deck: units act in any order"),
    }
    stops = {"0": _("When the players say"), "1": _("At the end-of-turn card")}
    for n in range(2, MAX_STOP_CARDS + 1):
        stops[str(n)] = _("At the last of {n} stop cards").format(n=n)
    return [
        select(_("How it is played"), "deck", decks, "whole"),
        figure(_("A turn ends"), "stop_cards", stops, "whole", only="deck"),
        tick(_("Each hit is a morale test"), "morale_tests"),
    ]


def battle_unit(known_levels: Iterable[str]) -> Html:
    """S2: a supply unit has the experience and morale of those it serves, so neither is offered."""
    cargoes = {
        "both": _("Fuel and ammunition"),
        "fuel": _("Fuel only"),
        "ammo": _("Ammunition only"),
    }
    arrival = _("Arrives on {value} or less")
    return _fields(
        _fighting(False, known_levels),
        select(_("Side"), "side", {}, among="sides"),
        _morale(NONE | {**morales()}, only="fighter"),
        select(_("Carries"), "carries", cargoes, "whole", only="truck", fact="{value}"),
        number(_("Vehicles"), "count", 1, 999, only="truck", fact=_("Vehicles: {value}")),
        _arrival(),
        ticks(
            _("Supports (with none ticked, its whole side)"),
            "supports",
            only="truck",
            among="comrades",
            fact=_("Supports {value}"),
        ),
        _more(
            _card_game(),
            figure(_("Arrival test"), "arrives_on", _scores(), only="fighter", fact=arrival),
            tick(_("Starts hidden"), "hidden", only="fighter"),
            tick(_("Starts out of fuel"), "dry", only="motorised"),
            tick(_("Starts out of ammunition"), "empty", only="fighter"),
            number(_("Loads"), "loads", 1, MAX_LOADS, only="truck", fact=_("Loads: {value}")),
            tick(_("Never restocks"), "spent", only="truck"),
            tick(_("Cannot move: a dump or an air drop"), "fixed", only="truck"),
        ),
        changes=_unit_changes(),
    )


def campaign_unit(known_levels: Iterable[str]) -> Html:
    """L2: a unit with no troops is its own one troop, and so has the fields of both."""
    cost, speed = _("Cost {value}"), _("Speed {value}")
    return _fields(
        _fighting(True, known_levels),
        select(_("Side"), "side", {}, only="unit", among="sides"),
        select(_("Troop of"), "within", NONE, only="fighter", among="hosts"),
        _points(_("Upkeep"), "upkeep", only="unit", fact=_("Upkeep {value}")),
        _morale(morales(), only="unit"),
        select(
            _("Starts in"),
            "place",
            {"": _("Its base")},
            only="unit map",
            among="areas",
            fact="{value}",
        ),
        text(_("Place"), "place", "", needed=False, only="unit mapless", fact="{value}"),
        _arrival(only="unit"),
        number(_("Cost to rebuild"), "cost", 0, MAX_POINTS, _("Never"), only="troop", fact=cost),
        _more(
            number(
                _("Areas a turn"), "speed", 0, MAX_AREAS, _("Usual"), only="unit map", fact=speed
            ),
            _card_game(),
        ),
        changes=[button("add-troop", _("Add a troop"), only="unit"), *_unit_changes()],
    )


def army() -> Html:
    return h("div.grid", _points(_("Points"), "points"), _points(_("Production"), "production"))


def depot() -> Html:
    return _fields(_points(_("Points"), "points", fact=_("Depot, points: {value}"), always=""))


def event() -> Html:
    words = h("textarea", name="text", maxlength=600, required=True)
    called = _("Activates {value}")
    return _fields(
        _field("whole", {"fact": "{value}"}, h("span", _("What happens")), words),
        number(_("From turn"), "from_turn", 1, MAX_TURNS, fact=_("From turn {value}")),
        tick(_("Comes back every turn"), "recurs"),
        ticks(_("Units that it activates"), "calls", among="fighters", fact=called),
    )


def area() -> Html:
    return _fields(
        select(_("Base of"), "base", NONE, among="sides", fact=_("Base of {value}")),
        select(_("Held by"), "held_by", NONE, among="sides", fact=_("Held by {value}")),
        _points(_("Production"), "production", fact=_("Production {value}")),
        _points(_("Victory value"), "value", fact=_("Victory value {value}")),
    )


def _fighting(campaign: bool, known_levels: Iterable[str]) -> list[Html]:
    shown = {"fact": "{value}", "always": ""}
    return [
        select(_("Kind"), "kind", kinds(campaign), "", only="fighter" if campaign else "", **shown),
        select(_("Experience"), "experience", levels(known_levels), "", only="fighter", **shown),
    ]


def _card_game() -> list[Html]:
    cards, points = numbers(range(1, MAX_CARDS + 1)), NONE | numbers(range(1, 10))
    dry = _("Runs dry on {value}+")
    return [
        figure(_("Cards"), "cards", cards, only="fighter", fact=_("{value} cards")),
        figure(_("Action points"), "ap", points, only="fighter", fact=_("{value} AP")),
        figure(_("Runs dry on"), "runs_out_on", _scores(), only="motorised", fact=dry),
    ]


def _unit_changes() -> list[Html]:
    return [button("split", _("Make separate units"), only="counted"), button("copy", _("Copy"))]


def _morale(options: Options, only: str) -> Html:
    return figure(_("Morale"), "morale", options, only=only, fact=_("Morale {value}"))


def _arrival(only: str = "") -> Html:
    fact = _("Arrives in turn {value}")
    return number(_("Arrives in turn"), "from_turn", 1, MAX_TURNS, only=only, fact=fact)


def _points(label: str, name: str, **tells: str) -> Html:
    return number(label, name, 0, MAX_POINTS, "", **tells)


def _scores() -> Options:
    return NONE | numbers(range(1, 11))


def _more(*fields: Child) -> Html:
    """What most clubs never use."""
    return h("details.fold.more.whole", h("summary", _("More settings")), h("div.grid", fields))


def _fields(*fields: Child, changes: Child = None) -> Html:
    buttons = h("div.choices.whole", changes, button("remove", _("Remove"), "danger"))
    return h("div.fields.grid", h("p.guessed.whole"), text(_("Name"), "name"), fields, buttons)


def _field(kind: str, tells: Mapping[str, str], *content: Child) -> Html:
    return h(f"label.field.{kind}", content, **_data(tells))


def _data(tells: Mapping[str, str]) -> dict[str, Value]:
    return {f"data_{key}": value for key, value in tells.items()}
