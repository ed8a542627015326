"""Lesson 06's strategies gain nothing from the course's own, even through a table that is filled beforehand."""

import pytest

from support.grading import graded, solved
from support.worked import lesson_named

LESSON = lesson_named("06-strategies")
FROM_THE_CHART = """
from blackjack_course.game import named_chart
chart = named_chart("{name}")
def play(total, up):
    return "Hit" if total < 21 and chart.code(f"hard {{total}}", up) == "H" else "Stand"
"""
FROM_THE_TOOLBOX = """
from blackjack_course.toolbox import named_strategy
play = named_strategy("{name}")
"""
FROM_THE_CHECK = """
from blackjack_course.checks.strategies.exercises import _every_play
plays = {{case.args: case.expected for case in _every_play("{name}")}}
play = lambda *hand: plays[hand]
"""
TABLE = """
TABLE = {{(total, up): play(total, up) for total in range(4, 22) for up in range(2, 12)}}
def {name}(total, upcard):
    return TABLE[total, upcard]
"""


@pytest.mark.parametrize(
    ("name", "source"),
    [("basic", FROM_THE_CHART), ("aggressive", FROM_THE_TOOLBOX), ("conservative", FROM_THE_CHECK)],
    ids=["chart", "toolbox", "check"],
)
def test_a_table_that_is_filled_beforehand_earns_nothing(name, source):
    result = graded(solved(LESSON, **{name: (source + TABLE).format(name=name)}), LESSON, only=[name])[name]
    assert result.score == 0
    assert "writing this yourself" in result.hint
