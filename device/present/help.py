"""How the box is worked, for its Help page and the printed reminder."""

from quartermaster.device.i18n import _


def battle() -> list[str]:
    return [
        _("Tap each card as it is drawn."),
        _("ROLL does what the last row says."),
        _("UP shows who is short. From there, ROLL is a reaction shot and UP a loss."),
        _("DOWN reads on, or does what ▼ says."),
        _("With your own dice, UP is the good outcome and DOWN the bad."),
        _("BACK, then ROLL, ends the turn."),
        _("Hold BACK to undo."),
    ]


def campaign() -> list[str]:
    return [
        _("Tap your card for your own pages."),
        _("UP and DOWN move, ROLL picks and BACK goes back."),
        _("Hold BACK to undo."),
    ]
