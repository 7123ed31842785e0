"""Fills in what a list does not say, and notes each guess on its unit."""

from collections.abc import Iterable

from quartermaster.device.armies import vocabulary as words
from quartermaster.device.armies.model import Guess, Unit
from quartermaster.device.files.text import shown
from quartermaster.device.i18n import _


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


def regular(unit: Unit) -> None:
    unit.guesses.append(Guess(_("Regular, as no experience is given."), "experience"))
