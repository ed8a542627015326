"""The statistics of shuffled copies of some values, and their histogram."""

import math
import random
from collections import Counter
from typing import Any

from markupsafe import Markup

from blackjack_course.checks.authoring.intervals import is_number
from blackjack_course.errors import InputError
from blackjack_course.widgets.shared.jobs import Job
from blackjack_course.widgets.shared.plot import Axis, Bars, Line, plot
from blackjack_course.widgets.shared.student import (
    Notice,
    StudentCodeError,
    StudentFunction,
    as_list,
    short_repr,
)

MOST_VALUES = 10_000
BINS = 30
_FURTHEST = 1e15


class NullDistribution:
    def __init__(self, values: Any, statistic: Any, rng: random.Random) -> None:
        self._values = as_list(values) or []
        if not 2 <= len(self._values) <= MOST_VALUES:
            raise InputError(
                f"The values must be a list of 2 to {MOST_VALUES:,} items, not {short_repr(values)}."
            )
        self.student = StudentFunction(
            statistic,
            getattr(statistic, "__name__", "statistic"),
            returns="one number",
            accepts=lambda value: is_number(value) and abs(value) < _FURTHEST,
        )
        self._rng = rng
        self.observed: float | None = None
        self.start_again()

    def start_again(self) -> None:
        self.simulated: list[float] = []
        self.fault: Notice | None = None
        try:
            self.observed = self.student(self._values)
        except StudentCodeError as error:
            self.observed, self.fault = None, error.notice

    def add(self, shuffles: int) -> Job[None]:
        self.fault = None
        for done in range(1, shuffles + 1):
            shuffled = self._rng.sample(self._values, len(self._values))
            try:
                self.simulated.append(
                    self.student.call_without_copying(self.student.call_text(shuffled), shuffled)
                )
            except StudentCodeError as error:
                self.fault = error.notice
                return
            yield done, shuffles

    @property
    def reached(self) -> int:
        return sum(value >= self.observed for value in self.simulated) if self.observed is not None else 0

    def histogram(self, observed: float) -> tuple[dict[float, int], float]:
        """The count at each bar's middle, and the bars' width. No bar has values from both sides of `observed`."""
        values = [observed, *self.simulated]
        span = max(values) - min(values)
        if span <= 2 * BINS and all(value == round(value) for value in values):
            return Counter(self.simulated), 1
        width = span / BINS or 1
        places = Counter(math.floor((value - observed) / width) for value in self.simulated)
        return {observed + (place + 0.5) * width: count for place, count in places.items()}, width

    def chart(self, observed: float) -> Markup:
        counts, width = self.histogram(observed)

        def bars(places: list[float], label: str, series: int) -> Bars:
            return Bars(places, [counts[place] for place in places], label, series, 0.9 * width)

        top = max(5, 1.1 * max(counts.values(), default=0))
        places = [observed, *counts]
        return plot(
            f"{self.student.name} after a fair shuffle",
            Axis("Value of the statistic", low=min(places) - 2 * width, high=max(places) + 2 * width),
            Axis("Number of shuffles", low=0, high=top),
            [
                bars([place for place in counts if place < observed], "Smaller", 0),
                bars([place for place in counts if place >= observed], "At least as large", 1),
                Line([observed, observed], [0, top], "Observed", "ink"),
            ],
            summary=f"{self.reached:,} of {len(self.simulated):,} shuffles reach the observed value.",
        )
