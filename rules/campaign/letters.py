"""C8: what a general and the GM write to each other."""

from quartermaster.rules import events as ev
from quartermaster.rules.campaign.state import Campaign
from quartermaster.rules.refusal import Reason, Refusal

MAX_TEXT = 4000
MAX_A_TURN = 50  # each way, so that neither can silence the other


def write(campaign: Campaign, side: str, text: str, by_gm: bool) -> ev.Written:
    letters = campaign.side(side).letters
    if not text:
        raise Refusal("C8", Reason.NO_TEXT)
    if len(text) > MAX_TEXT:
        raise Refusal("C8", Reason.LONG_TEXT, length=len(text), limit=MAX_TEXT)
    if sum((was.turn, was.by_gm) == (campaign.turn, by_gm) for was in letters) >= MAX_A_TURN:
        raise Refusal("C8", Reason.MANY_LETTERS, limit=MAX_A_TURN)
    return ev.Written(side, text, by_gm)
