"""A game's links, for a terminal."""

from quartermaster.device.game.game import Game
from quartermaster.rules.scenario import TABLE


def listing(url: str, game: Game, sim_token: str = "") -> list[str]:
    """A line for each: its id, which is the same in every language, and then the link."""
    links = [("simulator", f"{url}/sim/{sim_token}")] if sim_token else []
    links += [(seat, game.link(url, seat)) for seat in (TABLE, *game.seats)]
    width = max(len(seat) for seat, _link in links)
    return [f"{seat:{width}}  {address}" for seat, address in links]
