"""What lecture 03 and its lab plan say."""

import math

import pytest

from blackjack_course.engine import dealer_odds
from blackjack_course.game import Rules
from support.lectures import LectureProse

prose = LectureProse("03-dealer")


@prose.claims
def test_the_birthdays():
    exact = 1 - math.perm(365, 23) / 365**23
    prose.says("exact answer is {}%", exact)
    assert f"axhline({100 * exact:.1f}," in "".join(cell.source for cell in prose.cells)
    assert float(prose.printed("def shared_rate").rstrip("%")) == pytest.approx(100 * exact, abs=1)
    prose.says("23 people make {} pairs", math.comb(23, 2))
    prose.given("23 people in a room, and 365 days", "nearer to 5%, to 25% or to 50%")


@prose.claims
def test_the_loop_goes_past_and_a_seed_inside_gives_all_or_nothing():
    prose.says("A. 8\n- B. 10\n- C. {}", prose.asked("litres = 0")["litres"])
    assert prose.asked("shared = 0")["shared"] in (0, 10_000)
    prose.given("hits 10 exactly", "Exactly 0 or exactly 1")


@prose.claims
def test_the_coin():
    prose.given("heads 10 times", "1,000 times more", "those 1,000 new", "The 10 extra")
    prose.says("A. {}, so that", (10 + 1000) / 2 - 10)
    prose.says("B. {}\n- C. More than {}", 1000 / 2, 1000 / 2)


@prose.claims
def test_each_choice_is_a_fraction_of_the_table():
    made, late = prose.names["made"], prose.names["late"]
    trips, delays, bike = sum(made.values()), sum(late.values()), late["bike"]
    prose.table("Way", lambda rows: rows == [[way, str(made[way]), str(late[way])] for way in made])
    prose.says("record of {} trips", trips)
    choices = bike / trips, bike / delays, bike / made["bike"], delays / trips
    prose.says("A. {}%\n- B. {}%\n- C. {}%\n- D. {}%", *choices)


@prose.claims
def test_the_dealer():
    odds = dealer_odds(Rules(decks=1))
    prose.says("should be near {}%", odds.bust)
    prose.says("total below {}", min(odds.total))
    prose.given("stands on 12", "100 trials, and get 24% and 33%")
