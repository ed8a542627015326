"""The figures and claims in lesson 10's prose, held against what its own cells compute."""

import contextlib
import functools
import io
import re
from itertools import product

import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blackjack_course import engine
from blackjack_course.engine import edge_by_true_count, simulate_bankrolls
from blackjack_course.game import RANKS, Round
from blackjack_course.given.betting import AUDIT_BANKROLL, AUDIT_ROUNDS, PLOTTED_COUNTS, TICKETS
from support.prose import Prose, about

prose = Prose("10-betting")


@functools.cache
def solved(other_seeds=0):
    """The solved lesson's names, and what it printed. `other_seeds` is added to each seed of the engine."""
    names = {"__name__": "__main__"}

    def reseeded(function):
        return lambda *arguments, seed, **options: function(*arguments, seed=seed + other_seeds, **options)

    plt.switch_backend("agg")
    with contextlib.redirect_stdout(io.StringIO()) as printed, pytest.MonkeyPatch.context() as patch:
        patch.setattr(plt, "show", plt.close)
        for function in edge_by_true_count, simulate_bankrolls:
            patch.setattr(engine, function.__name__, reseeded(function))
        for cell in prose.cells:
            if cell.cell_type == "code" and not cell.source.startswith(("widgets.", "check(", "check.")):
                exec(cell.source, names)
    return names | {"printed": printed.getvalue()}


@pytest.fixture(scope="module")
def lesson():
    return solved()


def figures(lesson, start):
    line = re.search(rf"{start}.*", lesson["printed"])[0]
    return [float(number) for number in re.findall(r"[-+]?\d+\.?\d*", line.removeprefix(start))]


@prose.claims
def test_the_worked_examples():
    lesson = solved()
    prose.examples(lesson)
    path = lesson["play_bankroll"](lesson["let_it_ride"], 10, 2, [(0, 1), (0, 1), (0, -1)])
    prose.says("bets {}, {} and {}, and", *np.abs(np.diff(path)))
    prose.says("Eight rounds can go {} ways", len(TICKETS) ** AUDIT_ROUNDS)
    assert lesson["TICKETS"] == TICKETS and sum(2**loss for loss in range(AUDIT_ROUNDS)) == AUDIT_BANKROLL
    prose.says("a bankroll of {}, which", AUDIT_BANKROLL)
    prose.says("+6 with 78 cards left is 6 / {}, which is {}", 78 / 52, 6 / (78 / 52))


def test_the_martingale_usually_ends_ahead_and_loses_far_more(lesson):
    (_, _, flat_loss, _), (ahead, _, loss, _) = (
        figures(lesson, rf"{name} +ahead") for name in ("flat", "martingale")
    )
    assert ahead > 50 and loss > 3 * flat_loss
    assert lesson["printed"].count("loss per unit bet 0.3333") == 5


@settings(max_examples=25, deadline=None)
@given(st.lists(st.integers(1, 40), min_size=7, max_size=7), st.integers(1, 60))
def test_any_system_loses_a_third_of_what_it_bets(lesson, bets, bankroll):
    def system(last_bet, last_result, true_count):
        return bets[(last_bet + 3 * last_result) % 7]

    evenings = product(lesson["TICKETS"], repeat=5)
    steps = np.concatenate(
        [np.diff(lesson["play_bankroll"](system, bankroll, 25, rounds)) for rounds in evenings]
    )
    assert -3 * steps.sum() == np.abs(steps).sum()


@prose.claims
def test_what_the_count_knows():
    lesson = solved()
    by_count = lesson["by_count"]
    slope = np.polyfit(PLOTTED_COUNTS, [100 * by_count[count].house_edge for count in PLOTTED_COUNTS], 1)[0]
    good = sum(by_count[count].rounds for count in by_count if count >= 2)
    prose.says("count is worth about {} a percentage point", about(-slope, 0.07))
    assert by_count[0].house_edge > 0 > by_count[1].house_edge
    assert all(
        by_count[count].house_edge + 1.96 * by_count[count].standard_error < 0 for count in range(2, 7)
    )
    prose.given("crosses zero between 0 and +1, and from +2 the game clearly favours")
    assert f"2 or more: {good / 10_000_000:.0%}" in lesson["printed"]
    prose.says("plays {} rounds of the textbook", sum(run.rounds for run in by_count.values()))
    prose.says("about one round in {}", 10_000_000 / good)


def test_the_engine_bets_as_the_exercise_does(lesson):
    def finals(betting):
        return simulate_bankrolls(
            "textbook", lesson["TABLE"], betting=betting, players=50, seed=1
        ).final.tolist()

    assert finals(lambda true_count: lesson["count_led"](1, 0, true_count)) == finals("count")


@prose.claims
def test_the_three_crowds():
    flat, martingale, count = (
        figures(solved(), rf"{name} +edge") for name in ("flat", "martingale", "count")
    )
    edge, margin, bankroll, ahead, ruined = count
    assert edge + margin < 0
    for phrase in "an advantage of about {}%", "gains only about {}%":
        prose.says(phrase, about(-edge / 100, 0.001))
    prose.says("earn just {} or {} minimum bets", about(bankroll - 100, 1), about(bankroll - 100, 1))
    prose.says("about {} of the counters end ahead", about(ahead / 100, 0.03))
    prose.says("about one in {} is ruined", 100 / ruined)
    prose.says("{} players in five", 5 * martingale[4] / 100)
    assert 15 <= ruined <= 19
    assert flat[0] > flat[1] and martingale[0] > martingale[1] and 78 <= martingale[4] <= 85


def costs(lesson):
    """The intervals for slips, for a change of strategy and for neighbours."""
    usual = lesson["usual"]
    return [
        lesson["extra_cost"](usual.house_edge, usual.standard_error, run.house_edge, run.standard_error)
        for run in lesson["troubles"].values()
    ]


def test_what_being_human_costs(lesson):
    slips, switch, neighbours = costs(lesson)
    assert min(slips[0], switch[0]) > 2.5 * 0.003
    assert neighbours[0] < 0 < neighbours[1]
    assert all(run.ruin == 0 for run in (lesson["usual"], *lesson["troubles"].values()))


@pytest.mark.slow
@pytest.mark.parametrize("other_seeds", [100, 200, 300])
def test_the_conclusions_do_not_rest_on_the_seed(other_seeds):
    """Each bound is four or more of the lesson's standard errors from the figure of a far longer run.

    The browser gives the same results, which tests/end_to_end/in_the_site/test_simulator.py holds.
    """
    lesson = solved(other_seeds)
    assert lesson["usual"].seed == 1 + other_seeds
    edges = [lesson["by_count"][count] for count in PLOTTED_COUNTS]
    weights = [1 / edge.standard_error for edge in edges]
    slope, at_zero = np.polyfit(PLOTTED_COUNTS, [edge.house_edge for edge in edges], 1, w=weights)
    assert -0.006 < slope < -0.004 and 0 < -at_zero / slope < 1
    assert all(lesson["by_count"][count].house_edge < -0.003 for count in range(2, 7))
    assert figures(lesson, "2 or more:")[0] in (14, 15)

    flat, martingale, count = (figures(lesson, rf"{name} +edge") for name in ("flat", "martingale", "count"))
    assert flat[0] > 0 and martingale[0] > 0 and 80 <= martingale[4] <= 85
    edge, _, bankroll, ahead, ruined = count
    assert -0.6 < edge < -0.1 and 101 < bankroll < 108 and 48 <= ahead <= 54 and 16 <= ruined <= 20

    slips, switch, neighbours = np.mean(costs(lesson), axis=1)
    assert min(slips, switch) > 2.5 * 0.003 and abs(neighbours) < 0.006


@prose.claims
def test_the_tables():
    lesson = solved()
    counts = [lesson["running_count"]([rank]) for rank in ("2", "7", "10")]
    assert [lesson["running_count"]([rank]) for rank in RANKS] == np.repeat(counts, [5, 3, 5]).tolist()
    prose.says("| 2 to 6 | 7, 8, 9 | 10, J, Q, K, A |")
    prose.says("| Add | {} | {} | {} |", *counts)
    bets = [lesson["count_led"](1, 0, count) for count in range(-3, 12)]
    assert set(bets[:5]) == {bets[4]} and set(bets[10:]) == {bets[10]}
    prose.says("| 1 or less | 2 | 3 | 4 | 5 | 6 | 7 or more |")
    prose.says("| Bet |" + " {} |" * 7, *bets[4:11])


@prose.claims
def test_the_other_figures():
    lesson = solved()
    prose.says("1, 0 or −1, or {} for a natural", Round(["A", "9", "K", "7"]).net)
    prose.says("After any win, return {}", lesson["martingale"](8, 1, 0))
    prose.says("An empty list gives {}", lesson["running_count"]([]))
    prose.says("at first {}", lesson["CardCounter"](6).running)
    prose.quotes(
        "10,000 players, each with a bankroll of 100 and up to 1,000 rounds", "1.96 combined", "unseen / 52"
    )
    prose.given(
        "Bet 1, and", "gives you 1 more", "is below 1", "`last_bet` is 1 and `last_result` is 0", "below 0"
    )
    prose.given("from 0 to 1", "1963", "about a 16", "2.9 counts as 2", "95% interval", "6 to 5")
    prose.given("One slip in fifty", "Choose 10,000 players", "Over 1,000 rounds")


@prose.claims
def test_the_warm_ups():
    prose.quotes(
        "bets 1 after a loss of any size, and 3", "count is −3, and 130 cards", "charges 3", "more than 15"
    )
    prose.quotes("error of 0.5 minutes", "after it 1.2", "`penetration` of 0.75")
    prose.says("`int(2.9)` is {}", int(2.9))
