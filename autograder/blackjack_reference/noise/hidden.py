"""Reference answers and hidden cases for lesson 07."""

import math
import random
import statistics
from itertools import combinations_with_replacement

from blackjack_course.checks import Case, Group
from blackjack_course.checks.noise import check
from blackjack_course.checks.noise.exercises import REACH, differences, interval
from blackjack_course.game import shuffled_shoe
from blackjack_reference.scoring import Grader

grade = Grader(check)


def standard_error(results: list[float]) -> float:
    return statistics.stdev(results) / math.sqrt(len(results))


def rounds_needed(deviation: float, margin: float) -> int:
    return math.ceil((REACH * deviation / margin) ** 2)


def cheaper(low: float, high: float) -> str:
    return "First" if high < 0 else "Second" if low > 0 else "Cannot tell"


def _results(*sizes: int) -> list[list[float]]:
    rng = random.Random(7)
    return [rng.choices([1.5, 1, 0, -1], [5, 37, 9, 49], k=size) for size in sizes]


def _roughly(case: Case, slack: float, tolerance: float = 0) -> Case:
    """The same call, for the part of the points that a right method earns despite a small slip."""

    def judge(got: float) -> str | None:
        close = math.isclose(got, case.expected, abs_tol=slack, rel_tol=tolerance)
        return None if close else f"returned {got:.6g}; it should be {case.expected:.6g}."

    return Case(case.args, judge)


@grade.hidden("standard_error")
def _standard_error() -> list[Group]:
    # Results that are not blackjack's keep out an answer that takes the deviation to be 1.
    many = [*_results(200, 500), [3.0 * value for value in _results(300)[0]]]
    few = [*_results(3, 5, 8, 20), [-1.0, -1.0], [2.0, 0.0, -2.0]]
    exact = [Case((results,), standard_error(results)) for results in few + many]
    return [
        Group("the exact figure", exact),
        Group("its size for many rounds", [_roughly(case, 0, 0.005) for case in exact[len(few) :]], weight=2),
    ]


@grade.hidden("edge_interval")
def _edge_interval() -> list[Group]:
    samples = [
        (results, -statistics.fmean(results), standard_error(results)) for results in _results(6, 9, 40, 400)
    ]
    return [
        Group(f"the {part}", [interval(*sample, part) for sample in samples]) for part in ("centre", "width")
    ]


@grade.hidden("rounds_needed")
def _rounds_needed() -> list[Group]:
    # None of these comes out at a whole number, where the last digit of a float would decide.
    pairs = [(deviation, margin) for deviation in (0.55, 0.98, 1.3) for margin in (0.13, 0.06, 0.017, 0.0031)]
    exact = [Case(pair, rounds_needed(*pair)) for pair in pairs]
    return [
        Group("rounding up to whole rounds", exact),
        Group("the formula", [_roughly(case, 1) for case in exact], weight=3),
    ]


@grade.hidden("paired_differences")
def _paired_differences() -> list[Group]:
    rng = random.Random(3)
    runs = [(*totals, [shuffled_shoe(1, rng) for _ in range(25)]) for totals in ((17, 12), (13, 19))]

    def group(name: str, *parts: str) -> Group:
        return Group(name, [differences(*run, *parts) for run in runs])

    return [
        group("playing the same cards", "sizes"),
        group("first minus second", "sizes", "signs"),
        group("leaving the shoes as they were", "sizes", "shoes"),
    ]


@grade.hidden("cheaper")
def _cheaper() -> list[Group]:
    ends = combinations_with_replacement((-2, -0.03, -0.0001, 0, 0.0002, 0.04, 1.5), 2)
    cases = [Case(pair, cheaper(*pair)) for pair in ends]
    clear = [case for case in cases if 0 not in case.args]
    return [
        Group("intervals on one side of 0, or across it", clear, weight=4),
        Group("intervals that end on 0", [case for case in cases if 0 in case.args] + clear[:1]),
    ]
