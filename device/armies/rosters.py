"""BattleScribe and New Recruit rosters: forces that hold selections, both of which nest."""

from collections.abc import Iterator
from typing import Any

import msgspec

from quartermaster.device.armies import guessing
from quartermaster.device.armies.model import MAX_COUNT, Army, Guess, Unit, Unusable
from quartermaster.device.armies.names import clean
from quartermaster.device.armies.vocabulary import LEVELS, NO_ENGINE, number, plain
from quartermaster.device.files.text import shown
from quartermaster.device.i18n import _

UNIT_PROFILES = {
    "unit",
    "unit quality",
    "vehicle",
    "model",
    "tank unit",
    "infantry unit",
    "gun unit",
    "aircraft unit",
}
VEHICLE_CATEGORIES = {
    *("vehicle", "armour", "armor", "tank", "armoured car", "armored car", "bike", "biker"),
    *("transport", "dedicated transport", "transports and tow"),
}
LEVEL_OPTIONS = {"inexperienced", "regular", "veteran"}


class Node(msgspec.Struct, rename="camel"):
    """A roster, force, selection, category, profile or rule: they have much the same parts."""

    name: str | None = None
    custom_name: str | None = None
    catalogue_name: str | None = None
    type: str | None = None
    number: float | str | None = None  # text, in XML
    type_name: str | None = None
    profile_type_name: str | None = None  # what older versions call it
    forces: "tuple[Node, ...] | None" = None
    selections: "tuple[Node, ...] | None" = None
    categories: "tuple[Node, ...] | None" = None
    profiles: "tuple[Node, ...] | None" = None
    rules: "tuple[Node, ...] | None" = None

    def all_forces(self) -> Iterator["Node"]:
        for force in self.forces or ():
            yield force
            yield from force.all_forces()

    def family(self) -> Iterator["Node"]:
        """Itself, and the selections below it at any depth."""
        yield self
        for selection in self.selections or ():
            yield from selection.family()

    @property
    def count(self) -> int:
        return min(number(str(self.number)) or 1, MAX_COUNT)

    def profile_types(self) -> list[str]:
        profiles = (profile for part in self.family() for profile in part.profiles or ())
        return list(dict.fromkeys(p.type_name or p.profile_type_name or "" for p in profiles))


def army(tree: Any, default_name: str) -> Army:
    roster = _roster(tree)
    forces = list(roster.all_forces())
    faction = next((force.catalogue_name for force in forces if force.catalogue_name), "")
    name = clean(clean(faction).rpartition(" - ")[2].rpartition(" – ")[2] or roster.name or "")
    found = Army(name or default_name)
    for force in forces:
        _take(force.selections or (), found)
    return found


def _take(selections: tuple[Node, ...], found: Army) -> None:
    for selection in selections:
        name = clean(selection.name or "?")
        if _is_formation(selection):
            message = _('"{name}" is a formation, so the units in it are taken.')
            found.leave_out(Unit(name=name, side=""), message.format(name=shown(name)))
            _take(selection.selections or (), found)
        elif _is_unit(selection):
            found.add(_unit(selection))
        else:
            message = _('"{name}" is left out, as it seems to be no unit.')
            found.leave_out(Unit(name=name, side=""), message.format(name=shown(name)))


def _roster(tree: Any) -> Node:
    top = tree if isinstance(tree, dict) else {}
    if "catalogue" in top or "gameSystem" in top:
        raise Unusable(_("It is a catalogue, not an army list. Save your list as .rosz or .ros."))
    try:
        return msgspec.convert(top["roster"], Node)
    except (KeyError, msgspec.ValidationError):
        raise Unusable(_("It is not a roster from BattleScribe or New Recruit.")) from None


def _is_formation(selection: Node) -> bool:
    """As in Flames of War. A squad that holds its transport has men or a profile of its own."""
    parts = selection.selections or ()
    if any("formation" in plain(category.name or "") for category in selection.categories or ()):
        return any(plain(part.type or "") != "model" and _is_unit(part) for part in parts)
    types = [plain(part.type or "") for part in parts]
    own = (plain(profile.type_name or "") for profile in selection.profiles or ())
    return types.count("unit") > 1 and "model" not in types and UNIT_PROFILES.isdisjoint(own)


def _is_unit(selection: Node) -> bool:
    """Its own type does not tell: a gun may be an upgrade, and a choice of period a unit."""
    profiles = {plain(kind) for kind in selection.profile_types()}
    types = {plain(part.type or "") for part in selection.family()}
    if profiles & UNIT_PROFILES or "model" in types:
        return True
    if profiles == {"reference profile"} or plain(selection.name or "").endswith("selector"):
        return False
    return plain(selection.type or "") != "upgrade" or "unit" in types


def _unit(selection: Node) -> Unit:
    listed = clean(selection.name or "")
    unit = Unit(
        name=clean(selection.custom_name or "") or listed or _("Unit"),
        side="",
        count=selection.count,
    )
    guessing.motorised(unit, _clues(selection, listed))
    if said := next(_experience(selection), None):
        unit.experience = LEVELS[said]
        text = _('Its experience goes by "{clue}".').format(clue=said)
        unit.guesses.append(Guess(text, "experience"))
    else:
        guessing.experience(unit)
    return unit


def _clues(selection: Node, name: str) -> Iterator[str]:
    """Whether it has an engine, the surest clue first."""
    categories = [category.name or "" for category in selection.categories or ()]
    engines = [c for c in categories if plain(c).removesuffix("s") in VEHICLE_CATEGORIES]
    if NO_ENGINE.search(plain(name)) and all("transport" in plain(c) for c in engines) and engines:
        yield name  # a horse-drawn limber is listed among the transports
    yield from engines
    yield from (category for category in categories if plain(category) == "infantry")
    kinds = selection.profile_types()
    yield from (kind for kind in kinds if plain(kind).endswith(("vehicle", "tank unit")))
    if not kinds:  # a list with profiles would have said so
        yield name


def _experience(selection: Node) -> Iterator[str]:
    for part in selection.family():
        if part is not selection and plain(part.name or "") in LEVEL_OPTIONS:
            yield plain(part.name or "")
        for rule in part.rules or ():
            topic, _space, level = plain(rule.name or "").partition(" ")
            if topic == "experience" and level in LEVELS:
                yield level
    # Bolt Action names each man of a squad with its quality. A lone "Veteran Sergeant" is no clue.
    parts = [(part, _quality(part)) for part in selection.family() if part is not selection]
    men = [(part.count, said) for part, said in parts if said or plain(part.type or "") == "model"]
    if len({said for _count, said in men}) == 1 and sum(count for count, _said in men) > 1:
        yield from (said for _count, said in men if said)
    if own := _quality(selection):
        yield own


def _quality(selection: Node) -> str | None:
    return next(
        (word for word in plain(selection.name or "").split() if word in LEVEL_OPTIONS), None
    )
