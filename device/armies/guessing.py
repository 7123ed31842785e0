"""Fills in what a list does not say, and notes each guess on its unit."""

from collections.abc import Iterable

from quartermaster.device.armies.model import Guess, Unit
from quartermaster.device.armies.vocabulary import NO_ENGINE, ON_FOOT, VEHICLE, plain
from quartermaster.device.files.text import shown
from quartermaster.device.i18n import _


def motorised(unit: Unit, clues: Iterable[str]) -> None:
    """The first clue that speaks of an engine, or of the lack of one, decides."""
    text = _("Not motorised, as nothing says that it is.")
    for clue in clues:
        words = plain(clue)
        unit.motorised = bool(VEHICLE.search(words) and not NO_ENGINE.search(words))
        if unit.motorised:
            text = _('Motorised, going by "{clue}".').format(clue=shown(clue))
            break
        if NO_ENGINE.search(words) or ON_FOOT.search(words):
            text = _('Not motorised, going by "{clue}".').format(clue=shown(clue))
            break
    unit.guesses.append(Guess(text, "motorised"))


def regular(unit: Unit) -> None:
    unit.guesses.append(Guess(_("Regular, as no experience is given."), "experience"))
