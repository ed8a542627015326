"""Reference answers and hidden cases for lesson 07."""

import math
import random
import statistics
from itertools import combinations_with_replacement, product
from typing import Any

from blackjack_course.checks import Case, Group
from blackjack_course.checks.authoring.arguments import left_unchanged
from blackjack_course.checks.authoring.intervals import Interval
from blackjack_course.checks.authoring.stand_ins import stands_on
from blackjack_course.checks.noise import check
from blackjack_course.checks.noise.exercises import differences, shoes_kept
from blackjack_course.checks.running.comparing import same, show
from blackjack_course.game import shuffled_shoe
from blackjack_course.toolbox import play_shoe
from blackjack_reference.scoring import Grader

grade = Grader(check)

REACH = 1.96


def standard_error(results: list[float]) -> float:
    return statistics.stdev(results) / math.sqrt(len(results))


def rounds_needed(deviation: float, margin: float) -> int:
    return math.ceil((REACH * deviation / margin) ** 2)


def cheaper(low: float, high: float) -> str:
    return "First" if high < 0 else "Second" if low > 0 else "Cannot tell"


def _results(*sizes: int) -> list[list[float]]:
    rng = random.Random(7)
    return [rng.choices([1.5, 1, 0, -1], [5, 37, 9, 49], k=size) for size in sizes]


def _roughly(case: Case, accepted: list[float], slack: float, tolerance: float = 0) -> Case:
    """The same call, for the part of the points that any of the `accepted` results earns."""

    def judge(got: float) -> str | None:
        if any(math.isclose(got, value, abs_tol=slack, rel_tol=tolerance) for value in accepted):
            return None
        return f"returned {got:.6g}; it should be {case.expected:.6g}."

    return Case(case.args, judge)


@grade.hidden("standard_error")
def _standard_error() -> list[Group]:
    def with_any_divisor(case: Case) -> Case:
        count = len(case.args[0])
        return _roughly(
            case, [case.expected * k for k in (1, count**0.5, count**-0.5, count, REACH, 100)], 0.005, 0.005
        )

    # Results that are not blackjack's keep out an answer that takes the deviation to be 1.
    long_runs = [*_results(200, 500), [5.0 * value for value in _results(300)[0]]]
    short_runs = [*_results(3, 5, 8, 20), [-1.0, -1.0], [2.0, 0.0, -2.0]]
    few, many = ([Case((run,), standard_error(run)) for run in runs] for runs in (short_runs, long_runs))
    sizes = [_roughly(case, [case.expected, 100 * case.expected], 0.005, 0.005) for case in many]
    return [
        Group("using the standard deviation", list(map(with_any_divisor, many))),
        Group("the size of the error for many rounds", sizes),
        Group("the exact figure", few + many),
        Group("leaving the list as it was", [left_unchanged("standard_error", [-2, -1, 1, 1])], penalty=2),
    ]


@grade.hidden("edge_interval")
def _edge_interval() -> list[Group]:
    def case(results: list[float], part: str) -> Case:
        edge, margin = -statistics.fmean(results), REACH * standard_error(results)
        return Case((results,), Interval(edge - margin, edge + margin, [part]))

    return [
        Group(
            f"the {part} of the interval",
            [case(run, part) for run in [*_results(6, 9, 40, 400), [-1.0, -1.0, 0.0, 1.0, -1.0]]],
        )
        for part in ("centre", "width")
    ]


@grade.hidden("rounds_needed")
def _rounds_needed() -> list[Group]:
    def however_rounded(case: Case) -> Case:
        root = math.sqrt(case.expected)
        return _roughly(case, [case.expected, math.floor(root) ** 2, math.ceil(root) ** 2], 1)

    # None of these comes out at a whole number, where the last digit of a float would decide.
    asked = product((0.55, 0.98, 1.3), (0.13, 0.06, 0.017, 0.0031))
    cases = [Case(each, rounds_needed(*each)) for each in asked]
    return [
        Group("the formula", list(map(however_rounded, cases)), weight=3),
        Group("the exact number of rounds", cases),
    ]


@grade.hidden("paired_differences")
def _paired_differences() -> list[Group]:
    rng = random.Random(3)

    def cases(first: int, second: int, count: int) -> tuple[Case, Case, Case]:
        shoes = [shuffled_shoe(1, rng) for _ in range(count)]
        one, other = stands_on(first), stands_on(second)
        right = [play_shoe(one, list(shoe)) - play_shoe(other, list(shoe)) for shoe in shoes]
        in_turn = [play_shoe(one, shared) - play_shoe(other, shared) for shared in map(list, shoes)]

        def one_of(*accepted: list[float]) -> Case:
            def judge(got: Any) -> str | None:
                if any(same(got, each) for each in accepted):
                    return None
                return f"returned {show(got)}; it should be {show(right)}."

            return differences(first, second, shoes, judge)

        # The wrong sign costs only the second group, and the wrong cards only the first.
        other_signs = [-value for value in right], list(map(abs, right))
        return one_of(right, *other_signs), one_of(right, in_turn), shoes_kept(shoes[:3])

    cards, signs, kept = zip(cases(17, 12, 25), cases(13, 19, 25), cases(19, 12, 4), strict=True)
    return [
        Group("playing the same cards", cards, weight=2),
        Group("first minus second", signs),
        Group("leaving the shoes as they were", kept),
    ]


@grade.hidden("cheaper")
def _cheaper() -> list[Group]:
    ends = combinations_with_replacement((-2, -0.03, -0.0001, 0, 0.0002, 0.04, 1.5), 2)
    cases = [Case(each, cheaper(*each)) for each in ends]
    below, above = ([case for case in cases if case.expected == word] for word in ("First", "Second"))
    across = [case for case in cases if case.args[0] < 0 < case.args[1]]
    return [
        Group("intervals below 0", below, weight=3),
        Group("intervals above 0", above, weight=3),
        Group("intervals across 0", across, weight=2),
        Group("intervals that end on 0", [case for case in cases if 0 in case.args], weight=2),
    ]
