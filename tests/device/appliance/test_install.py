import os
import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import msgspec
import pytest
from click.testing import CliRunner

from quartermaster.device.appliance import boot, install, plan, service
from quartermaster.device.appliance.root import Root
from quartermaster.device.cli import main
from quartermaster.device.errors import UserError
from quartermaster.device.files.config import Config, load_config
from tests.device.appliance.pi import BOOT, CMDLINE, CONFIG, contents, system_with
from tests.shared import ROOT, needs_tool

TEMPLATE = ROOT / "systemd/config.toml"


def run(folder, *options):
    result = CliRunner().invoke(main, ["install", "--root", str(folder), *options])
    assert result.exit_code == 0, result.output
    return result.output


def analyze(*arguments):
    return subprocess.run(["systemd-analyze", *arguments], capture_output=True, text=True)


def test_an_empty_root_gets_the_service_and_no_command_is_run(tmp_path, stand_in):
    calls = stand_in("systemctl", "systemd-sysusers", "systemd-tmpfiles", "usermod")
    said = run(tmp_path / "new")
    root = Root(tmp_path / "new")
    assert root.read(plan.START_AT_BOOT) == root.read(plan.UNIT) is not None
    assert not root.has("/boot")
    assert "dtparam=i2c_arm_baudrate=400000" in said
    assert calls() == []


@pytest.mark.parametrize(
    "program",
    [
        [str(Path(sys.executable).with_name("quartermaster").resolve())],
        [sys.executable, "-m", "quartermaster.device.cli"],
    ],
    ids=["script", "module"],
)
def test_the_unit_starts_the_program_that_installed_it(tmp_path, program):
    subprocess.run([*program, "install", "--root", tmp_path], check=True, umask=0o077)
    started = re.search("(?m)^ExecStart=(.*)", Root(tmp_path).read(plan.UNIT))[1]
    assert shlex.split(started) == [*program, "run"]
    assert all(path.stat().st_mode & 0o004 for path in tmp_path.rglob("*"))


@needs_tool("systemd-analyze")
@pytest.mark.parametrize("folder", ["bin", "my 100% bin $HOME"])
def test_systemd_accepts_the_unit_and_finds_it_confined(tmp_path, folder):
    program = tmp_path / folder / "quartermaster"
    program.parent.mkdir()
    program.touch(0o755)
    root = Root(tmp_path)
    plan.carry_out(root, list(plan.to_install(root, [str(program)])))
    for unit in (root.locate(plan.UNIT), ROOT / "systemd" / plan.SERVICE):
        verified = analyze("verify", "--recursive-errors=no", unit)
        assert (verified.returncode, verified.stderr) == (0, "")
        assert analyze("security", "--offline=true", "--threshold=35", unit).returncode == 0


@needs_tool("systemd-sysusers")
@pytest.mark.skipif(os.geteuid() != 0, reason="only root can give a folder away")
def test_the_account_has_every_group_and_the_games_are_private(tmp_path):
    run(tmp_path)
    subprocess.run(["systemd-sysusers", f"--root={tmp_path}"], check=True)
    subprocess.run(["systemd-tmpfiles", f"--root={tmp_path}", "--create"], check=True)
    root = Root(tmp_path)
    for group in re.search("SupplementaryGroups=(.*)", root.read(plan.UNIT))[1].split():
        assert re.search(f"(?m)^{group}:.*:quartermaster$", root.read("/etc/group"))
    for folder in ("", "scenarios", "exchange"):
        found = root.locate(f"/var/lib/quartermaster/{folder}").stat()
        assert (found.st_mode & 0o7777, found.st_uid != 0) == (0o2770, True)


@pytest.mark.parametrize("folder", ["/boot", "/boot/firmware"])
@pytest.mark.parametrize("config", [CONFIG, CONFIG.replace("\n", "\r\n"), "[pi4]\nx=\udcff", ""])
def test_boot_files_are_shown_backed_up_and_given_back(tmp_path, folder, config):
    files = {f"{folder}/config.txt": config, f"{folder}/cmdline.txt": CMDLINE}
    root = system_with(tmp_path, files)
    fresh = contents(tmp_path)
    said = run(tmp_path)
    assert "+ enable_uart=1" in said
    assert "- console=serial0,115200" in said
    assert "serial0" not in root.read(f"{folder}/cmdline.txt")
    assert {path: root.read(path + boot.BACKUP) for path in files} == files
    installed = contents(tmp_path)
    assert "No file needs to change" in run(tmp_path)
    assert contents(tmp_path) == installed
    run(tmp_path, "--undo")
    assert contents(tmp_path) == fresh
    assert "No file needs to change" in run(tmp_path, "--undo")


def test_the_note_that_bookworm_leaves_in_boot_is_not_a_config(tmp_path):
    note = "The file you are looking for has moved to /boot/firmware/config.txt\n"
    root = system_with(tmp_path, {"/boot/config.txt": note})
    assert "There is no config.txt" in run(tmp_path)
    assert root.read("/boot/config.txt") == note


def test_games_and_edits_outlive_an_upgrade_and_an_undo(tmp_path):
    root = system_with(tmp_path, BOOT)
    run(tmp_path)
    config, cmdline = BOOT
    kept = {plan.CONFIG: 'lang = "fr"\n', "/var/lib/quartermaster/games/1.sqlite": "a game"}
    system_with(tmp_path, kept | {plan.UNIT: "an older unit"})
    root.write(config, root.read(config) + "gpu_mem=16\n")
    root.write(cmdline, root.read(cmdline).replace("rootwait", "rootwait quiet"))
    run(tmp_path)
    assert "Type=notify" in root.read(plan.UNIT)
    assert root.read(config + boot.BACKUP) == CONFIG
    run(tmp_path, "--undo")
    assert {path: root.read(path) for path in kept} == kept
    assert root.read(config) == CONFIG + "gpu_mem=16\n"
    assert root.read(cmdline) == CMDLINE.replace("rootwait", "rootwait quiet")


@pytest.mark.parametrize("relative", [False, True])
@pytest.mark.parametrize("link", ["/etc", "/boot/firmware", "/boot/firmware/config.txt", plan.UNIT])
def test_no_link_leads_out_of_the_root(tmp_path, link, relative):
    outside, inside = tmp_path / "outside", tmp_path / "root"
    system_with(outside, {"/config.txt": CONFIG})
    target = outside / "config.txt" if "." in link else outside
    if relative:
        target = os.path.relpath(target, (inside / link[1:]).parent)
    root = system_with(inside, {link: f"->{target}"})
    run(inside)
    assert "Type=notify" in root.read(plan.UNIT)
    assert contents(outside) == {"config.txt": CONFIG.encode()}
    run(inside, "--undo")
    assert contents(outside) == {"config.txt": CONFIG.encode()}


def test_only_a_boot_file_is_written_through_its_link(tmp_path):
    links = {plan.UNIT: "->/dev/null", plan.CONFIG: "->/mnt/away", "/boot/config.txt": "->real.txt"}
    root = system_with(tmp_path, links | {"/dev/null": "", "/boot/real.txt": CONFIG})
    run(tmp_path)
    assert (root.read("/dev/null"), root.read(plan.CONFIG)) == ("", None)
    assert "enable_uart=1" in root.read("/boot/real.txt")


def test_a_root_that_cannot_be_used_is_one_message(tmp_path):
    system_with(tmp_path, {"/loop/etc": "->etc", "/file/etc": "not a folder"})
    for folder in (tmp_path / "loop", tmp_path / "file", tmp_path / "file/etc"):
        result = CliRunner().invoke(main, ["install", "--root", str(folder)])
        assert (result.exit_code, "etc" in result.stderr) == (2, True)


def test_the_config_template_changes_nothing_and_names_every_key():
    assert load_config(TEMPLATE) == Config()
    text = TEMPLATE.read_text()
    defaults = re.sub(r"(?m)^#(?=\w(?!.*# example))", "", text)
    assert msgspec.convert(tomllib.loads(defaults), Config) == Config()
    every = tomllib.loads(re.sub(r"(?m)^#(?=\w)", "", text))
    assert msgspec.to_builtins(msgspec.convert(every, Config)) == every


class TestOnARunningSystem:
    """The system is a folder, and its commands are stand-ins."""

    @pytest.fixture(autouse=True)
    def pi(self, tmp_path, stand_in, monkeypatch):
        self.root = system_with(tmp_path, BOOT | {"/run/systemd/system/booted": ""})
        self.calls = stand_in("systemctl", "systemd-sysusers", "systemd-tmpfiles", "usermod")
        monkeypatch.setenv("SUDO_USER", "pi")
        monkeypatch.setattr(os, "geteuid", lambda: 0)
        monkeypatch.setattr(service, "check_reachable", lambda program: None)

    def test_the_user_is_made_before_the_service_starts(self, capsys):
        install.install(self.root, ask=False)
        assert self.calls() == [
            f"systemd-sysusers {plan.ACCOUNT}",
            f"systemd-tmpfiles --create {plan.FOLDERS}",
            "usermod --append --groups quartermaster,dialout,gpio,i2c,input,spi -- pi",
            "systemctl daemon-reload",
            "systemctl restart quartermaster.service",
        ]
        assert "sudo reboot" in capsys.readouterr().out
        install.install(self.root, ask=True)
        assert "installed and running" in capsys.readouterr().out

    @pytest.mark.parametrize("terminal", [False, True])
    def test_nothing_changes_without_consent(self, monkeypatch, terminal):
        monkeypatch.setattr(sys.stdin, "isatty", lambda: terminal)
        monkeypatch.setattr("click.confirm", lambda *_, **__: False)
        before = contents(self.root.folder)
        with pytest.raises(UserError, match="Nothing was changed"):
            install.install(self.root, ask=True)
        assert (contents(self.root.folder), self.calls()) == (before, [])

    def test_it_takes_root(self, monkeypatch):
        monkeypatch.setattr(os, "geteuid", lambda: 1000)
        with pytest.raises(UserError, match="sudo"):
            install.install(self.root, ask=False)

    def test_a_service_that_will_not_start_is_reported(self, stand_in):
        stand_in("systemctl", then="echo Job failed >&2; exit 1")
        with pytest.raises(UserError, match="Job failed"):
            install.install(self.root, ask=False)

    def test_undo_stops_the_service(self):
        install.install(self.root, ask=False)
        install.undo(self.root, ask=False)
        assert self.calls()[5:] == [f"systemctl stop {plan.SERVICE}", "systemctl daemon-reload"]
        assert not self.root.has(plan.UNIT)


def test_a_program_that_the_service_could_not_reach_is_refused(tmp_path):
    program = tmp_path / "quartermaster"
    program.write_text("#!/bin/sh\n")
    program.chmod(0o700)
    with pytest.raises(UserError, match=r"install\.sh"):
        service.check_reachable([str(program)])
