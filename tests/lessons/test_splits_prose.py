"""The figures and claims in lesson 08's prose."""

import math
from itertools import product

import pytest

from blackjack_course.checks.splits.exercises import scripted_round
from blackjack_course.engine import house_edge, play_values, simulate
from blackjack_course.game import UPCARDS, named_chart
from blackjack_reference.splits import hidden as reference


def test_the_exercises_table_is_the_engines_pair_rules():
    chart = named_chart("basic", split=True)
    for value, upcard in product(UPCARDS, UPCARDS):
        row = f"pair {'A' if value == 11 else value}"
        assert reference.should_split(value, upcard) == (chart.code(row, upcard) == "P")


def test_the_pair_rules_are_worth_about_half_a_point():
    assert house_edge("basic") - house_edge("basic", split=True) == pytest.approx(0.005, abs=0.0005)


def test_roughly_one_round_in_forty_is_split():
    left = {value: 96 if value == 10 else 24 for value in UPCARDS}
    ways = sum(
        left[value] * (left[value] - 1) * (left[upcard] - 2 * (upcard == value))
        for value, upcard in product(UPCARDS, UPCARDS)
        if reference.should_split(value, upcard)
    )
    assert 312 * 311 * 310 / ways == pytest.approx(40, abs=3)


def test_16_is_the_worst_total():
    def mean_value(total):
        cards = ["10", str(total - 10)] if total > 11 else [str(total // 2), str(total - total // 2)]
        values = (play_values(cards, upcard) for upcard in [*UPCARDS, 10, 10, 10])
        return sum(max(value["Hit"], value["Stand"]) for value in values)

    assert min(range(4, 21), key=mean_value) == 16


def test_the_explorers_questions():
    best = {
        cell: next(iter(play_values([cell[0]] * 2, cell[1])))
        for cell in product(["4", "5", "8", "10"], [5, 6, 10])
    }
    assert best["8", 6] == best["8", 10] == best["4", 5] == "Split"
    assert "Split" not in (best["5", 6], best["10", 6])
    assert play_values(["8", "8"], 10)["Split"] < 0 and not reference.should_split(4, 5)


def test_100_000_rounds_leave_a_margin_of_about_six_tenths_of_a_point():
    run = simulate("basic", rounds=100_000, seed=1, split=True)
    assert math.isclose(1.96 * run.standard_error, 0.006, abs_tol=0.0005)


def test_the_worked_examples():
    hands = reference.play_split(["8", "8"], 10, ["3", "9", "2", "7", "6"], "basic")
    assert hands == [["8", "3", "9"], ["8", "2", "7"]]
    assert reference.settle_split([["8", "10"], ["8", "A"]], ["10", "8"]) == 1
    paused = scripted_round(["9", "9"], ["6", "10"], ["9"], ["Split"])
    assert (paused["net"], paused["offered"]) == (None, ["Hit", "Stand", "Split"])
