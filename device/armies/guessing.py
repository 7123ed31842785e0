"""Fills in what a list does not say, and notes each guess on its unit."""

import re
from collections.abc import Iterable

from quartermaster.device.armies import vocabulary as words
from quartermaster.device.armies.model import Cargo, Guess, Unit
from quartermaster.device.files.text import shown
from quartermaster.device.i18n import _

_COUNT_FIRST = re.compile(r"(?P<count>[1-9]\d{0,2}) ?(?:[x×] ?|X )(?P<name>[^\W\d].*)")
_COUNT_LAST = re.compile(r"(?P<name>.*?\D) \(?[x×] ?(?P<count>[1-9]\d{0,2})\)?")


def motorised(unit: Unit, clues: Iterable[str]) -> None:
    """A clue that says so outright decides, or else the first that names a vehicle or its lack."""
    read = [(clue, f"{words.plain(clue)}, {words.parted(clue)}") for clue in clues]
    tests = [(test, *clue) for clue in read for test in words.OUTRIGHT]
    tests += [(test, *clue) for clue in read for test in words.HINTS]
    text = _("Not motorised, as nothing says that it is.")
    for (pattern, engine), clue, said in tests:
        if pattern.search(said):
            unit.motorised = engine
            yes, no = _('Motorised, going by "{clue}".'), _('Not motorised, going by "{clue}".')
            text = (yes if engine else no).format(clue=shown(clue))
            break
    unit.guesses.append(Guess(text, "motorised"))


def experience(unit: Unit, text: str = "") -> None:
    """By a quality in its name or line, such as "(Veteran)"."""
    if said := quality(text):
        unit.experience = words.LEVELS[said]
        guess = _('Its experience goes by "{clue}".').format(clue=said)
    else:
        guess = _("Regular, as no experience is given.")
    unit.guesses.append(Guess(guess, "experience"))


def quality(text: str) -> str | None:
    """One that stands apart, or else one that can be nothing but a quality."""
    apart = map(words.plain, re.split(r"[(),:;|\[\]\t]| [-–—] ", text)[1:])
    anywhere = words.QUALITY.findall(words.plain(text))
    return next((said for said in (*apart, *anywhere) if said in words.LEVELS), None)


def counted(name: str) -> tuple[str, int]:
    """Both "3x Sherman" and "Sherman x3" are three, but a "4x4 truck" is one."""
    found = _COUNT_FIRST.fullmatch(name) or _COUNT_LAST.fullmatch(name)
    return (found["name"], int(found["count"])) if found else (name, 1)


def says_supply(clue: str) -> bool:
    said = words.plain(clue)
    return bool(words.SUPPLY.search(said) or (cargo(clue) and words.HAULER.search(said)))


def cargo(text: str) -> Cargo | None:
    said = words.plain(text)
    fuel, ammo = words.FUEL.search(said), words.AMMO.search(said)
    if (fuel and ammo) or said in words.BOTH:
        return "both"
    if fuel:
        return "fuel"
    return "ammo" if ammo else None


def supply(unit: Unit, clue: str) -> None:
    unit.supply, unit.carries = True, cargo(clue) or "both"
    text = _('A supply unit, going by "{clue}".').format(clue=shown(clue))
    unit.guesses.append(Guess(text, "supply"))


def is_vehicle(text: str) -> bool:
    """Such as "Sherman", but not "Tank company"."""
    said = words.plain(text)
    return bool(words.VEHICLE.search(said)) and not words.CATEGORY.search(said)


def side_after(line: str, side: str) -> str:
    """A line such as "Germans:" begins a side, but "Infantry:" does not."""
    if not line.endswith(":") or not 0 < len(words.plain(line).split()) <= 5:
        return side
    heading = line.rstrip(": ")
    if not _heads_a_part(heading):
        return heading
    # "US Infantry:" is a part of "Allies:", but another army than "German Armour:".
    is_named = side and not _heads_a_part(side)
    return side if is_named or _nation(heading) in (None, _nation(side)) else heading


def _heads_a_part(heading: str) -> bool:
    said = words.plain(heading)
    return bool(words.CATEGORY.search(said) or words.CHAT.search(said) or words.ARM.fullmatch(said))


def _nation(text: str) -> re.Pattern[str] | None:
    said = words.plain(text)
    return next((nation for nation in words.NATIONS if nation.search(said)), None)
