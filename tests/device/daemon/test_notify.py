import os
import socket
import subprocess
import sys
from itertools import islice

import pytest

from quartermaster.device.daemon.notify import Notifier


@pytest.fixture(params=["path", "abstract"])
def systemd(request, tmp_path, monkeypatch):
    """Its end of the socket, which the environment names."""
    monkeypatch.chdir(tmp_path)  # a socket's path must be short
    name = "./notify" if request.param == "path" else f"@quartermaster-test-{os.getpid()}"
    monkeypatch.setenv("NOTIFY_SOCKET", name)
    monkeypatch.setenv("WATCHDOG_USEC", "30000000")
    monkeypatch.delenv("WATCHDOG_PID", raising=False)
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as listener:
        listener.bind(name.replace("@", "\0"))
        listener.setblocking(False)
        yield listener


def heard(listener):
    messages = []
    try:
        while True:
            messages.append(listener.recv(4096).decode())
    except BlockingIOError:
        return messages


def test_it_says_when_it_is_ready_and_when_it_stops(systemd):
    notifier = Notifier()
    notifier.ready()
    notifier.stopping()
    assert heard(systemd) == ["READY=1", "STOPPING=1"]


def test_a_busy_loop_feeds_only_when_due(systemd):
    notifier = Notifier(now=iter(range(999)).__next__)  # a second passes at every look
    for _pass in range(30):
        notifier.feed()
    assert (notifier.interval, heard(systemd)) == (7.5, ["WATCHDOG=1"] * 4)


@pytest.mark.parametrize(
    ("name", "value"), [("WATCHDOG_PID", "0"), ("WATCHDOG_USEC", "0"), ("WATCHDOG_USEC", "soon")]
)
def test_a_watchdog_that_is_off_or_not_ours_is_not_fed(systemd, monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    notifier = Notifier()
    notifier.feed()
    assert (notifier.interval, heard(systemd)) == (None, [])


def test_a_full_socket_does_not_block_and_the_feed_is_not_forgotten(systemd):
    notifier = Notifier(now=lambda: 0)
    for _ in range(2000):
        notifier.ready()
    notifier.feed()
    assert "WATCHDOG=1" not in heard(systemd)
    notifier.feed()
    assert heard(systemd) == ["WATCHDOG=1"]


def test_with_nobody_listening_nothing_happens(tmp_path):
    for environ in ({}, {"NOTIFY_SOCKET": f"{tmp_path}/gone"}):
        notifier = Notifier(environ)
        notifier.ready()
        assert notifier.interval is None


def test_the_daemon_with_no_hardware_is_ready_feeds_the_watchdog_and_stops(systemd, tmp_path):
    config = tmp_path / "config.toml"
    config.write_text(f'[reader]\nport = "{tmp_path}/none"\n[display]\ni2c_bus = 999\n')
    run = [sys.executable, "-m", "quartermaster.device.cli", "run", "--config", config]
    environ = os.environ | {"WATCHDOG_USEC": "200000"}
    systemd.settimeout(60)
    news = (text for text in iter(lambda: systemd.recv(4096), None) if b"STATUS=" not in text)
    with subprocess.Popen([*run, "--data", tmp_path / "data"], env=environ) as daemon:
        try:
            assert next(text for text in news if text != b"WATCHDOG=1") == b"READY=1"
            assert [*islice(news, 3)] == [b"WATCHDOG=1"] * 3
        finally:
            daemon.terminate()
        assert next(text for text in news if text != b"WATCHDOG=1") == b"STOPPING=1"
    assert daemon.returncode == 0
