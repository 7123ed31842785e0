"""Where the campaign's pages get all that they show."""

from quartermaster.device.oled.pages import Context
from quartermaster.device.present.campaign.sheet import Sheet


def sheet_of(context: Context) -> Sheet:
    view = context.campaign
    return Sheet(view, context.cards.notices(view.viewer), context.unseen)
