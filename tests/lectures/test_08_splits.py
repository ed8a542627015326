"""The figures of lecture 08 and its lab plan."""

import calendar

import numpy as np

from blackjack_course.engine import play_values
from support.lectures import LectureProse

prose = LectureProse("08-splits")


@prose.claims
def test_the_leap_years():
    wrong = [year for year in range(1800, 2400) if prose.names["forgets_100"](year) != calendar.isleap(year)]
    prose.says("from {} to {}. A bank", wrong[1] + 1, wrong[2] - 1)
    prose.given("a 29 February", "if 400 divides it")
    ours, right = prose.names["ours"], prose.names["right"]
    prose.says("wrong in {} years of {}", np.not_equal(ours, right).sum(), len(right))
    prose.says("off by {} days", np.mean(ours) - np.mean(right))
    prose.says("1,000 random years has a margin of error of about {} days", 1.96 * np.std(ours) / 1000**0.5)
    assert all(prose.names["is_leap"](year) == calendar.isleap(year) for year in range(2000, 2400))


@prose.claims
def test_two_nines():
    seven, nine = play_values(["9", "9"], 7), play_values(["9", "9"], 9)
    prose.says("| a 7 | {} |", seven["Split"])
    prose.says("| a 9 | {} |", nine["Split"])
    assert seven["Stand"] > seven["Split"] > 0 > nine["Split"] > nine["Stand"]
    prose.given("two 9s", "against the 7", "against the 9", "Choose 7s", "try 6s", "Leave 8s, 5s")


def test_what_the_cells_show():
    assert prose.printed("def lift_stops") == "True False False"
    assert prose.names["plates"] == [["egg", "rice"], ["egg", "rice"]]
    assert prose.printed("class TestLeap").startswith("Tests run: 2 FAILED\nFAIL: test_a_century")
    assert prose.printed("def is_leap(year):\n    if") == "Tests run: 2 OK"
    assert prose.printed("# Run the class") == "Tests run: 2 FAILED\nFAIL: test_zero: AssertionError: 0 != 1"
    assert prose.printed("class TestGame") == "Tests run: 1 OK\n['Hit', 'Stand']"


@prose.claims
def test_the_mutants():
    def survivors(years):
        mutants = {name: prose.names[name] for name in ("forgets_100", "forgets_400", "even_years")}
        mutants["by_eight"] = lambda year: calendar.isleap(year) and year % 8 == 0
        return [name for name in mutants if all(mutants[name](y) == calendar.isleap(y) for y in years)]

    assert survivors(prose.names["tried"]) == ["forgets_400", "even_years", "by_eight"]
    assert survivors([*prose.names["tried"], 2000, 2022]) == ["by_eight"]
    assert "forgets_400" in survivors([2100, 2024])
    prose.given("Adding 2000 and 2022")


@prose.claims
def test_the_lab_plan():
    prose.given("5 coins below the age of 12, 6 coins from the age of 65, and otherwise 9")
    prices = [5] * 12 + [9] * (65 - 12) + [6] * 30
    beside = [age for age in range(1, 90) if len(set(prices[age - 1 : age + 2])) > 1]
    prose.says("The ages {}, {}, {} and {}", *beside)
    prose.given("a hard 17", "starts with 19", "stand on 19")
