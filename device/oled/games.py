"""Picking a saved game, and what can be done with it."""

from collections.abc import Callable
from functools import partial

from quartermaster.device.game import orders
from quartermaster.device.game.saved_games import LATEST, Listing
from quartermaster.device.i18n import _
from quartermaster.device.oled.pages import Choice, Context, Go, Menu, Page, notice, once
from quartermaster.device.oled.picker import picker
from quartermaster.device.present.games import progress, title

GamePage = Callable[[Listing, Context], Page]


def saved_games(context: Context) -> Page:
    return any_game(_("Saved games"), _actions, context)


def any_game(heading: str, page: GamePage, context: Context) -> Page:
    """The latest in full, and the others by number and name."""
    saved = context.catalogue.saved
    kept = saved.numbers()
    choices = [
        Choice(title(game), open=partial(page, game), detail=[progress(game)])
        for game in saved.listed(kept[:LATEST])
    ]
    others = {_("Older games"): kept[LATEST:], _("Archived games"): saved.archived()}
    for label, numbers in others.items():
        if numbers:
            choices.append(Choice(f"{label}…", open=once(partial(_pick, label, numbers, page))))
    return Menu(heading, choices)


def _pick(heading: str, numbers: list[int], page: GamePage, context: Context) -> Page | None:
    saved = context.catalogue.saved

    def opened(number: int, now: Context) -> Page:
        return page(saved.listing(number), now)

    choices = [
        Choice(title(Listing(number, name)), open=once(partial(opened, number)))
        for number, name in saved.names(numbers).items()
    ]
    return picker(heading, lambda now: choices, context)


def _actions(game: Listing, context: Context) -> Page:
    """Its first row only informs, so that ROLL twice leaves no table."""
    number = game.number
    if number in context.catalogue.saved.archived():
        back = notice(_("Brought back"), title(game))
        choices = [Choice(_("Unarchive"), orders.Archive(number, False), Go.HOME, back)]
    elif game.unreadable:
        choices = [Choice(_("Recover what can be read"), orders.RecoverGame(number))]
    else:
        exported = notice(_("Exported"), _("The file is in the data folder, under exchange."))
        choices = [
            Choice(_("Resume"), orders.ResumeGame(number)),
            Choice(_("Export"), orders.ExportGame(number), open=exported),
        ]
        if game.over:
            done = notice(_("Archived"), _("It can be brought back from Saved games."))
            choices.append(Choice(_("Archive"), orders.Archive(number, True), Go.HOME, done))
    return Menu(title(game), [Choice(progress(game)), *choices])
