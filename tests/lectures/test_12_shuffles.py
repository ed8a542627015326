"""The numbers that lecture 12 and its lab plan state."""

from itertools import combinations
from math import comb

from support.lectures import LectureProse

prose = LectureProse("12-shuffles")


def chance_of_switches(least):
    return sum(comb(39, count) for count in range(least, 40)) / 2**39


@prose.claims
def test_the_coins():
    names = prose.names
    made_up, real = (names["switches"](names[row]) for row in ("row_a", "row_b"))
    assert len(names["row_a"]) == len(names["row_b"]) and 0.2 < chance_of_switches(real) < 0.9
    assert "HHHHH" in names["row_b"] or "TTTTT" in names["row_b"]
    prose.says("is {} random tosses", len(names["row_b"]))
    prose.says("row of {} tosses", len(names["row_b"]))
    prose.says("its {} chances, so we expect {}", len(names["row_b"]) - 1, (len(names["row_b"]) - 1) / 2)
    prose.says("exact value for row A is {}", chance_of_switches(made_up))
    prose.says("gives a p-value of {}. Which", chance_of_switches(26))
    prose.given("0.05 or less", "a 3% chance", "a 97% chance", "in 3% of its rows", "has 3% more")


@prose.claims
def test_the_seedlings():
    heights = prose.names["fed"] + prose.names["plain"]
    for phrase in "are {} centimetres taller", "adds {} centimetres":
        prose.says(phrase, prose.names["advantage"](heights))
    reached = [sum(group) >= sum(heights[:6]) for group in combinations(heights, 6)]
    prose.says("six plants, {}% give", sum(reached) / len(reached))
    prose.given("gets a p-value of 0.2")
    power = prose.names["power"]
    assert power[3] < 0.4 < power[6] < 0.9 < power[20]


@prose.claims
def test_many_tests_and_the_bootstrap():
    prose.given("20 independent statistics", "a 5% chance", "B. 5%", "C. 100%", "In 1969", "a 95% interval")
    prose.says("D. About {}%", float(prose.printed("print(1 - 0.95")))
    prose.quotes("leave out 5% on each side")
    prose.says("a {}% interval.", 1 - 2 * 0.05)


@prose.claims
def test_the_lab_plan():
    prose.says("There are {} pairs, so the p-value is 1 in {}", comb(4, 2), comb(4, 2))
    prose.given("a p-value of 0.4")
