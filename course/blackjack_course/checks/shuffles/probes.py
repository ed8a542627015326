"""Probes for lesson 12."""

import math
import tempfile
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from blackjack_course.checks.authoring.arguments import first_afterwards
from blackjack_course.checks.running.comparing import is_array, show

Answer = Callable[..., Any]
Statistic = Callable[[Sequence[float]], float]

STATISTICS: dict[str, Statistic] = {
    "the first value": lambda values: values[0],
    "the sum": math.fsum,
    "the length of the rising run at the start": lambda values: next(
        (place for place in range(1, len(values)) if values[place] < values[place - 1]), len(values)
    ),
    "the mean": lambda values: math.fsum(values) / len(values),
}


class Spy:
    """A statistic that remembers what it was given."""

    def __init__(self, name: str) -> None:
        self.statistic = STATISTICS[name]
        self.samples: list[tuple[float, ...]] = []
        self.saw_an_array = False

    def __call__(self, values: Any) -> float:
        if not (isinstance(values, list | tuple) or is_array(values)):
            raise TypeError(f"statistic takes a list, but was given {show(values)}")
        self.saw_an_array |= is_array(values)
        self.samples.append(tuple(values))
        return self.statistic(self.samples[-1])


def values_afterwards(answer: Answer, values: list[float], statistic: str, trials: int) -> Any:
    return first_afterwards(answer, values, Spy(statistic), trials)


def repeated(answer: Answer, calls: int, items: list[Any], *others: Any) -> list[tuple[Any, int]]:
    """Each result of many calls, and how often it came. The first result that is no list ends the calls."""
    results: Counter[tuple[Any, ...]] = Counter()
    for _ in range(calls):
        result = answer(list(items), *others)
        if not (isinstance(result, list | tuple) or is_array(result)):
            return [(result, 1)]
        results[tuple(result)] += 1
    return [(list(result), count) for result, count in results.items()]


def permuted(answer: Answer, values: list[float], statistic: str, trials: int) -> dict[str, Any]:
    spy = Spy(statistic)
    result = answer(list(values), spy, trials)
    return {
        "result": result,
        "orders": len(set(spy.samples)),
        "same_values": all(sorted(sample) == sorted(values) for sample in spy.samples),
        "saw_an_array": spy.saw_an_array,
    }


def resampled(answer: Answer, values: list[float], statistic: str, trials: int) -> dict[str, Any]:
    """The values must be so many that no two resamples are the same by chance."""
    spy = Spy(statistic)
    result = answer(list(values), spy, trials)
    # An answer may also try the statistic on the sample itself, or twice on one resample.
    resamples = set(spy.samples) - {tuple(values)}
    draws = Counter(value for resample in resamples for value in resample)
    return {
        "result": result,
        "statistics": [spy.statistic(resample) for resample in resamples],
        "sizes": sorted({len(resample) for resample in resamples}),
        "has_repeats": any(len(set(resample)) < len(resample) for resample in resamples),
        "draws": [draws[value] for value in values],
    }


def read_from(answer: Answer, text: str) -> Any:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "lottery.csv")
        path.write_text(text, "utf-8")
        return answer(str(path))
