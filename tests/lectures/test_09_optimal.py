"""The figures of lecture 09 and its lab plan. Recursions are held against lists of every case."""

import math
from itertools import product
from statistics import mean

import pytest

from blackjack_course.engine import play_values
from support.lectures import LectureProse
from support.prose import about

prose = LectureProse("09-optimal")


def tosses(count):
    return ["".join(faces) for faces in product("HT", repeat=count)]


@prose.claims
def test_the_problem_of_points():
    prose.given("reach 6 points takes a prize of 80 coins", "lead by 5 to 3", "letters of 1654")
    prose.says("You need {} more point, and your rival needs {}", 6 - 5, 6 - 3)
    prose.says("Expect {}, which divides", 80 * 5 / (5 + 3))
    prose.quotes("Each run of 1,000 games")
    chance = mean("H" in game for game in tosses(3))
    prose.says("fair share is {} coins", 80 * chance)
    assert prose.names["win_chance"](1, 3) == prose.names["quick_chance"](1, 3) == chance


@prose.claims
def test_the_small_recursions():
    prose.quotes("can 4 cards lie", "exactly 5 stairs", "gets 3 points for a win, 1 for a draw, and 0 for")
    assert prose.printed("def orders") == str(math.factorial(4))
    prose.says(f"C. `{prose.printed('def count')}`")
    prose.given("A. `3 2 1`", "B. `0 0 0`")
    assert prose.names["ways"](5) == sum(sum(way) == 5 for n in range(6) for way in product([1, 2], repeat=n))
    prose.says("in either order, give {}", prose.names["enough"](4, 2))
    assert prose.printed("rate = 2") == "10\n10 18"


@prose.claims
def test_the_two_coins():
    left = [pair for pair in tosses(2) if "H" in pair]
    prose.given("A. 1/4", "C. 1/2", "add up to 1 again")
    prose.says("B. {}/{}", left.count("HH"), len(left))
    prose.says("add up to only {}", len(left) / len(tosses(2)))


@prose.claims
def test_the_number_of_calls():
    def calls(points):
        return 2 * math.comb(2 * points, points) - 1

    assert prose.printed("def calls") == f"{calls(2)} {calls(5)} {calls(10)}"
    prose.says("With 10 points each, there are {} calls, but only {} different", calls(10), 11**2 - 1)
    years = calls(30) / 10**7 / (365.25 * 24 * 3600)
    prose.says("With 30 points each, at ten million calls a second, we would wait about {}", about(years, 5))
    prose.says("the {} questions", 31**2 - 1)
    assert f"misses={31**2 - 1}," in prose.printed("@cache\ndef quick_chance")


@prose.claims
def test_pig():
    def fixed_plan(rolls):
        return mean(0 if 1 in faces else sum(faces) for faces in product(range(1, 7), repeat=rolls))

    prose.given("a 1 loses it all", "may be a 1", "(2 + 3 + 4 + 5 + 6) ÷ 6")
    prose.says("to roll is worth {}", fixed_plan(1))
    prose.says("safe {} times in six, and a safe roll adds {}", len(range(2, 7)), mean(range(2, 7)))
    assert (
        prose.printed('print(f"Roll once')
        == f"Roll once:  {fixed_plan(1):.2f}\nRoll twice: {fixed_plan(2):.2f}"
    )
    roll_value = prose.names["roll_value"]
    prose.says("best play scores {} a turn", roll_value(0))
    (level,) = (pot for pot in range(100) if roll_value(pot) == pot)
    assert all((roll_value(pot) > pot) == (pot < level) for pot in range(100))
    prose.says("Roll below {}, and stop above it. At {}", level, level)
    prose.says("five faces add up to {}", sum(range(2, 7)))


@prose.claims
def test_the_hands_in_the_widget():
    eleven = play_values(["6", "5"], 6)
    assert eleven["Double"] == pytest.approx(2 * eleven["Hit"])
    prose.given("an ace and a 7, against a 9")
    assert next(iter(play_values(["A", "7"], 9))) == "Hit"


@prose.claims
def test_the_lab_plan():
    prose.given("at most 3 times", "swap it for 4 coins")
    chances = (mean("HH" in start + rest for rest in tosses(3 - len(start))) for start in ("", "H", "T"))
    prose.says("holds {}. After a head it is {}, and after a tail {}", *chances)
    prose.says("{} coins: take", mean(max(face, 4) for face in range(1, 7)))
    prose.says("who says {} has", max(mean(range(1, 7)), 4))
