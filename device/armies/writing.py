"""Writes the forces as a scenario file that invites editing."""

from collections.abc import Iterator, Mapping

import tomlkit

from quartermaster.device.armies.model import Forces, Terms, Unit, require_room
from quartermaster.device.armies.names import Ids, distinct, slug
from quartermaster.device.armies.notices import about_files
from quartermaster.device.errors import UserError
from quartermaster.device.files.scenarios import parse
from quartermaster.device.files.text import UTF8, shown
from quartermaster.device.i18n import _
from quartermaster.rules.schema import tidy

Lines = Iterator[str]


def to_toml(forces: Forces, terms: Terms) -> str:
    """The forces may have been edited, so the result is checked like any other scenario."""
    require_room(len(forces.units))
    text = "\n".join(_scenario(forces, terms)) + "\n"
    parse(text.encode(), _("The imported scenario"), UTF8)
    return text


def _scenario(forces: Forces, terms: Terms) -> Lines:
    ids = Ids()
    sides = {name: ids.new(name) for name in forces.sides}
    yield _comment(_("Imported from army lists. Each remark beside a value is a guess: check it."))
    yield from map(_comment, about_files(forces)[:100])
    yield _setting("kind", "battle")
    yield _setting("name", terms.name or shown(" / ".join(sides), 100))
    for table, turn, hit in (
        ("fuel", terms.fuel_from, terms.fuel_sides),
        ("ammo", terms.ammo_from, terms.ammo_sides),
    ):
        if turn is not None:
            yield f"\n[{table}] " + _comment(_("Remove this table to play without this shortage."))
            yield _setting("from_turn", turn)
            if hit:
                yield _setting("sides", [_side(side, sides) for side in hit])
    for name, id_ in sides.items():
        yield from ("\n[[sides]]", _setting("id", id_), _setting("name", name))
    units = forces.units + (supply_units(forces) if terms.supply else [])
    named = [(unit, ids.new(unit.name)) for unit in sorted(units, key=lambda unit: unit.supply)]
    fighters = {(unit.side, unit.name): id_ for unit, id_ in named if not unit.supply}
    for unit, id_ in named:
        supports = [fighters.get((unit.side, name), name) for name in unit.supports]
        yield from _unit(unit, id_, _side(unit.side, sides), supports)


def supply_units(forces: Forces) -> list[Unit]:
    supplied = {unit.side for unit in forces.units if unit.supply}
    sides = [s for s in dict.fromkeys(unit.side for unit in forces.units) if s not in supplied]
    taken = [unit.name for unit in forces.units]
    names = distinct(taken + [_("Supply truck") for _side in sides])[len(taken) :]
    return [Unit(name=name, side=s, supply=True) for name, s in zip(names, sides, strict=True)]


def _unit(unit: Unit, id_: str, side: str, supports: list[str]) -> Lines:
    def remark(field: str) -> str:
        said = " ".join(guess.text for guess in unit.guesses if guess.field == field)
        return " " + _comment(said) if said else ""

    settings: dict[str, object] = {"id": id_, "name": unit.name, "side": side}
    optional: dict[str, tuple[object, object]]  # each with the value that goes without saying
    if unit.supply:
        optional = {
            "vehicles": (unit.count, 1),
            "supports": (supports, []),
            "carries": (unit.carries, "both"),
        }
    else:
        settings |= {"motorised": unit.motorised, "experience": unit.experience}
        optional = {"morale": (unit.morale, None)}
    optional["from_turn"] = (unit.from_turn, 1)
    settings |= {key: value for key, (value, usual) in optional.items() if value != usual}
    yield ("\n[[supply_units]]" if unit.supply else "\n[[units]]") + remark("supply")
    yield from (_setting(key, value) + remark(key) for key, value in settings.items())


def _side(given: str, sides: Mapping[str, str]) -> str:
    """The id of the side that has this name, id or number, or alone begins so."""
    numbered = {str(n): id_ for n, id_ in enumerate(sides.values(), 1)}
    known = numbered | {id_: id_ for id_ in sides.values()}
    if found := sides.get(given) or known.get(slug(given)):
        return found
    begun = [id_ for id_ in sides.values() if id_.startswith(f"{slug(given)}-")]
    if len(begun) == 1:
        return begun[0]
    message = _('There is no side "{side}". The choices are: {choices}.')
    raise UserError(message.format(side=shown(given), choices=", ".join(sides.values())))


def _setting(key: str, value: object) -> str:
    return f"{key} = {tomlkit.item(tidy(value) if isinstance(value, str) else value).as_string()}"


def _comment(text: str) -> str:
    return f"# {shown(text, 500)}"
