"""A campaign turn by turn: its bulletin to copy, and the viewer's own messages."""

from quartermaster.device.html import Html, h
from quartermaster.device.i18n import _
from quartermaster.device.present.campaign.bulletin import bulletin
from quartermaster.device.present.campaign.offers import Message, messages
from quartermaster.device.present.names import turn_name
from quartermaster.device.web.pages import frame, headquarters
from quartermaster.rules.views import CampaignView


def page(view: CampaignView) -> Html:
    advice = _("A bulletin has only what every side may know, for a forum or a chat.")
    written = [message for side in view.sides for message in messages(side, view)]
    turns = (_turn(turn, written, view) for turn in range(view.turn, 0, -1))
    return frame.subpage(view.name, h("p.hint", advice), turns)


def _turn(turn: int, written: list[Message], view: CampaignView) -> Html:
    copy = h(
        "button",
        _("Copy the bulletin"),
        data_copies=f"bulletin-{turn}",
        data_copied=_("Copied"),
        data_selected=_("It is selected: copy it from the browser's menu."),
    )
    letters = (headquarters.letter(message) for message in written if message.turn == turn)
    text = h("p.bulletin", bulletin(turn, view), id=f"bulletin-{turn}")
    return frame.panel("past", turn_name(turn, view.last_turn), text, copy, letters)
