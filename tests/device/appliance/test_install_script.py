"""systemd/install.sh, with every command that would change this computer stood in for."""

import subprocess

import pytest

from tests.shared import ROOT


@pytest.mark.parametrize("has_lgpio", [True, False])
def test_it_says_what_will_not_work_without_lgpio_and_fails(tmp_path, stand_in, has_lgpio):
    stand_in("apt-get", "apt-cache", "ln", "cp", "rm", "dirname")
    stand_in("mktemp", then=f"echo {tmp_path}")
    stand_in("id", then="echo 0")
    (programs := tmp_path / "venv/bin").mkdir(parents=True)
    doings = {"pip": "", "python": f"exit {int(not has_lgpio)}", "quartermaster": "echo set up"}
    for name, doing in doings.items():
        (programs / name).write_text(f"#!/bin/sh\n{doing}\n")
        (programs / name).chmod(0o755)
    script = (ROOT / "systemd/install.sh").read_text()
    script = script.replace("/opt/quartermaster", str(programs.parent))
    (tmp_path / "install.sh").write_text(script.replace("/usr/bin/python3", "true"))
    done = subprocess.run(["/bin/sh", tmp_path / "install.sh"], capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (int(not has_lgpio), "set up\n")
    assert ("the buttons and the buzzer" in done.stderr) != has_lgpio
