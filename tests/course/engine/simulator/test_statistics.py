"""Simulated figures against exact and published ones. The seeds are fixed, so no test can fail by chance."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

from blackjack_course.engine import dealer_odds, edge_by_true_count, house_edge, simulate, simulate_bankrolls
from blackjack_course.engine.simulator.dealer_trials import LONGEST_HAND, dealer_trials, top_cards
from blackjack_course.game import Chart, Rules
from support.simulating import random_chart, random_rules

ALWAYS_STAND = Chart.from_function(lambda total, upcard: "Stand")


def errors_off(run, exact):
    return (run.house_edge - exact) / run.standard_error


def test_random_charts_and_rules_agree_with_the_exact_engine():
    misses = []
    for seed in range(16):
        chart, rules = random_chart(seed), random_rules(seed)
        exact = house_edge(chart, rules)
        misses.append(errors_off(simulate(chart, rules, rounds=4e6, seed=seed), exact))
        # So early a cut card shuffles before every round, but in the general loop.
        misses.append(errors_off(simulate(chart, replace(rules, penetration=1e-4), seed=seed), exact))
    assert np.abs(misses).max() < 4
    assert abs(np.mean(misses)) < 4 / len(misses) ** 0.5


@pytest.mark.parametrize("decks", [1, 6])
def test_textbook_agrees_to_a_twentieth_of_a_point(decks):
    run = simulate("textbook", Rules(decks=decks), rounds=1e8, seed=1)
    assert run.house_edge == pytest.approx(house_edge("textbook", Rules(decks=decks)), abs=5e-4)


@pytest.mark.parametrize("rules", [Rules(), Rules(decks=2, penetration=0.75)])
def test_the_standard_error_is_the_spread_between_seeds(rules):
    runs = [simulate("basic", rules, rounds=20_000, seed=seed, split=True) for seed in range(400)]
    spread = np.std([run.house_edge for run in runs], ddof=1)
    assert spread == pytest.approx(np.mean([run.standard_error for run in runs]), rel=0.12)


def test_other_seats_cost_nothing_from_a_full_shoe():
    run = simulate("textbook", seats=4, others="mimic", rounds=3e6, seed=1)
    assert abs(errors_off(run, house_edge("textbook"))) < 4


def test_a_change_of_strategy_comes_at_the_round_asked_for():
    run = simulate("textbook", switch_to=ALWAYS_STAND, switch_after=1_500_000, rounds=2e6, seed=1)
    assert abs(errors_off(run, 0.75 * house_edge("textbook") + 0.25 * house_edge(ALWAYS_STAND))) < 4
    for after, chart in ((0, ALWAYS_STAND), (10**6, "textbook")):
        rules = Rules(penetration=0.5)
        changed = simulate("textbook", rules, switch_to=ALWAYS_STAND, switch_after=after, rounds=4e5, seed=1)
        assert changed == simulate(chart, rules, rounds=4e5, seed=1)


def test_slips_come_at_their_rate_and_are_any_other_legal_play():
    # A player who means to stand on everything slips into a hit, a double or a surrender alike.
    # The first two take one card, and so bust as often as a player who always doubles.
    rules = Rules(max_hands=1, surrender=True)
    doubling = Chart.from_function(lambda total, upcard: "Ds")
    busts = [
        sum(count for score, count in run.player_scores.items() if score > 21) / run.rounds
        for run in (
            simulate(doubling, rules, seed=1),
            simulate(ALWAYS_STAND, rules, slip_rate=0.03, rounds=4e6, seed=1),
            simulate(ALWAYS_STAND, replace(rules, surrender=False), slip_rate=0.03, rounds=4e6, seed=1),
        )
    ]
    assert busts[1:] == pytest.approx([0.02 * busts[0], 0.03 * busts[0]], rel=0.04)


def test_each_true_count_is_worth_about_half_a_point():
    edges = edge_by_true_count("textbook", Rules(penetration=0.75), rounds=3e7, seed=1)
    assert sum(edge.rounds for edge in edges.values()) == 3e7
    counts = range(-3, 5)
    slope = np.polyfit(counts, [edges[count].house_edge for count in counts], 1)[0]
    assert slope == pytest.approx(-0.005, abs=0.001)


def test_the_count_stays_at_zero_without_a_cut_card():
    assert list(edge_by_true_count("basic", Rules(), rounds=1000, seed=1)) == [0]


def test_martingale_changes_the_ruin_and_not_the_edge():
    flat, doubling = (
        simulate_bankrolls("mimic", betting=betting, rounds=300, players=10_000, seed=1)
        for betting in ("flat", "martingale")
    )
    assert abs(errors_off(flat, house_edge("mimic"))) < 4
    assert abs(errors_off(doubling, house_edge("mimic"))) < 4
    assert flat.ruin < 0.01 and doubling.ruin > 0.5


def test_bets_led_by_the_count_beat_the_house():
    run = simulate_bankrolls(
        "textbook", Rules(decks=2, penetration=0.75), betting="count", bankroll=1e4, players=5000, seed=1
    )
    assert errors_off(run, 0) < -4


@pytest.mark.parametrize("rules", [Rules(decks=1), Rules(decks=16, hit_soft_17=True)])
def test_dealer_trials_follow_the_exact_odds(rules):
    odds = dealer_odds(rules)
    assert max(odds.cards) <= LONGEST_HAND
    for tally, exact in zip(dealer_trials(rules, 500_001, 1), (odds.total, odds.cards), strict=True):
        assert tally.total() == 500_001
        for outcome, chance in exact.items():
            assert stats.binomtest(tally[outcome], 500_001, chance).pvalue > 1e-4


def test_dealer_trials_never_deal_a_fifth_card_of_a_rank():
    rows = top_cards(1, 20_000, np.random.default_rng(1))
    assert max(np.bincount(row).max() for row in rows) == 4
