import os
import random
from types import SimpleNamespace

import pytest
from hypothesis import HealthCheck, settings

from quartermaster.device.game import saved_games
from quartermaster.device.i18n import language

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("seeded")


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
