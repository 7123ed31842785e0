"""A saved game as a line of a list, and what a new one can be played with."""

from quartermaster.device.game.saved_games import Listing
from quartermaster.device.i18n import N_, _
from quartermaster.device.present.names import turn_of
from quartermaster.device.store.errors import Missing, Newer, Unreadable
from quartermaster.device.store.records import Pack

PACKS: dict[Pack, str] = {
    "numbered": N_("Numbered deck"),
    "own": N_("Its own cards"),
    "none": N_("No cards"),
}


def title(game: Listing) -> str:
    name = game.name or _("Unreadable")
    return f"{game.number}. {name}"


def progress(game: Listing) -> str:
    return f"{standing(game)}, {game.played}" if game.played else standing(game)


def standing(game: Listing) -> str:
    match game.unreadable:
        case Newer():
            return _("From a newer version")
        case Missing():
            return _("Its file is missing")
        case Unreadable():
            return _("Damaged")
    line = _("Over in turn {turn}") if game.over else _("Turn {turn}")
    return line.format(turn=turn_of(game.turn, game.last_turn))
