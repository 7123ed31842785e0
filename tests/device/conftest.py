from contextlib import ExitStack

import pytest

from tests.device.table import Table, scenario_file


@pytest.fixture
def sit_down(tmp_path):
    with ExitStack() as stack:

        def at(scenario, **options):
            file = scenario_file(tmp_path, scenario)
            return stack.enter_context(Table(tmp_path / "data", file, **options))

        yield at
