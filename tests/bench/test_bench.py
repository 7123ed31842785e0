"""The benchmark judges rightly. No figure is asserted here."""

from tests.bench import table


def test_a_goal_is_judged_by_the_median_and_the_tail_is_shown():
    ours, baseline = [0.01] * 98 + [0.05, 0.09], [0.1] * 100
    assert table.markdown(table.faster("tap", ours, baseline, 11)) == (
        "| tap | 10.0 / 50.0 ms | 100.0 / 100.0 ms | 10.00 / 2.00x faster | 11x faster: "
        "**missed** |"
    )
    assert table.faster("tap", ours, baseline, 9).met
    assert [table.within("tap", baseline, ours, goal).met for goal in (9, 11)] == [False, True]
