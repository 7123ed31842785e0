import os
import resource
import subprocess
import sys

import pytest
from click.testing import CliRunner

from quartermaster.device import disk
from quartermaster.device.cli import main
from quartermaster.device.errors import UserError

WRITERS = {
    "import": "import list.csv",
    "cards": "cards demo",
    "odds": "odds demo --games 100 --turns 1",
    "report": "report --data box",
    "export": "games export 1 --data box",
}
every_writer = pytest.mark.parametrize("command", WRITERS.values(), ids=WRITERS)


def run(command):
    return CliRunner().invoke(main, [*command.split(), "--lang", "en"])


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(autouse=True)
def club(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "list.csv").write_text("name\nTank")
    assert run("games start demo --data box").exit_code == 0


@every_writer
def test_a_failed_write_leaves_the_old_file(command, tmp_path, monkeypatch):
    def full(path):
        raise OSError(28, "No space left on device")

    (out := tmp_path / "out").mkdir()
    (out / "old").write_text("precious")
    monkeypatch.setattr(disk, "sync", full)
    result = run(f"{command} -o out/old")
    assert (result.exit_code, files(out)) == (2, {out / "old": b"precious"})
    assert "out/old cannot be written: No space left" in result.stderr


def test_under_a_real_limit_on_size(tmp_path):
    (tmp_path / "old").write_text("precious")
    command = [sys.executable, "-Bm", "quartermaster.device.cli", "import", "list.csv", "-o", "old"]
    done = subprocess.run(
        command,
        capture_output=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
        check=False,
    )
    assert (done.returncode, (tmp_path / "old").read_text()) == (2, "precious")


@every_writer
@pytest.mark.parametrize("target", ["box/games/1.sqlite", "link", "into/1.sqlite-wal"])
def test_nothing_lands_among_the_journals(command, target, tmp_path):
    (tmp_path / "link").symlink_to("box/games/2.sqlite")
    (tmp_path / "into").symlink_to("box/games")
    before = (tmp_path / "box/games/1.sqlite").read_bytes()
    result = run(f"{command} -o {target}")
    assert (result.exit_code, (tmp_path / "box/games/1.sqlite").read_bytes()) == (2, before)
    assert "saved games or settings" in result.stderr


@pytest.mark.parametrize("target", ["box/b.toml", "box/exchange/b.toml", "games/b.toml"])
def test_other_folders_are_open(target, tmp_path):
    (tmp_path / target).parent.mkdir(exist_ok=True)
    disk.write(tmp_path / target, b"new")
    assert (tmp_path / target).read_bytes() == b"new"


def test_a_link_is_followed_and_the_mode_is_kept(tmp_path):
    (real := tmp_path / ("n" * 255)).touch(0o600)
    (link := tmp_path / "link").symlink_to(real)
    disk.write(link, b"new")
    assert (link.is_symlink(), real.read_bytes()) == (True, b"new")
    assert real.stat().st_mode & 0o777 == 0o600


def test_a_loop_of_links_is_refused(tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(UserError, match="cannot be written"):
        disk.write(tmp_path / "loop", b"new")


def test_a_pipe_is_written_in_place(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        disk.write(pipe, b"one")
        assert reader.read() == b"one"


def test_a_file_is_synced_again_under_its_new_name(tmp_path, monkeypatch):
    """Or a FAT stick that is pulled out at once holds an empty file."""
    synced = []
    monkeypatch.setattr(disk, "sync", synced.append)
    disk.write(tmp_path / "backup.zip", b"games")
    assert synced[1:] == [tmp_path / "backup.zip", tmp_path]
