"""A battle's dice, against fair ones."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple, get_args

from quartermaster.device.analysis.document.blocks import (
    Block,
    Charts,
    Faces,
    Heading,
    Paragraph,
    Table,
)
from quartermaster.device.analysis.document.numbers import decimal
from quartermaster.device.i18n import _, ngettext
from quartermaster.device.present.battle.rolls import wording
from quartermaster.device.present.names import about
from quartermaster.rules.battle.rolls import FACES
from quartermaster.rules.battle.state import Battle
from quartermaster.rules.dice import UNNAMED, RollKind
from quartermaster.rules.events import Rolled
from quartermaster.rules.odds import goes_well


class Made(NamedTuple):
    """A roll, as things stood when it was made: a unit's side and its chance can change."""

    roll: Rolled
    chance: float
    row: tuple[int, int, str]  # its place in the table, and its heading


def made(roll: Rolled, battle: Battle) -> Made:
    """Unnamed shots count for no side: only their doubles are named, which would look unlucky."""
    scenario = battle.scenario
    chance = float(goes_well(battle, roll.unit, roll.purpose, len(roll.faces)))
    kind, heading = (
        get_args(RollKind).index(roll.purpose),
        wording(roll.purpose, battle, roll.unit).plural,
    )
    if roll.unit == UNNAMED:
        return Made(roll, chance, (len(scenario.sides), kind, heading))
    side = scenario.all_units[roll.unit].side
    return Made(
        roll, chance, (scenario.side_ids.index(side), kind, about(scenario.names[side], heading))
    )


def blocks(rolls: Sequence[Made]) -> Iterator[Block]:
    seen = [each for each in rolls if each.roll.faces]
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
    shown = Counter(face for each in seen for face in each.roll.faces)
    counts = [shown[face] for face in range(1, FACES + 1)]
    yield Paragraph(_average(shown))
    yield Charts([Faces(_("Times rolled; the dashed line is the fair share"), counts)])
    yield Table([_("Roll"), _("Made"), _("Went well"), _("Fair dice")], [*_luck(seen)])


def _average(shown: Counter[int]) -> str:
    dice = shown.total()
    return ngettext(
        "Leaving out undone rolls, the box rolled {n} die: {mean} on average, against {fair}.",
        "Leaving out undone rolls, the box rolled {n} dice: {mean} on average, against {fair}.",
        dice,
    ).format(n=dice, mean=decimal(sum(shown.elements()) / dice), fair=decimal((FACES + 1) / 2))


def _luck(rolls: Sequence[Made]) -> Iterator[list[str]]:
    by_row = defaultdict(list)
    for each in rolls:
        by_row[each.row].append(each)
    for (_side, _kind, heading), some in sorted(by_row.items()):
        good, fair = sum(each.roll.good for each in some), sum(each.chance for each in some)
        yield [heading, str(len(some)), str(good), decimal(fair)]
