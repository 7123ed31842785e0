"""The benchmark still runs, and judges rightly. No figure is asserted here."""

import re
import sys

import pytest

from tests.bench import table
from tests.bench.__main__ import FIGURES, Run
from tests.shared import ROOT

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the benchmark reads /proc")


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    scratch = tmp_path_factory.mktemp("bench")
    return Run(scratch, samples=1, starts=1, actions=20, history=2, evenings=2, idle_seconds=0.1)


def wording(text):
    return re.sub(r"\d[\d,]*", "N", text)


@pytest.mark.parametrize("figure", [name for name in FIGURES if name != "bytes"])  # see test_counts
def test_each_figure_is_measured_and_its_goals_are_in_the_docs(run, figure):
    rows = [row for row in FIGURES[figure](run) if row.goal]
    assert rows
    docs = wording((ROOT / "docs/performance.md").read_text())
    assert [row.figure for row in rows if wording(f"| {row.figure} |") not in docs] == []


def test_a_goal_is_judged_by_the_median_and_the_tail_is_shown():
    ours, baseline = [0.01] * 98 + [0.05, 0.09], [0.1] * 100
    assert table.markdown(table.faster("tap", ours, baseline, 11)) == (
        "| tap | 10.0 / 50.0 ms | 100.0 / 100.0 ms | 10.00 / 2.00x faster | 11x faster: "
        "**missed** |"
    )
    assert table.faster("tap", ours, baseline, 9).met
    assert [table.within("tap", baseline, ours, goal).met for goal in (9, 11)] == [False, True]
