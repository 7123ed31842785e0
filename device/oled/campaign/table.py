"""What the box shows to the whole room during a campaign."""

from quartermaster.device.i18n import _
from quartermaster.device.oled.pages import Context, Page, Prompt
from quartermaster.device.present import bulletins, news


def home(context: Context) -> Page:
    view = context.campaign
    if view.over:
        return Prompt(_("Game over"), news.ending(view.turn, view.winner, view))
    text = [*bulletins.replacements(context.cards.replaced, view), *bulletins.truce(view)]
    text += bulletins.waiting(view)
    return Prompt(
        _("Turn {turn}").format(turn=view.turn),
        text,
        verdict=bulletins.marker(view),
        hint=_("Tap your card"),
    )
