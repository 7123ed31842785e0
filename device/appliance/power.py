"""Shuts the Pi down. The service may not use sudo, so it asks logind, as a polkit rule allows."""

import subprocess

from quartermaster.device.errors import UserError
from quartermaster.device.i18n import _

POWER_OFF = ("systemctl", "--no-ask-password", "poweroff")
PATIENCE_SECONDS = 10  # well inside the watchdog's timeout


def power_off() -> None:
    """Returns once the shutdown has begun; systemd then stops the daemon with SIGTERM."""
    try:
        done = subprocess.run(
            POWER_OFF,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            errors="replace",
            timeout=PATIENCE_SECONDS,
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        reason = str(error)
    else:
        if done.returncode <= 0:  # below zero: the shutdown itself ended the command
            return
        reason = done.stderr.strip().partition("\n")[0] or f"systemctl: {done.returncode}"
    raise UserError(_("The Pi would not shut down: {reason}").format(reason=reason))
