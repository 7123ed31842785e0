"""Starting and stopping, addresses, and `quartermaster links`."""

import socket
import subprocess
import sys
from contextlib import closing

import pytest

from quartermaster.device.daemon.box import Box
from quartermaster.device.errors import UserError
from quartermaster.device.sim.simulator import Simulator
from quartermaster.device.web import address, server
from quartermaster.device.web.address import Address
from quartermaster.drivers.emulators.rig import Rig
from tests.device.web.site import PATIENCE, QUARTERMASTER, Site, Stream, fetch, state


def run(*words):
    command = [*QUARTERMASTER, *map(str, words)]
    return subprocess.run(command, input="", capture_output=True, text=True, timeout=PATIENCE)


@pytest.mark.parametrize("text", ["", "8080", "host", "host:", "host:65536", "a b:1", "::1:80"])
def test_what_is_no_address(text):
    with pytest.raises(UserError, match="HOST:PORT"):
        Address.parse(text)


def test_the_address_that_phones_are_given(monkeypatch):
    monkeypatch.setattr(address, "_own_host", lambda: "10.42.0.1")
    urls = [Address.parse(text).url() for text in (":80", "0.0.0.0:8080", "[::]:81", "[::1]:82")]
    assert urls == [
        "http://10.42.0.1",
        "http://10.42.0.1:8080",
        "http://10.42.0.1:81",
        "http://[::1]:82",
    ]


def test_a_port_in_use_is_one_clear_error(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        web = f"127.0.0.1:{taken.getsockname()[1]}"
        for command in ("sim", "run"):
            result = run(command, "--web", web, "--data", tmp_path)
            assert (result.returncode, result.stdout) == (2, "")
            assert result.stderr.count("\n") == 1 and "in use" in result.stderr


def test_a_configured_address_is_served_once_it_can_be(tmp_path, monkeypatch):
    monkeypatch.setattr(server, "LOOK_AGAIN", 0.01)
    with closing(Box(tmp_path)) as box, socket.create_server(("127.0.0.1", 0)) as taken:
        box.open_last()
        wanted = Address(*taken.getsockname())
        with Simulator(box, Rig()) as sim, server.Server(sim.daemon, wanted, patient=True):
            sim.tap("panzers")
            assert sim.call(lambda: sim.daemon.session.address) is None
            taken.close()
            url = next(
                filter(None, (sim.call(lambda: sim.daemon.session.address) for _ in range(10**6)))
            )
            assert state(url)["active"] == "panzers"


def test_sigterm_ends_it_with_a_stream_open(battle):
    with closing(Stream(f"{battle.url}/api/events")) as stream:
        stream.next()
        battle.process.terminate()
        battle.process.wait(PATIENCE)
    battle.stop()


def test_with_no_input_it_stops_and_says_why_unless_told_to_stay():
    web = "--web", "127.0.0.1:0"
    stopped = run("sim", *web)
    assert stopped.returncode == 0 and "--stay keeps it serving" in stopped.stderr
    assert "--stay needs --web" in run("sim", "--stay").stderr
    with Site("demo", "--stay") as site:
        site.play("tap panzers")
        site.process.stdin.close()
        with pytest.raises(subprocess.TimeoutExpired):
            site.process.wait(1)
        assert state(site.url)["active"] == "panzers"
        site.process.terminate()
        site.process.stdin = None
        site.stop()


def test_links_prints_and_revokes(tmp_path):
    def links(*options):
        printed = run("links", "--data", tmp_path, *options).stdout
        return {seat: link.rstrip("/") for seat, link in map(str.split, printed.splitlines())}

    with Site("campaign", "--no-gm", "--data", tmp_path) as site:
        assert links() == {seat: site[seat] for seat in ("table", "axis", "allies")}
        assert run("links", "--data", tmp_path, "--revoke", "axis").returncode == 2
    assert run("links", "--data", tmp_path, "--revoke", "gm").returncode == 2
    now = links("--revoke", "axis", "--web", "pi.local:80")
    assert now["allies"] == site["allies"].replace(site.url, "http://pi.local")
    with Site("campaign", "--data", tmp_path) as again:
        assert now["axis"] == again["axis"].replace(again.url, "http://pi.local")
        assert fetch(site["axis"].replace(site.url, again.url)).status == 403
        assert len(again["axis"].replace(again.url, "http://192.168.100.100:65535")) <= 53


def test_the_daemon_imports_the_web_only_when_it_is_on_and_nothing_heavy_then():
    def imported(*modules):
        code = f"import sys, {', '.join(modules)}; print(*sys.modules)"
        return set(subprocess.check_output([sys.executable, "-c", code], text=True).split())

    commands = "quartermaster.device.cli.run", "quartermaster.device.cli.sim"
    assert not imported(*commands) & {"quartermaster.device.web", "uvicorn", "starlette"}
    heavy = {"fpdf", "openpyxl", "textual"}
    heavy |= {f"quartermaster.device.analysis.{part}" for part in ("odds", "report")}
    assert not imported("quartermaster.device.web.server") & heavy
