"""`quartermaster run` as the service starts it: with no option, and nobody to read an error."""

import signal
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from quartermaster.device.cli import main, run
from quartermaster.device.daemon.daemon import Daemon
from quartermaster.device.files import config
from quartermaster.drivers.emulators.rig import Rig
from tests.device.web.site import PATIENCE, fetch


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Runs a box with that config, and gives what `look` says of its daemon."""
    monkeypatch.setattr(config, "SYSTEM_CONFIG", tmp_path / "box.toml")
    monkeypatch.setattr(config, "SYSTEM_DATA", tmp_path)
    monkeypatch.setattr(signal, "signal", lambda *_handler: None)

    def start(text, look, *options):
        def run_briefly(daemon):
            daemon.refresh()
            seen.append(look(daemon))

        seen = []
        config.SYSTEM_CONFIG.write_text(text)
        monkeypatch.setattr(Daemon, "run", run_briefly)
        with Rig() as rig:
            monkeypatch.setattr(run, "Hardware", lambda _config, emit: rig.hardware(emit))
            result = CliRunner().invoke(main, ["run", *options], catch_exceptions=False)
        return seen[0] if seen else result.exit_code

    return start


def words(daemon):
    return " ".join(daemon.screen.text())


def test_a_bad_config_is_named_in_the_boxs_language(start):
    assert "Bad config box.toml, line 2:" in start("[buttons]\nroll = 99", words)
    assert "box.toml, ligne" in start('lang = "fr"\n[buttons]\nroll = 99', words)
    assert "config" not in start("[buttons]\nroll = 21", words)


def test_a_config_that_was_asked_for_must_be_right(start):
    assert start("lang = 1", words, "--config", str(config.SYSTEM_CONFIG)) == 2


def visit(daemon, path, host="127.0.0.1"):
    end = time.monotonic() + PATIENCE
    while not daemon.watchers and time.monotonic() < end:  # the page is not there at first
        daemon.step(0.1)
    with ThreadPoolExecutor() as phone:
        reply = phone.submit(fetch, daemon.session.address + path, host=host)
        while not reply.done():
            daemon.step(0.01)
    return reply.result().status, reply.result().headers.get("location")


def test_the_image_serves_the_page_and_keeps_to_its_data_partition(start, tmp_path, monkeypatch):
    monkeypatch.setenv("QUARTERMASTER_IMAGE", "1")
    monkeypatch.setattr(run, "SYSTEM_DATA", tmp_path)
    monkeypatch.setattr(run, "IMAGE_WEB", "127.0.0.1:0")
    seen = start(f'data = "{tmp_path}/other"', lambda d: (visit(d, "/"), d.box.saved.data))
    assert seen == ((200, None), tmp_path)
