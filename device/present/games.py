"""A saved game, as a line of a list."""

from quartermaster.device.game.saved_games import Listing
from quartermaster.device.i18n import _
from quartermaster.device.store.errors import Newer


def title(game: Listing) -> str:
    name = game.name or _("Unreadable")
    return f"{game.number}. {name}"


def progress(game: Listing) -> str:
    if game.unreadable:
        return _("From a newer version") if isinstance(game.unreadable, Newer) else _("Damaged")
    line = _("Over in turn {turn}") if game.over else _("Turn {turn}")
    return line.format(turn=game.turn)
