"""A hundred experiments at a time, and how many of a student's intervals catch the exact edge."""

import math
import random
from typing import Any

from markupsafe import Markup

from blackjack_course.checks.authoring.chance import plausible_count
from blackjack_course.checks.authoring.intervals import is_number
from blackjack_course.game import Rules, named_chart
from blackjack_course.widgets.shared.jobs import Job
from blackjack_course.widgets.shared.plot import Axis, Intervals, Level, percent_number, plot
from blackjack_course.widgets.shared.student import (
    RERUN,
    Notice,
    StudentCodeError,
    StudentFunction,
    as_list,
)

STRATEGY, RULES = "basic", Rules(decks=6)
_CHART = named_chart(STRATEGY)
EXPERIMENTS = 100
SIZES = (100, 1000, 10_000)
# Rounds are not quite bell-shaped, so a right interval misses a little more or less often than 5 in 100.
_MISS_RATES = (0.04, 0.065)
_FURTHEST = 1e6


def _is_interval(value: Any) -> bool:
    ends = as_list(value) or []
    return len(ends) == 2 and all(map(is_number, ends)) and -_FURTHEST < ends[0] <= ends[1] < _FURTHEST


def experiment(rounds: int, rng: random.Random) -> list[float]:
    """The results of this many rounds. The simulator keeps counts only, so equal results come together."""
    from blackjack_course.engine import simulate

    run = simulate(_CHART, RULES, rounds=rounds, seed=rng.getrandbits(32), threads=1)
    bonus = -run.house_edge * rounds - (run.wins - run.losses)
    naturals = round(bonus / (RULES.payout - 1))
    return [RULES.payout] * naturals + [1] * (run.wins - naturals) + [0] * run.ties + [-1] * run.losses


class Coverage:
    """`intervals` is the latest hundred. `seen` and `missed` count every hundred of the present size."""

    def __init__(self, edge_interval: Any, exact: float, rng: random.Random) -> None:
        self.student = StudentFunction(
            edge_interval, "edge_interval", returns="two numbers, the low end first", accepts=_is_interval
        )
        self.exact, self._rng = exact, rng
        self.rounds, self.seen, self.missed = SIZES[1], 0, 0
        self.intervals: list[tuple[float, float]] = []
        self.fault: Notice | None = None

    def choose_size(self, rounds: int) -> None:
        if rounds != self.rounds:
            self.rounds, self.seen, self.missed = rounds, 0, 0

    def run(self) -> Job[None]:
        """A hundred that is stopped on the way does not count."""
        intervals, self.fault = [], None
        try:
            # A small trial first: an unwritten function is reported without waiting for the simulator.
            self._interval([1, -1, 0, -1, 1.5])
            for done in range(1, EXPERIMENTS + 1):
                intervals.append(self._interval(experiment(self.rounds, self._rng)))
                yield done, EXPERIMENTS
        except StudentCodeError as error:
            intervals, self.fault = [], error.notice
        self.intervals = intervals
        self.seen += len(intervals)
        self.missed += len(self.misses)

    def _interval(self, results: list[float]) -> tuple[float, float]:
        # The list is used once, so a copy would only cost time.
        low, high = self.student.call_without_copying("edge_interval(results)", results)
        return float(low), float(high)

    @property
    def misses(self) -> list[int]:
        return [place for place, (low, high) in enumerate(self.intervals) if not low <= self.exact <= high]

    @property
    def margin(self) -> float:
        return math.fsum(high - low for low, high in self.intervals) / (2 * len(self.intervals))

    def notice(self) -> Notice | None:
        """A fault, or a count of misses that luck cannot explain."""
        if self.fault or not self.seen:
            return self.fault
        nearest = min(max(self.missed / self.seen, _MISS_RATES[0]), _MISS_RATES[1])
        if plausible_count(self.missed, self.seen, nearest):
            return None
        headline = f"{self.missed} misses in {self.seen} is not the 5 in 100 that a 95% interval promises."
        if self.missed / self.seen > nearest:
            return Notice(
                "wrong", headline, hint=f"Yours are too narrow, or not centred on the edge. {RERUN}"
            )
        return Notice("wrong", headline, hint=f"Yours are wider than they need to be. {RERUN}")

    def chart(self) -> Markup:
        def marks(places: list[int], label: str, series: int, *, marked: bool) -> Intervals:
            lows, highs = ([self.intervals[place][end] for place in places] for end in (0, 1))
            centres = [(low + high) / 2 for low, high in zip(lows, highs, strict=True)] if marked else []
            return Intervals([place + 1 for place in places], lows, highs, centres, label, series)

        misses = self.misses
        catches = [place for place in range(len(self.intervals)) if place not in misses]
        # The scale stays put from one size to the next, as far as it can, so that narrowing shows.
        reach = 0.4 if self.rounds < SIZES[1] else 0.16
        low = min(self.exact - reach, *(low for low, _ in self.intervals))
        high = max(self.exact + reach, *(high for _, high in self.intervals))
        return plot(
            f"{EXPERIMENTS} experiments of {self.rounds:,} rounds: {STRATEGY}, {RULES.decks} decks",
            Axis("Experiment", low=0, high=EXPERIMENTS),
            Axis("House edge (%)", format=percent_number, low=low, high=high),
            [
                marks(catches, "catches it", 0, marked=False),
                marks(misses, "misses it", 1, marked=True),
                Level(self.exact, "exact edge"),
            ],
            summary=f"{len(misses)} of {EXPERIMENTS} intervals miss the exact edge of {self.exact:.2%}",
            height=300,
        )
