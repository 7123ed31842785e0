"""Shuts the Pi down."""

from quartermaster.device.appliance.systemctl import systemctl
from quartermaster.device.errors import UserError
from quartermaster.device.i18n import _


def power_off() -> None:
    """Returns once the shutdown has begun; systemd then stops the daemon with SIGTERM."""
    if reason := systemctl("poweroff"):
        raise UserError(_("The Pi would not shut down: {reason}").format(reason=reason))
