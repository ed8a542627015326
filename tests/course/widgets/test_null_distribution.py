import random

import pytest

from blackjack_course import widgets
from blackjack_course.checks.authoring.chance import plausible_count
from blackjack_course.errors import InputError
from blackjack_course.widgets.null_distribution.model import NullDistribution
from blackjack_course.widgets.shared.jobs import complete
from support.views import Shown
from support.widget_answers import unwritten


@pytest.mark.parametrize("scale", [1, 0.1, -3, 1000, 1e-9])
def test_the_bars_hold_every_shuffle_on_its_own_side(scale):
    values = [scale * value for value in (3, 1, 2, 4, 5)]
    null = NullDistribution(values, lambda cards: cards.pop(0), random.Random(1))
    complete(null.add(500))
    counts, _ = null.histogram(null.observed)
    assert sum(counts.values()) == 500 and len(values) == 5
    assert sum(count for place, count in counts.items() if place >= null.observed) == null.reached
    assert plausible_count(null.reached, 500, 3 / 5)


def test_shuffles_add_up_until_they_are_cleared():
    shown = Shown(widgets.null_distribution, [1, 2, 3], sum, seed=1)
    shown.press("add", 1)
    shown.press("add", 1000)
    assert "Observed 6 Latest shuffle 6 At least as large 1,001 of 1,001 Share 100.00%" in shown.text
    shown.press("clear")
    assert "0 of 0 Share –" in shown.text


@pytest.mark.parametrize(
    ("statistic", "said"),
    [
        (unwritten, "is waiting for your"),
        (lambda values: float("nan"), "should return one number"),
        (lambda values: 1 / (values[0] - 2), "ZeroDivisionError"),
        (17, "but was given 17"),
    ],
)
def test_a_faulty_statistic_gets_a_notice(statistic, said):
    shown = Shown(widgets.null_distribution, [1, 2, 3], statistic, seed=1)
    shown.press("add", 100)
    assert said in shown.text


@pytest.mark.parametrize("values", [None, "abc", [1], [0] * 10_001])
def test_bad_values_are_named(values):
    with pytest.raises(InputError, match="a list of 2 to 10,000 items"):
        widgets.null_distribution(values, sum)
