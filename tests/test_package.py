"""The package as users get it: installed elsewhere, from a wheel and from a git URL."""

import shutil
import site
import subprocess
import sys
import zipfile

import pytest

from tests.device.sim.headless import Session
from tests.shared import ROOT, SHARED, needs_shared, needs_tool

FOLDERS = ("device", "drivers", "rules", "systemd")
END_TURN = "press back; press roll"


def sh(*command, cwd=None):
    done = subprocess.run(list(map(str, command)), cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def copy_of_source(folder):
    for name in FOLDERS:
        shutil.copytree(ROOT / name, folder / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, folder)
    return folder


def wheel(source):
    sh(sys.executable, "-m", "build", cwd=source)  # by way of the sdist
    [built] = source.glob("dist/*.whl")
    files = {str(f.relative_to(source)) for d in FOLDERS for f in (source / d).rglob("*.*")}
    shipped = {name.removeprefix("quartermaster/") for name in zipfile.ZipFile(built).namelist()}
    assert {name for name in files - shipped if not name.endswith((".po", ".sh"))} == set()
    return built


def git_url(source):
    sh("git", "init", cwd=source)
    sh("git", "add", ".", cwd=source)
    sh("git", "-c", "user.name=test", "-c", "user.email=t@example.org", "commit", "-m.", cwd=source)
    return f"git+{source.as_uri()}"


@needs_shared
@needs_tool("git")
@pytest.mark.parametrize("packed", [wheel, git_url])
def test_installed_it_plays_a_battle_by_hand_and_survives_kill_9(tmp_path, packed):
    venv = tmp_path / "venv"
    sh(sys.executable, "-m", "venv", "--without-pip", venv)
    pip = (sys.executable, "-m", "pip", "--python", venv / "bin/python")
    sh(*pip, "install", "--no-deps", packed(copy_of_source(tmp_path / "source")))
    shutil.rmtree(tmp_path / "source")
    # The dependencies are borrowed. The checkout is not: its hook is a .pth file, which is not run.
    [packages] = venv.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    assert not any((packages / name).exists() for name in FOLDERS)

    def box():
        scenario, program = SHARED / "examples/battle.toml", [venv / "bin/quartermaster"]
        return Session(scenario, "--data", "data", program=program, cwd=tmp_path)

    with box() as play:
        play(f"tap no-ammo; {END_TURN}; tap no-fuel; tap panther")
        assert "OUT OF FUEL" in play("dice 7; press roll")["screen"]
        play("press down; press roll; tap grenadiers")
        assert "OUT OF AMMO" in play("dice 4 4; press roll")["screen"]
        before = play(f"{END_TURN}; tap panther")
    with box() as play:
        assert play("state") == before
        assert play("dice 5; press roll")["state"]["units"]["panther"]["on_table"]
        play(f"tap opel; press roll; {END_TURN}; tap opel")
        assert play("dice 9; press roll")["state"]["units"]["grenadiers"]["ammo"]
        for script, stage in [(";tap opel", "restocking"), ("", "restocking"), ("", "ready")]:
            assert play(END_TURN + script)["state"]["units"]["opel"]["supply"] == stage
