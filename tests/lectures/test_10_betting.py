"""The figures of lecture 10 and its lab plan."""

import math
from collections import Counter

import numpy as np
import pytest

from support.lectures import LectureProse

prose = LectureProse("10-betting")
RED = 18 / 37


@prose.claims
def test_going_home_ahead():
    playing, ahead = {0: 1}, 0
    for _ in range(100):
        after = Counter()
        for gain, chance in playing.items():
            after[gain + 1] += chance * RED
            after[gain - 1] += chance * (1 - RED)
        ahead += after.pop(1, 0)
        playing = after
    prose.quotes("wins on 18 of the wheel's 37 numbers", "time for 100 spins")
    prose.says("about {} evenings in ten", 10 * ahead)
    edge = 1 - 2 * RED
    prose.says("house edge of red is {}%", edge)
    prose.says("$-b/{}$", 1 / edge)
    gains, bets = prose.names["gains"], prose.names["bets"]
    assert np.mean(gains > 0) == pytest.approx(ahead, abs=0.005)
    assert -gains.sum() / bets.sum() == pytest.approx(edge, abs=1.96 / math.sqrt(bets.sum()))


@prose.claims
def test_the_wheel_has_no_memory():
    prose.says("Both shares estimate {}%", RED)
    assert prose.printed("random.seed(10)\nspins").count(f"{RED:.0%}") == 2


@prose.claims
def test_insurance():
    insurance = prose.names["insurance"]
    prose.given("wins 2 chips for each chip")
    prose.says("the other {} cards, {} are worth ten", 52 - 1, 4 * 4)
    prose.says("loses {}% on average", 1 - 3 * 16 / 51)
    assert insurance(1, 3) == pytest.approx(0)
    prose.says("| 20, a fine hand | {} | {} |", 52 - 3, 16 - 2)
    prose.given("| 16, a poor hand | 26 | 10 |")
    assert insurance(14, 49) < insurance(16, 51) < 0 < insurance(10, 26)


@prose.claims
def test_conditional_expectations():
    chances, values = prose.names["chances"], prose.names["values"]
    good = values > 0
    assert chances.sum() == pytest.approx(1)
    prose.says("With {} or more tens left", good.argmax())
    prose.says("happens {}% of the time", chances[good].sum())
    prose.says("you get {}% again", chances @ values)
    gain = np.average(values[good], weights=chances[good])
    prose.says("gain of a chosen bet is {}%", gain)
    always, chosen = prose.names["always"], prose.names["chosen"]
    assert len(chosen) / len(always) == pytest.approx(chances[good].sum(), abs=0.01)
    assert np.mean(chosen) == pytest.approx(gain, abs=0.02)


@prose.claims
def test_counts_and_variances():
    prose.table("Running count", lambda rows: all(int(a) / int(b) == int(true) for a, b, true in rows))
    prose.given("standard error of 6", "standard error of 8")
    prose.says("A. {}, because we subtract\n- B. {}, the mean", 8 - 6, (6 + 8) / 2)
    prose.says("C. {}\n- D. {}", np.std(prose.names["first"] - prose.names["second"]), 6 + 8)
    prose.says("{} + {} is {}", 6**2, 8**2, math.hypot(6, 8) ** 2)


@prose.claims
def test_the_lab_plan():
    prose.given("You have 7 chips", "bet 1, and double")
    ruin = 0.5 ** math.log2(7 + 1)
    prose.says("gain 1 chip with a chance of {}, and lose 7 with a chance of {}", 1 - ruin, ruin)
    prose.says("expected gain is {}.", (1 - ruin) - 7 * ruin)
    prose.given("house edge of 2%", "bets 500 chips")
    prose.says("{} chips, whatever", 0.02 * 500)
