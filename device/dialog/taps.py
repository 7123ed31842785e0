"""What a tapped card means, wherever no page is waiting for one."""

from functools import partial

from quartermaster.device.dialog import enrolment
from quartermaster.device.dialog.battle import menus
from quartermaster.device.dialog.campaign import private
from quartermaster.device.dialog.pages import Choice, Desk, Go
from quartermaster.device.game.orders import OpenSeat
from quartermaster.device.words import _
from quartermaster.rules.commands import Draw
from quartermaster.rules.views import BattleView


def meaning(tag: str, desk: Desk) -> Choice:
    card = desk.cards.owners.get(tag)
    if card is None:
        return Choice(
            then=Go.CLOSE, open=partial(enrolment.unknown, tag), complaint=_("Unknown card")
        )
    if isinstance(desk.view, BattleView):
        battle = desk.view.battle
        again = card in battle.units and card in battle.drawn and not battle.over
        status = partial(menus.tapped_again, card) if again else None
        return Choice(do=Draw(card), then=Go.HOME, if_refused=status)
    if not desk.cards.sealed and enrolment.missing(desk):  # later, nobody could consent to them
        return Choice(then=Go.CLOSE, open=enrolment.before_play(desk))
    if card == desk.view.viewer:
        return Choice(then=Go.CLOSE)
    return Choice(do=OpenSeat(), then=Go.CLOSE, seat=card, open=private.greeting)
