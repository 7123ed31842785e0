"""The printable deck: poker-size cards with cut marks, and a page of rules."""

from quartermaster.device.printing.canvas import PAPERS
from quartermaster.device.printing.pages import to_pdf, unprintable

__all__ = ["PAPERS", "to_pdf", "unprintable"]
