"""Every word that a person reads, in English, French or Spanish."""

from quartermaster.device.i18n.language import N_, _, ngettext, pgettext

__all__ = ["N_", "_", "ngettext", "pgettext"]
