"""What the box shows to the whole room during a campaign."""

from quartermaster.device.dialog.pages import Desk, Page, Prompt
from quartermaster.device.words import _, bulletins, news


def home(desk: Desk) -> Page:
    view = desk.campaign
    if view.over:
        return Prompt(_("Game over"), news.ending(view.turn, view.winner, view))
    text = [*bulletins.replacements(desk.cards.replaced, view), *bulletins.truce(view)]
    text += bulletins.waiting(view)
    return Prompt(
        _("Turn {turn}").format(turn=view.turn),
        text,
        verdict=bulletins.marker(view),
        hint=_("Tap your card"),
    )
