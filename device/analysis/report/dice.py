"""A battle's dice, against fair ones."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import erfc, exp, pi, sqrt

from quartermaster.device.analysis.document.blocks import (
    Block,
    Charts,
    Faces,
    Heading,
    Paragraph,
    Table,
)
from quartermaster.device.analysis.document.numbers import decimal, percent
from quartermaster.device.i18n import _, ngettext
from quartermaster.device.present.names import about
from quartermaster.rules.battle.state import Battle
from quartermaster.rules.dice import UNNAMED
from quartermaster.rules.events import Rolled
from quartermaster.rules.odds import FACES, goes_well, no_double
from quartermaster.rules.scenario import BattleScenario

ENOUGH_DICE = 5 * FACES  # below this, the chi-squared test is not to be trusted


def blocks(scenario: BattleScenario, rolls: Sequence[tuple[Rolled, float]]) -> Iterator[Block]:
    """Each roll comes with its `chance` at the time, since a unit's can change."""
    seen = [(roll, fair) for roll, fair in rolls if roll.faces]
    yield Heading(_("The dice against fair ones"))
    if own := len(rolls) - len(seen):
        words = ngettext(
            "{n} roll of the players' own dice is left out: the box did not see its faces.",
            "{n} rolls of the players' own dice are left out: the box did not see their faces.",
            own,
        )
        yield Paragraph(words.format(n=own))
    if not seen:
        yield Paragraph(_("The box rolled no dice."))
        return
    shown = Counter(face for roll, _fair in seen for face in roll.faces)
    faces = range(1, FACES + 1)
    counts = [shown[face] for face in faces]
    yield Paragraph(_verdict(counts))
    yield Charts([Faces(_("Times rolled; the dashed line is the fair share"), counts)])
    fair = [decimal(sum(counts) / FACES)] * FACES
    rows = [[_("Times rolled"), *map(str, counts)], [_("Fair dice"), *fair]]
    yield Table([_("Face"), *map(str, faces)], rows)
    head = [_("Roll"), _("Made"), _("Went well"), _("Fair dice")]
    yield Table(head, list(_luck(scenario, seen)))


def as_uneven(counts: Sequence[int]) -> float:
    """The chance that fair dice stray this far: chi-squared, with nine degrees of freedom."""
    fair = sum(counts) / FACES
    x = sum((count - fair) ** 2 / fair for count in counts)
    return erfc(sqrt(x / 2)) + sqrt(2 * x / pi) * exp(-x / 2) * (1 + x / 3 + x**2 / 15 + x**3 / 105)


def _verdict(counts: Sequence[int]) -> str:
    dice = sum(counts)
    mean = sum(face * count for face, count in enumerate(counts, 1)) / dice
    rolled = ngettext(
        "Leaving out undone rolls, the box rolled {n} die: {mean} on average, against {fair}.",
        "Leaving out undone rolls, the box rolled {n} dice: {mean} on average, against {fair}.",
        dice,
    ).format(n=dice, mean=decimal(mean), fair=decimal((FACES + 1) / 2))
    if dice < ENOUGH_DICE:
        judged = _("That is too few to judge them.")
    elif (uneven := as_uneven(counts)) < 0.01:
        judged = _("Fair dice fall this unevenly in fewer than one game in a hundred.")
    else:
        judged = _("Fair dice fall at least this unevenly in {share} of games.")
        judged = judged.format(share=percent(uneven))
    return f"{rolled} {judged}"


def chance(roll: Rolled, battle: Battle) -> float:
    if roll.unit == UNNAMED:
        return float(no_double(len(roll.faces)))
    return float(goes_well(battle, roll.unit, roll.purpose))


def _luck(scenario: BattleScenario, rolls: Sequence[tuple[Rolled, float]]) -> Iterator[list[str]]:
    """Unnamed shots count for no side: only their doubles are named, which would look unlucky."""
    purposes = {"fuel": _("fuel rolls"), "test": _("experience tests"), "shot": _("shots")}
    names = {(s.id, p): about(s.name, name) for s in scenario.sides for p, name in purposes.items()}
    names[UNNAMED, "shot"] = _("Reaction shots")
    sides = {unit.id: unit.side for unit in scenario.all_units.values()} | {UNNAMED: UNNAMED}
    for kind, name in names.items():
        if made := [(r.good, fair) for r, fair in rolls if (sides[r.unit], r.purpose) == kind]:
            good, fair = map(sum, zip(*made, strict=True))
            yield [name, str(len(made)), str(good), decimal(fair)]
