"""What is printed: poker-size cards with cut marks, a page of rules, and the roster sheet."""

from quartermaster.device.printing.canvas import PAPERS
from quartermaster.device.printing.pages import deck_pdf, roster_pdf, to_pdf, unprintable

__all__ = ["PAPERS", "deck_pdf", "roster_pdf", "to_pdf", "unprintable"]
