"""The numbers that lesson 12 states. Those of riffles are exact, by Bayer and Diaconis's formula."""

import math
from collections import Counter
from itertools import product

import numpy as np
import pandas as pd
import pytest

from blackjack_course.checks.shuffles.cases import chance_of
from support.prose import Prose, about
from support.riffles import chance_of_at_least, mean_pairs, pairs_after
from support.worked import given_cell, lesson_named, worked

prose = Prose("12-shuffles")
FILE = lesson_named("12-shuffles").path.with_name("draft_lottery_1970.csv")
LAST_CALLED = 195


def lesson(*words):
    """The solutions, and what the given cells with these words define."""
    names = worked("12-shuffles")
    for each in words:
        exec(given_cell("12-shuffles", each), names)
    return names


@pytest.mark.parametrize("times", [1, 2])
def test_the_formula_is_that_of_the_lessons_riffle(times):
    interleave, decks = lesson()["interleave"], [[1, 2, 3, 4]]
    for _ in range(times):
        decks = [interleave(deck, list(tosses)) for deck in decks for tosses in product("HT", repeat=4)]
    for order, count in Counter(map(tuple, decks)).items():
        assert chance_of(order, times) == count / len(decks)
    pairs = Counter(map(lesson()["pairs_in_order"], decks))
    assert pairs_after(times, size=4) == {value: count / len(decks) for value, count in pairs.items()}


@prose.claims
def test_the_examples():
    names = lesson()
    prose.examples({name: names[name] for name in ("interleave", "pairs_in_order", "p_value")})
    assert names["interleave"]([1, 2, 3, 4, 5], list("HTTHH")) == [1, 4, 5, 2, 3]
    prose.given("packets 1, 2, 3 and 4, 5. The mixed deck is 1, 4, 5, 2, 3")
    prose.given("The pairs 1–2, 2–3 and 4–5 are in order, and the pair 3–4 is not")
    prose.given("from 1 to 52", "card 1 lies before card 2, card 2 before card 3", "from 1 to its length")
    prose.given(
        "If `times` is 0", "none of 99 shuffles", "is not 0", "(count + 1) ÷ (number of simulated values + 1)"
    )
    prose.says("those 99 shuffles, the formula gives {}", names["p_value"](1, [0] * 99))
    prose.given("A p-value of 0 ", "middle 95%", "middle 80%", "from 0 to 100", "p-value of 0.05 or less")
    prose.quotes("riffles 300 new decks", "for 40 of that dealer's decks")
    prose.given("but 40 decks", "In 1992", "`[::-1]`", "never reach 0")


@prose.claims
def test_the_riffles():
    prose.says("all {} pairs in order", *pairs_after(0))
    prose.says("at least {} pairs", min(pairs_after(3)))
    prose.says("expected value is {}", mean_pairs(None))
    prose.says("includes {}", mean_pairs(None))
    prose.says("six riffles is {}, which is {} pairs", mean_pairs(6), mean_pairs(6) - mean_pairs(None))


@prose.claims
def test_the_tests_of_decks():
    names = lesson("suspect = [")
    assert sorted(names["suspect"]) == list(range(1, 53))
    observed = names["pairs_in_order"](names["suspect"])
    prose.says("It has {} pairs", observed)
    prose.says("About {}% of them do", chance_of_at_least(observed, None))

    limit = min(pairs for pairs in range(52) if chance_of_at_least(pairs, None) <= 0.05)
    power = {times: chance_of_at_least(limit, times) for times in (4, 5, 6, 7, None)}
    assert power[4] > 0.9999 and power[6] < 0.5
    prose.says(
        "about {}% after five riffles, {}% after six, and {}% after seven", power[5], power[6], power[7]
    )
    prose.says("rejects about {}% of", power[None])


@prose.claims
def test_the_lottery():
    table, names = pd.read_csv(FILE), lesson("def half_year_gap")
    numbers = np.array(names["draft_numbers"](FILE))
    assert list(table["draft_number"]) == list(range(1, 367))
    days = pd.date_range("1948-01-01", "1948-12-31")
    assert sorted(zip(table["month"], table["day"], strict=True)) == [(day.month, day.day) for day in days]
    # The published figures of this lottery.
    assert np.corrcoef(range(366), numbers)[0, 1] == pytest.approx(-0.226, abs=0.0005)
    assert numbers[-31:].mean() == pytest.approx(121.5, abs=0.05)

    prose.given("On 1 December 1969", "called in 1970", "draft number 1,", f"numbers up to {LAST_CALLED}")
    prose.given('The 1970 Draft Lottery", Science, 1971')
    prose.says("the {} birthdays was", len(table))
    assert table["month"][0] == 9
    prose.says("The first was {} September", table["day"][0])
    prose.says("near {}", numbers.mean())
    first, second = numbers[:183], numbers[183:]
    gap = names["half_year_gap"](numbers)
    prose.says(
        "{} for the first half of the year and {} for the second, a gap of {}",
        first.mean(),
        second.mean(),
        gap,
    )
    called = [(part <= LAST_CALLED).sum() for part in (first, second, numbers[-31:])]
    prose.says("Of the {} birthdays in the first half of the year, {} were", len(first), called[0])
    prose.says("second half, {}. In December it was {} of the 31", *called[1:])


@prose.claims
def test_the_lotterys_p_values():
    names = lesson("def half_year_gap")
    numbers = names["draft_numbers"](FILE)
    # The exact null distribution of the first half's sum, from the Gaussian binomial coefficient.
    ways = np.zeros(183 * 183 + 1, dtype=object)
    ways[0] = 1
    for step in range(1, 184):
        ways[183 + step :] = ways[183 + step :] - ways[: -(183 + step)]
        for start in range(step):
            ways[start::step] = np.cumsum(ways[start::step])
    assert sum(ways) == math.comb(366, 183)
    exact = 2 * sum(ways[sum(numbers[:183]) - sum(range(184)) :]) / math.comb(366, 183)
    assert exact < 1 / 10_000 and (1 - exact) ** 4999 > 0.5
    prose.given("fewer than 1 in 10,000")
    smallest = names["p_value"](1, [0] * 4999)
    prose.says("probably {}, the smallest that 4,999 trials", smallest)
    prose.says("The p-value is {}. So there is only a {}% chance", smallest, smallest)

    pairs = names["pairs_in_order"](numbers)
    prose.says("its p-value is about {}", about(chance_of_at_least(pairs, None, size=366), 0.05))
