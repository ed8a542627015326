"""The figures of lecture 07 and its lab plan."""

import math
from statistics import NormalDist

import numpy as np

from support.lectures import LectureProse

prose = LectureProse("07-noise")
Z = NormalDist().inv_cdf(0.975)
WAIT = 10  # The mean of an exponential distribution is also its standard deviation.


def margin(deviation, count):
    return Z * deviation / math.sqrt(count)


@prose.claims
def test_small_schools_come_top_and_bottom():
    sizes = prose.names["ranked_sizes"]
    prose.says("has {} schools, of 10 to 400 pupils", len(sizes))
    assert 10 <= min(sizes) <= max(sizes) <= 400
    assert max(sizes[:5]) < np.median(sizes) / 3
    assert np.median(sizes[-5:]) < np.median(sizes) / 3


@prose.claims
def test_spread_and_standard_error():
    prose.says("lies roughly {} from the mean", np.std(prose.names["marks"], ddof=1))
    prose.given("divides by n − 1", "We now ask 100 passengers", "Let us survey 25")
    waits = prose.names["waits"](100_000)
    prose.says("a bus {} minutes on average", waits.mean())
    prose.says("deviation stays at {} minutes", waits.std())
    small, large, _ = (
        float(line.split()[-1]) for line in prose.printed("rng = np.random.default_rng(7)\nfor").split("\n")
    )
    prose.says("of 25 passengers have a standard deviation of {} minutes", small)
    prose.says("B. {} minute", large)
    prose.says("10 ÷ √100 is {}", large)
    prose.given("A. 2 minutes", "C. 0.5 minutes", "More than 2 minutes", "is four times the data")


@prose.claims
def test_the_interval():
    reach = margin(WAIT, 100)
    low, high = 10.8 - reach, 10.8 + reach
    prose.given("survey of 100 finds a mean of 10.8 and a standard deviation of 10", "95%")
    prose.says("{} standard errors", Z)
    prose.says("| 10 ÷ √100 | {} |", reach / Z)
    prose.says("| {} × 1 | {} |", Z, reach)
    prose.says("10.8 ± {} | {} to {}", reach, low, high)
    prose.says("interval is {} to {} minutes. Which", low, high)
    prose.says("between {} and {} minutes", low, high)
    prose.given("mean wait of 7 minutes", "a claim of 10")
    assert 7 < low < 10 < high
    prose.says("about {}% of waits", math.exp(-low / WAIT) - math.exp(-high / WAIT))
    assert 2 <= prose.names["missed"].sum() <= 9


@prose.claims
def test_the_poll():
    deviation = math.sqrt(0.53 * 0.47)
    reach = margin(deviation, 2500)
    prose.given("asks 2,500 people", "53% say yes")
    prose.says("the standard deviation is {}.", deviation)
    prose.says("error is {} ÷ {}, or {}", deviation, math.sqrt(2500), reach / Z)
    prose.says("about {} percentage points", 100 * reach)
    prose.says("interval is {}% to {}%", 0.53 - reach, 0.53 + reach)


@prose.claims
def test_the_lottery():
    gains = prose.names["gains"]
    prose.says("usually loses {} or {} coins", -gains.max(), -gains.min())
    prose.says("one in 1,000 also wins 5,000, so a ticket gains {}", 5000 / 1000 - (1 + 2) / 2)
    prose.says("what {} tickets", len(gains))
    prose.says("margin is only about {}", margin(np.std(gains, ddof=1), len(gains)))
    prose.says("About {}% of such samples", 0.999 ** len(gains))


@prose.claims
def test_sample_size_and_pairing():
    needed = next(n for n in range(1, 10_000) if 1.96 * WAIT / math.sqrt(n) <= 0.3)
    prose.given("a margin of 0.3 minutes", "is −0.5 to +3.5 minutes")
    prose.says("{} is just too few, so we need {}", needed - 1, needed)
    prose.says("margin costs {} times the data", 2**2)
    prose.says("place costs {} times the data", 10**2)
    prose.says("true saving is {} minutes", WAIT / 20)
    separate, paired = (margin(np.std(prose.names[name], ddof=1), 1000) for name in ("separate", "paired"))
    prose.says("separate luck, the margin is about {}", separate)
    prose.says("it is about {}, for no extra work", paired)


@prose.claims
def test_the_lab_plan():
    prose.given("400 apples has a mean of 150 grams and a standard deviation of 20")
    prose.says("most lie from {} to {}", 150 - Z * 20, 150 + Z * 20)
    reach = margin(20, 400)
    prose.says("error is {}, so the interval is {} to {}", reach / Z, 150 - reach, 150 + reach)
    prose.given("900 rounds give a margin of 6 points", "a margin of 2 points")
    prose.says("{} rounds. Somebody who says {}", 900 * (6 / 2) ** 2, 900 * 6 / 2)
