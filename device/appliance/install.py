"""Installs the service, or takes it away, and says what it is doing."""

import difflib
import os
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from quartermaster.device.appliance import boot, plan, service
from quartermaster.device.appliance.plan import Change, EditBoot, Remove
from quartermaster.device.appliance.root import Root
from quartermaster.device.errors import UserError
from quartermaster.device.files.config import SYSTEM_DATA
from quartermaster.device.i18n import _


def install_under(folder: Path) -> None:
    """Only writes files, and only there."""
    root = Root(folder)
    changes = list(plan.to_install(root, plan.running_program()))
    _show(changes)
    plan.carry_out(root, changes)
    _report_missing_boot_files(root)
    message = _("Installed under {folder}. To make the service's user there, run: {command}")
    command = shlex.join(["systemd-sysusers", f"--root={folder}"])
    click.echo(message.format(folder=folder, command=command))


def undo_under(folder: Path) -> None:
    root = Root(folder)
    changes = list(plan.to_undo(root))
    _show(changes)
    plan.carry_out(root, changes)


def install(root: Root, ask: bool) -> None:
    _need_root()
    program = plan.running_program()
    service.check_reachable(program)
    changes = list(plan.to_install(root, program))
    _agree(changes, ask)
    plan.carry_out(root, changes)
    _report_missing_boot_files(root)
    if person := service.make_account():
        message = _("From the next login, {user} may use the hardware and the games in {folder}.")
        click.echo(message.format(user=person, folder=SYSTEM_DATA))
    if service.restart(root) and not _edits_boot(changes):
        click.echo(_("Quartermaster is installed and running."))
    else:
        click.echo(_("Quartermaster is installed. Restart the Pi to finish: sudo reboot"))


def undo(root: Root, ask: bool) -> None:
    _need_root()
    changes = list(plan.to_undo(root))
    _agree(changes, ask)
    service.stop(root)
    plan.carry_out(root, changes)
    service.forget(root)
    message = _("The service is gone. Its user and the games in {folder} are kept.")
    click.echo(message.format(folder=SYSTEM_DATA))


def _need_root() -> None:
    if os.geteuid() != 0:
        raise UserError(_("Only root may change the system. Run this with sudo."))


def _edits_boot(changes: Sequence[Change]) -> bool:
    return any(isinstance(change, EditBoot) for change in changes)


def _agree(changes: Sequence[Change], ask: bool) -> None:
    _show(changes)
    if not (ask and _edits_boot(changes)):
        return
    if not (sys.stdin and sys.stdin.isatty()):
        raise UserError(_("Nothing was changed. To agree without a terminal, add --yes."))
    if not click.confirm(_("Change the boot settings?"), default=True):
        raise UserError(_("Nothing was changed."))


def _show(changes: Sequence[Change]) -> None:
    if not changes:
        click.echo(_("No file needs to change."))
    for change in changes:
        if isinstance(change, EditBoot):
            click.echo(_("Edit {path}:").format(path=change.path))
            for line in difflib.ndiff(change.before.splitlines(), change.text.splitlines()):
                if line[0] in "+-":
                    click.echo("    " + "".join(c if c.isprintable() else "?" for c in line))
        elif isinstance(change, Remove):
            click.echo(_("Remove {path}").format(path=change.path))
        else:
            click.echo(_("Write {path}").format(path=change.path))


def _report_missing_boot_files(root: Root) -> None:
    if not any(boot.boot_files(root)):
        click.echo(
            _(
                "There is no config.txt in /boot/firmware or /boot. On a Pi, take "
                "console=serial0,115200 out of cmdline.txt, and add these lines to config.txt:"
            )
        )
        click.echo("\n".join(f"    {line}" for line in boot.SETTINGS))
