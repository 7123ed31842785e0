"""All that an import guessed or left out, as the lines that every surface shows."""

from quartermaster.device.armies.model import Forces
from quartermaster.device.i18n import _


def notices(forces: Forces) -> list[str]:
    """First about the files. Then each guess once for a side, with the units that it is about."""
    lines = about_files(forces)
    guessed: dict[tuple[str, str], list[str]] = {}
    for unit in sorted(forces.units, key=lambda unit: forces.sides.index(unit.side)):
        for guess in unit.guesses:
            guessed.setdefault((unit.side, guess.text), []).append(unit.name)
    for (side, text), units in guessed.items():
        place = f"{', '.join(units)} ({side})"
        lines.append(_("{place}: {problem}").format(place=place, problem=text))
    return lines


def about_files(forces: Forces) -> list[str]:
    reasons = (guess for line in forces.left_out for guess in line.guesses)
    return [guess.text for guess in (*forces.guesses, *reasons)]
