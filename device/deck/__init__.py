"""The printable deck: poker-size cards with cut marks, and a page of rules."""

from quartermaster.device.deck.canvas import PAPERS
from quartermaster.device.deck.pages import to_pdf, unprintable

__all__ = ["PAPERS", "to_pdf", "unprintable"]
