"""The figures of lecture 06 and its lab plan. Pig is solved exactly here, to hold its simulations."""

import ast
from functools import cache

import pytest

from blackjack_course.engine import house_edge
from support.lectures import LectureProse

prose = LectureProse("06-strategies")


def first_stop(name):
    return next(pot for pot in range(100) if not prose.names[name](pot))


def exact_mean(name, sides, worth=lambda pot: pot):
    @cache
    def value(pot):
        if not prose.names[name](pot):
            return worth(pot)
        return sum(value(pot + face) for face in range(2, sides + 1)) / sides

    return value(0)


@prose.claims
def test_the_players():
    prose.given("if you roll a 1")
    prose.says("when the pot reaches {}", first_stop("timid"))
    prose.says("steady player stops when it reaches {}", first_stop("steady"))
    prose.says("bold player stops when it reaches {}", first_stop("bold"))
    prose.says("with about {} points a turn", exact_mean("steady", 6))
    assert exact_mean("timid", 6, bool) > exact_mean("steady", 6, bool) > exact_mean("bold", 6, bool)


def test_each_player_is_best_with_one_die():
    grid = prose.names["grid"]
    assert grid.idxmax(axis=1).to_dict() == {4: "timid", 6: "steady", 10: "bold"}
    for (sides, name), score in grid.stack().items():
        assert score == pytest.approx(exact_mean(name, sides), abs=0.1 * sides)


@prose.claims
def test_the_votes_on_code():
    assert prose.printed("turn(bold(0)") == "TypeError: 'bool' object is not callable"
    nothing = 1 - exact_mean("steady", 6, bool)
    prose.says("in about {}% of turns, and {} or more", nothing, first_stop("steady"))
    prose.given("Exactly 1,000", "less than 1,000", "more than 1,000")
    assert sum(prose.names["counts"].values()) < 800
    assert ast.literal_eval(prose.printed("rows = []")) == [{"sides": 10}] * 3


@prose.claims
def test_expected_values():
    prizes = prose.names["prizes"]
    shares = prizes.count(10), len(prizes), prizes.count(2), len(prizes)
    prose.says("pays 10 {} time in {}, 2 {} times in {}", *shares)
    prose.says("No spin pays {}", sum(prizes) / len(prizes))
    prose.given("has 37 numbers", "You bet 1 chip", "18 numbers | 1 chip", "1 number | 35 chips")
    for result in ([1] * 18 + [-1] * 19, [35] + [-1] * 36):
        edge = -sum(result) / 37
        prose.says("both lose {}%", edge)
        prose.says("here {}, or {}%", edge, edge)
        assert prose.names["red"] == pytest.approx(-edge) == prose.names["seven"]


@prose.claims
def test_the_blackjack_players():
    prose.quotes("stop at 14, 16 and 18")
    prose.says("exact edges are {}%, {}% and {}%", *map(house_edge, prose.names["limits"].values()))


@prose.claims
def test_the_lab_plan():
    prose.given("50 people each pay 1 coin", "15 win", "and 1 more. 5 of these", "bonus of 1 coin. 10 others")
    results = [2] * 5 + [1] * (15 - 5) + [0] * 10 + [-1] * (50 - 15 - 10)
    prose.says("{} people lose. The winners take 15 coins, and 5 more", results.count(-1))
    prose.says("the stall gains {}", -sum(results) / len(results))
    value = 3 * 0.2 - 0.8
    prose.given("wins 3 chips with a chance of 0.2, and otherwise loses 1 chip")
    prose.says("value is {}, so the edge is {}, or {}%", value, -value, -value)
