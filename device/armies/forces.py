"""Joins the armies of all files into one whole, in which each side and unit has its own name."""

from collections.abc import Iterator

from msgspec.structs import replace

from quartermaster.device.armies import names
from quartermaster.device.armies.model import Army, Forces, Guess, Unit, require_room
from quartermaster.device.armies.vocabulary import mentions, plain
from quartermaster.device.errors import UserError
from quartermaster.device.files.text import shown
from quartermaster.device.i18n import _
from quartermaster.rules.scenario import MAX_SIDES


def gather(armies: list[Army], guesses: list[Guess], split: bool) -> Forces:
    sides = _name_sides(armies, guesses)
    listed = [unit for army in armies for unit in army.units]
    require_room(sum(unit.count if split else 1 for unit in listed))
    units = [each for unit in listed for each in _counted(unit, split)]
    for side in sides:
        _settle([unit for unit in units if unit.side == side])
    left_out = [line for army in armies for line in army.left_out]
    return Forces(sides=sides, units=units, guesses=guesses, left_out=left_out)


def _name_sides(armies: list[Army], guesses: list[Guess]) -> list[str]:
    """A side that the tables name is the same in all of them. Any other is its army's alone."""

    def key_of(unit: Unit, n: int) -> tuple[int | None, str]:
        return None if unit.side and armies[n].shares_sides else n, plain(unit.side) or unit.side

    listed: dict[tuple[int | None, str], str] = {}
    for n, army in enumerate(armies):
        for unit in army.units:
            listed.setdefault(key_of(unit, n), unit.side or army.name)
    if len(listed) > MAX_SIDES:
        message = _("There are {count} sides, and the limit is {limit}. Check the side column.")
        raise UserError(message.format(count=len(listed), limit=MAX_SIDES))
    sides = dict(zip(listed, names.distinct([*listed.values()]), strict=True))
    for n, army in enumerate(armies):
        for unit in army.units:
            unit.side = sides[key_of(unit, n)]
        for line in army.left_out:
            line.side = sides.get(key_of(line, n), army.units[0].side)
    for key, name in listed.items():
        if name != sides[key]:
            message = _('The side "{side}" is named after "{clue}".')
            guesses.append(Guess(message.format(side=sides[key], clue=name)))
    return [*sides.values()]


def _counted(unit: Unit, split: bool) -> Iterator[Unit]:
    if unit.count > 1:
        one, each = _("Taken as one unit of {count}."), _("Taken as {count} separate units.")
        unit.guesses.append(Guess((each if split else one).format(count=unit.count), "name"))
    for _copy in range(unit.count if split else 1):
        yield replace(unit, count=1 if split else unit.count, guesses=[*unit.guesses])


def _settle(side: list[Unit]) -> None:
    """Numbers the side's namesakes, and finds whom its supply units support."""
    if all(unit.supply for unit in side):
        text = _("Taken as a fighting unit, as its side has nobody to supply.")
        for unit in side:
            unit.supply, unit.supports = False, []
            unit.guesses = [g for g in unit.guesses if g.field != "supply"]
            unit.guesses.append(Guess(text, "supply"))
    called: dict[str, list[str]] = {}
    for unit, name in zip(side, names.distinct([unit.name for unit in side]), strict=True):
        if not unit.supply:
            for known_as in {plain(unit.name), plain(name)}:
                called.setdefault(known_as, []).append(name)
        if name != unit.name:
            unit.guesses.insert(0, Guess(_('Listed as "{name}".').format(name=unit.name), "name"))
            unit.name = name
    for truck in (unit for unit in side if unit.supports):
        found, rest = mentions(", ".join(truck.supports), called)
        truck.supports = [*dict.fromkeys(name for known_as in found for name in called[known_as])]
        if rest:
            message = _('It cannot support "{text}", which is no fighting unit of its side.')
            truck.guesses.append(Guess(message.format(text=shown(rest)), "supply"))
