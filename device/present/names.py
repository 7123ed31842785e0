"""What cards, units, sides, phases and levels are called."""

from collections.abc import Iterable, Mapping

from quartermaster.device.game import deck
from quartermaster.device.i18n import N_, _
from quartermaster.rules.scenario import GM, HIDDEN, STOP_CARDS, TABLE, TRUCKS, Scenario
from quartermaster.rules.schema import tidy
from quartermaster.rules.views import CampaignView, View

FIXED = {
    "no-fuel": N_("No fuel"),
    "no-ammo": N_("No ammo"),
    GM: N_("Game master"),
    TABLE: N_("Table"),
}
PHASES = {
    "production": N_("Production"),
    "reconnaissance": N_("Reconnaissance"),
    "movement": N_("Movement"),
    "combat": N_("Combat"),
    "victory": N_("Victory check"),
}
LEVELS = {
    "green": N_("Green"),
    "regular": N_("Regular"),
    "veteran": N_("Veteran"),
    "elite": N_("Elite"),
}


def card_name(card: str, scenario: Scenario) -> str:
    """The name of a card or a side."""
    return _numbered(_named(card, scenario.names), scenario.numbers.get(card))


def name_of(id_: str, view: View) -> str:
    """The name of anything that the view holds; of anything else, its id."""
    return _numbered(_named(id_, view.names), view.numbers.get(id_))


def area_name(id_: str, view: CampaignView) -> str:
    """Of an area, or of the battle in it (M7). Any other place or battle is called as it is."""
    areas = view.map.areas if view.map else {}
    return areas[id_].name if id_ in areas else id_


def listing(ids: Iterable[str], view: View) -> str:
    return ", ".join(name_of(id_, view) for id_ in ids)


def deck_card_name(card: str) -> str:
    """What a card of the numbered deck is called outside any game."""
    number = deck.number_of(card)
    return _("Card {n}").format(n=number) if number else _named(card, dict.fromkeys(STOP_CARDS, ""))


def about(name: str, words: str) -> str:
    return _("{name}: {words}").format(name=name, words=words)


def leading_on(words: str) -> str:
    """For a row that opens another step, unless it states a figure or asks."""
    return words if ":" in words or words.endswith("?") else f"{words}…"


def victory(winner: str, view: View) -> str:
    return _("Victory for {side}").format(side=name_of(winner, view))


def revoked_by_phone(seat: str) -> str:
    words = _("A phone revoked the link of {seat}. If it was a stranger's, revoke it again.")
    return words.format(seat=seat)


def turn_of(turn: int, last: int | None) -> str:
    return f"{turn}/{last}" if last else str(turn)


def turn_name(turn: int, last: int | None = None) -> str:
    return _("Turn {turn}").format(turn=turn_of(turn, last))


def phase_name(phase: str) -> str:
    return _(PHASES[phase]) if phase in PHASES else phase


def level_name(level: str) -> str:
    return _(LEVELS[level]) if level in LEVELS else level


def _numbered(name: str, number: int | None) -> str:
    return f"{number} {name}" if number else name


def _named(id_: str, names: Mapping[str, str]) -> str:
    if id_ in STOP_CARDS and id_ in names:
        n = STOP_CARDS.index(id_) + 1
        return _("Stop {n}").format(n=n) if STOP_CARDS[1] in names else _("End of turn")
    army = names.get(id_.removesuffix("-supply"))
    if army and names.get(id_) == f"{TRUCKS} {army}":  # M7: no player was there to name it
        return " ".join((_("Supply"), army))
    if id_.startswith(HIDDEN) and names.get(id_) == "":
        return _("Hidden: {side}").format(side=names[id_.removeprefix(HIDDEN)])
    return names.get(id_) or (_(FIXED[id_]) if id_ in FIXED else tidy(id_[:60]))
