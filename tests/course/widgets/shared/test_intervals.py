import pytest

from blackjack_course.confidence import share_bounds
from blackjack_course.widgets.shared.intervals import pooled_edge, total_margin


def test_runs_count_by_the_money_bet():
    # Losses of 1 ± 3 and 9 ± 4 make 10 ± 5, of 400 bet.
    assert pooled_edge([(100, 0.01, 0.03), (300, 0.03, 4 / 300)]) == pytest.approx((10 / 400, 1.96 * 5 / 400))


def test_the_margin_of_a_sum():
    assert total_margin([1, 3]) == pytest.approx(1.96 * 2)
    assert total_margin([-100, -100]) == 0


def test_a_share_that_was_never_seen_still_has_an_interval():
    assert share_bounds(0, 1000) == pytest.approx((0, 3.8416 / 1003.8416))
    assert share_bounds(0.5, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
