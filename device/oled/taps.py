"""What a tapped card means, wherever no page is waiting for one."""

from functools import partial

from quartermaster.device.game.orders import OpenSeat
from quartermaster.device.i18n import _
from quartermaster.device.oled import enrolment
from quartermaster.device.oled.battle import menus
from quartermaster.device.oled.campaign import private
from quartermaster.device.oled.pages import Choice, Context, Go
from quartermaster.rules.commands import Draw
from quartermaster.rules.views import BattleView


def meaning(tag: str, context: Context) -> Choice:
    card = context.cards.owners.get(tag)
    if card is None:
        return Choice(
            then=Go.CLOSE, open=partial(enrolment.unknown, tag), complaint=_("Unknown card")
        )
    if isinstance(context.view, BattleView):
        battle = context.view.battle
        again = card in battle.units and card in battle.drawn and not battle.over
        status = partial(menus.tapped_again, card) if again else None
        return Choice(do=Draw(card), then=Go.HOME, if_refused=status)
    if not context.cards.sealed and enrolment.missing(
        context
    ):  # later, nobody could consent to them
        return Choice(then=Go.CLOSE, open=enrolment.before_play(context))
    if card == context.view.viewer:
        return Choice(then=Go.CLOSE)
    return Choice(do=OpenSeat(), then=Go.CLOSE, seat=card, open=private.greeting)
