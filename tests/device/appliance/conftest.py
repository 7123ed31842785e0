import os

import pytest


@pytest.fixture
def stand_in(tmp_path_factory, monkeypatch):
    """Makes commands that only note how they were called. No other is on the PATH."""
    folder = tmp_path_factory.mktemp("bin")
    calls = folder / "calls"
    calls.touch()
    monkeypatch.setenv("PATH", os.fspath(folder))

    def make(*names, then="exit 0"):
        for name in names:
            (folder / name).write_text(f'#!/bin/sh\necho {name} "$@" >> {calls}\n{then}\n')
            (folder / name).chmod(0o755)
        return lambda: calls.read_text().splitlines()

    return make
