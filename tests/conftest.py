import os
import random
import subprocess
import threading
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from quartermaster.device.game import saved_games
from quartermaster.device.i18n import language

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


# What `make quick` leaves out for its time alone: long searches, and many games at random.
SLOW = (
    "random_play",
    "random_presses",
    "test_presses.py",
    "test_screens.py",
    "test_pages.py",
    "daemon/test_secrecy.py",
    "test_report_secrecy.py",
    "test_nothing_differs_through_marches",
)


def pytest_addoption(parser):
    help_ = "only the quick tests that need no browser, process or system tool"
    parser.addoption("--quick", action="store_true", help=help_)


def pytest_configure(config):
    if config.getoption("--quick"):
        subprocess.Popen._execute_child = _skipping(subprocess.Popen._execute_child)


def _skipping(start_process):
    """So a new test that starts one needs no mark."""

    def start_or_skip(*arguments):
        in_a_test = "PYTEST_CURRENT_TEST" in os.environ
        if in_a_test and threading.current_thread() is threading.main_thread():
            pytest.skip("it starts a process")
        return start_process(*arguments)

    return start_or_skip


def pytest_collection_modifyitems(config, items):
    if config.getoption("--quick"):
        slow = [item for item in items if _is_slow(item)]
        config.hook.pytest_deselected(items=slow)
        items[:] = [item for item in items if item not in slow]


def _is_slow(item):
    return "browser" in item.fixturenames or any(part in item.nodeid for part in SLOW)


@pytest.fixture(autouse=True)
def english(monkeypatch):
    """Whatever the developer's locale, and whatever the last test chose."""
    monkeypatch.setenv("LANGUAGE", "en")
    language.choose("en")


@pytest.fixture(autouse=True)
def seeded_dice(monkeypatch):
    """Each game still gets its own secret, but the same one in every run."""
    monkeypatch.setattr(
        saved_games, "secrets", SimpleNamespace(token_bytes=random.Random(0).randbytes)
    )


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("CI") and not hasattr(report, "wasxfail"):
        report.outcome = "failed"
        report.longrepr = f"no test may skip in CI: {report.longrepr}"
    return report
