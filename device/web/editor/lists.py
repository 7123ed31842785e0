"""From army lists to a draft, which the phone joins to the one that it is editing."""

import secrets

from quartermaster.device import armies
from quartermaster.device.armies.writing import supply_units
from quartermaster.device.i18n import _
from quartermaster.device.web.editor.drafts import USUAL_MORALE, Draft, Kind, Side, Unit

# An import's names for what it guessed, where the editor has one field for two of them.
FIELDS = {"motorised": "kind", "supply": "kind"}


def draft_of_lists(forces: armies.Forces, kind: Kind, supply: bool) -> Draft:
    """Each line is there, as a unit or as left out, so that a tap can make it the other."""
    own = secrets.token_hex(4)  # no id in a file has a space, nor is it in another upload
    sides = {name: f"side {own} {n}" for n, name in enumerate(forces.sides)}
    added = supply_units(forces) if supply and kind == "battle" else []
    lines = [*forces.units, *added, *forces.left_out]
    units = [_unit(line, f"unit {own} {n}", sides[line.side]) for n, line in enumerate(lines)]
    ids = {(unit.side, unit.name): unit.id for unit in units[: len(forces.units)]}
    for unit in units:
        unit.supports = [ids[unit.side, name] for name in unit.supports]
    for unit in units[len(forces.units) + len(added) :]:
        unit.left_out = True
    if kind == "campaign":
        for unit in units:
            _enlist(unit)
    return Draft(
        kind=kind,
        sides=[Side(id=id_, name=name) for name, id_ in sides.items()],
        units=units,
        guesses=[guess.text for guess in forces.guesses],
    )


def _unit(line: armies.Unit, id_: str, side: str) -> Unit:
    unit = Unit(
        id=id_,
        name=line.name,
        side=side,
        kind="motorised" if line.motorised else "foot",
        experience=line.experience,
        morale=line.morale,
        from_turn=line.from_turn,
        count=line.count,
        carries=line.carries,
        supports=line.supports,
        listed=True,
    )
    if line.supply:
        unit.kind = "supply"
    for guess in line.guesses:
        field = FIELDS.get(guess.field, guess.field)
        unit.guesses[field] = f"{unit.guesses.get(field, '')} {guess.text}".strip()
    return unit


def _enlist(unit: Unit) -> None:
    if unit.morale is None:
        unit.morale = USUAL_MORALE
    if unit.kind == "supply":  # L2
        unit.kind, unit.supports, unit.left_out = "motorised", [], True
        unit.guesses = {"": _("In a campaign's battles, the box gives each side its supply unit.")}
