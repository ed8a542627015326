import pytest

from blackjack_course import widgets
from blackjack_course.widgets.settling_estimate import RunningEstimate
from blackjack_course.widgets.shared.jobs import complete
from support import widget_answers as answers
from support.views import Shown


def test_the_estimate_pools_every_trial_once():
    batches = []

    def one_bust_per_batch(trials):
        batches.append(trials)
        return 1 / trials

    pooled = RunningEstimate(one_bust_per_batch, 0.28)
    complete(pooled.deal_up_to(100))
    complete(pooled.deal_up_to(10_000))
    assert sum(batches) == pooled.trials == 10_000
    assert pooled.estimate == pytest.approx(len(batches) / 10_000)
    assert "too far" in pooled.notice().headline


def test_a_right_estimate_settles_and_a_percentage_is_refused():
    shown = Shown(widgets.settling_estimate, answers.seeded_bust_rate(1))
    shown.press("deal", 1000)
    shown.press("again")
    assert "Hands dealt 1,000" in shown.text and "Earlier runs" in shown.text
    assert "bj-notice" not in shown.html
    assert "not a count or a percentage" in Shown(widgets.settling_estimate, lambda trials: 28.0).text
