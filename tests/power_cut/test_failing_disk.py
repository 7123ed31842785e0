"""The daemon on a disk that really is full or read-only: a tmpfs that only this test can see."""

import json
import resource
import subprocess
import sys
from contextlib import contextmanager
from functools import partial

import pytest

from tests.shared import needs_tool

pytestmark = needs_tool("prlimit")  # util-linux, like unshare and nsenter

PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}


class Card:
    def __init__(self, folder, inside=()):
        self.folder, self._inside = folder, inside

    def shell(self, script):
        subprocess.run([*self._inside, "sh", "-c", script, self.folder], check=True)

    def fill(self, leave_kb=0):
        self.shell(f'cat /dev/zero > "$0/filler" 2>&-; truncate -s -{leave_kb}K "$0/filler"')

    def make_room(self):
        self.shell('rm "$0/filler"')

    def remount(self, how):
        self.shell(f'mount -o remount,bind,{how} "$0"')

    @contextmanager
    def daemon(self):
        sim = [sys.executable, "-m", "quartermaster.device.cli", "sim", "demo", "--json"]
        with subprocess.Popen([*self._inside, *sim, "--data", self.folder], **PIPES) as process:
            process.say = partial(say, process)
            yield process


def say(process, line):
    print(line, file=process.stdin, flush=True)
    return json.loads(process.stdout.readline())


@pytest.fixture
def card(tmp_path):
    mount = 'mount -t tmpfs -o size=2m card "$0" && echo mounted && cat'
    with subprocess.Popen(["unshare", "-rm", "sh", "-c", mount, tmp_path], **PIPES) as holder:
        if not holder.stdout.readline():
            pytest.skip("this system allows no private mounts")
        yield Card(tmp_path, ["nsenter", f"-t{holder.pid}", "-U", "-m", "--preserve-credentials"])


def play_until_refused(daemon):
    """Returns the state that stands, which the refusal must not have changed."""
    state = daemon.say("state")["state"]
    for turn in range(200):
        answer = daemon.say("undo" if turn % 2 else "end-turn")
        if not answer["ok"]:
            assert "full or read-only" in answer["message"]
            assert answer["state"] == state
            return state
        state = answer["state"]
    pytest.fail("the disk took everything")


def assert_play_goes_on(card, daemon, state):
    answer = daemon.say("end-turn")
    assert (answer["ok"], answer["state"]["turn"]) == (True, state["turn"] + 1)
    daemon.kill()
    daemon.wait()
    with card.daemon() as again:
        assert again.say("state")["state"] == answer["state"]
        assert again.say("undo")["state"] == state


@pytest.mark.parametrize("leave_kb", [0, 20])
def test_a_disk_that_fills_in_the_middle_of_a_game(card, leave_kb):
    with card.daemon() as daemon:
        assert daemon.say("draw panzers")["ok"]
        card.fill(leave_kb)
        state = play_until_refused(daemon)
        assert daemon.say("state")["state"] == state
        card.make_room()
        assert_play_goes_on(card, daemon, state)


@pytest.mark.parametrize("crashed", [False, True], ids=["stopped", "crashed"])
@pytest.mark.parametrize("fault", ["full", "read-only"])
def test_a_box_that_starts_on_such_a_disk_shows_its_game(card, fault, crashed):
    with card.daemon() as daemon:
        played = daemon.say("draw panzers")["state"]
        if crashed:
            daemon.kill()
    card.fill() if fault == "full" else card.remount("ro")
    with card.daemon() as daemon:
        assert daemon.say("state")["state"] == played
        state = play_until_refused(daemon)
        card.make_room() if fault == "full" else card.remount("rw")
        assert_play_goes_on(card, daemon, state)


def test_files_that_may_not_grow(tmp_path):
    """This one needs no mount."""
    card = Card(tmp_path)
    with card.daemon() as daemon:
        assert daemon.say("draw panzers")["ok"]
        usual = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.prlimit(daemon.pid, resource.RLIMIT_FSIZE, (1000, usual[1]))
        state = play_until_refused(daemon)
        resource.prlimit(daemon.pid, resource.RLIMIT_FSIZE, usual)
        assert_play_goes_on(card, daemon, state)
