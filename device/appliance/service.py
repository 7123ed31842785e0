"""What an install does to the running system, beyond writing files."""

import os
import subprocess
from collections.abc import Sequence

from quartermaster.device.appliance.plan import ACCOUNT, FOLDERS, SERVICE, UNIT
from quartermaster.device.appliance.root import Root
from quartermaster.device.errors import UserError
from quartermaster.device.i18n import _

GROUPS = "quartermaster,dialout,gpio,i2c,input,spi"  # for the games, and for `doctor`
NOBODY = 65534


def check_reachable(program: Sequence[str]) -> None:
    """A program in a private home folder would give a service that can never start."""
    try:
        subprocess.run(
            [*program, "--version"],
            user=NOBODY,
            group=NOBODY,
            extra_groups=[],
            cwd="/",
            capture_output=True,
            check=True,
        )
    except (OSError, subprocess.CalledProcessError):
        message = _(
            "The service's user could not run {program}. "
            "Install with systemd/install.sh, which puts the program in /opt."
        )
        raise UserError(message.format(program=program[0])) from None


def make_account() -> str | None:
    """The user and its folders. Returns the person who was let into its group, if any."""
    _run("systemd-sysusers", ACCOUNT)
    _run("systemd-tmpfiles", "--create", FOLDERS)
    person = os.environ.get("SUDO_USER", "root")
    if person == "root":
        return None
    _run("usermod", "--append", "--groups", GROUPS, "--", person)
    return person


def restart(root: Root) -> bool:
    """False where systemd is not running, as in a chroot."""
    if not _booted(root):
        return False
    _run("systemctl", "daemon-reload")
    _run("systemctl", "restart", SERVICE)
    return True


def stop(root: Root) -> None:
    if _booted(root) and root.has(UNIT):
        _run("systemctl", "stop", SERVICE)


def forget(root: Root) -> None:
    if _booted(root):
        _run("systemctl", "daemon-reload")


def _booted(root: Root) -> bool:
    return root.has("/run/systemd/system")


def _run(*command: str) -> None:
    done = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if done.returncode:
        message = _("The command {command} failed: {reason}")
        raise UserError(message.format(command=" ".join(command), reason=done.stderr.strip()))
