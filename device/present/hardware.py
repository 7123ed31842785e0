"""The hardware's troubles, in the few words that fit the OLED."""

from quartermaster.device.i18n import N_, _
from quartermaster.drivers.signals import Health, MisreadReason, Part, Trouble

PARTS = {
    Part.READER: N_("Reader fault"),
    Part.DISPLAY: N_("Display fault"),
    Part.BUTTONS: N_("Button fault"),
    Part.BUZZER: N_("Buzzer fault"),
}
TROUBLES = {
    Trouble.MISSING: N_("Not found."),
    Trouble.BUSY: N_("In use by the serial console or a second Quartermaster."),
    Trouble.NO_PERMISSION: N_("No permission."),
    Trouble.NO_ANSWER: N_("No answer."),
    Trouble.NO_LIBRARY: N_("Its library is missing."),
    Trouble.FAILED: N_("It has failed."),
}
MISREADS = {
    MisreadReason.RANDOM_ID: N_("A phone or a bank card has no fixed id. Use a game card."),
    MisreadReason.TWO_CARDS: N_("One card at a time."),
}


def trouble_lines(health: Health) -> list[str]:
    """A title, the cause, and how play goes on."""
    lines = [
        _(PARTS[health.part]),
        _(TROUBLES[health.trouble or Trouble.FAILED]),
        _("Trying again."),
    ]
    if (health.part, health.trouble) == (Part.READER, Trouble.NO_ANSWER):
        lines.insert(2, _("If it is a 125 kHz one, tap a card."))  # that is how it is found
    if health.part is Part.READER:
        lines.append(_("Meanwhile, pick cards from the menu."))
    return [*lines, _("For help, run: quartermaster doctor")]


def staying_on_wifi() -> str:
    """Until it is told this, Android browses over mobile data, where the box is not."""
    return _(
        'If the phone asks you to sign in, open the three-dot menu there and tap "Use this network'
        ' as is". Then open your link.'
    )
