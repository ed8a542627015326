import random
import re
from statistics import fmean

import pytest

from blackjack_course import engine, widgets
from blackjack_course.widgets.hundred_intervals.model import RULES, STRATEGY, Coverage, experiment
from blackjack_course.widgets.shared.jobs import complete
from support.views import Shown
from support.worked import worked

edge_interval = worked("07-noise")["edge_interval"]


def unwritten(results):
    raise NotImplementedError


def test_an_experiment_has_the_simulators_edge():
    results = experiment(5000, random.Random(1))
    run = engine.simulate(STRATEGY, RULES, rounds=5000, seed=random.Random(1).getrandbits(32))
    assert len(results) == 5000 and -fmean(results) == pytest.approx(run.house_edge)


@pytest.mark.parametrize("rounds", [100, 1000])
def test_about_five_in_a_hundred_miss(rounds):
    coverage = Coverage(edge_interval, engine.house_edge(STRATEGY, RULES), random.Random(rounds))
    for _ in range(8):
        coverage.choose_size(rounds)
        complete(coverage.run())
    assert coverage.seen == 800 and 24 <= coverage.missed <= 60 and coverage.notice() is None


def test_more_rounds_narrow_the_intervals_and_restart_the_count():
    shown = Shown(widgets.hundred_intervals, edge_interval, seed=1)
    shown.press("run")
    assert "±6.1" in shown.text and "of 200 this size" in shown.text
    shown.press("run", 10_000)
    assert "±1.9" in shown.text and "of 100 this size" in shown.text
    assert (
        re.search(r"Misses (\d+)", shown.text)[1] == re.search(r"(\d+) of 100 intervals miss", shown.html)[1]
    )


@pytest.mark.parametrize(
    ("function", "words"),
    [
        (unwritten, "waiting for your unwritten"),
        (lambda results: 0.03, "two numbers"),
        (lambda results: (0.1, -0.1), "the low end first"),
        (lambda results: (float("nan"), 1), "two numbers"),
        (lambda results: 1 / 0, "ZeroDivisionError"),
        ((0.1, 0.2), "no brackets"),
        (worked("07-noise", "1.96 * standard", "standard")["edge_interval"], "too narrow"),
    ],
)
def test_a_faulty_interval_gets_a_notice(function, words):
    assert words in Shown(widgets.hundred_intervals, function, seed=1).text


def test_intervals_that_never_miss_are_too_wide():
    coverage = Coverage(lambda results: (-1, 1), 0.03, random.Random(1))
    for _ in range(6):
        coverage.choose_size(100)
        complete(coverage.run())
    assert "wider than they need" in coverage.notice().hint


def test_a_hundred_that_is_stopped_does_not_count():
    shown = Shown(widgets.hundred_intervals, edge_interval, seed=1)
    shown.press("run", 100, wait=False)
    shown.press("stop")
    assert "Stopped" in shown.text and "Margin" not in shown.text
    shown.press("run")
    assert "of 100 this size" in shown.text and "experiments of 100 rounds" in shown.html
