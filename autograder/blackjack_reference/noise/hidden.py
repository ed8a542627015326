"""Reference answers and hidden cases for lesson 07."""

import math
import random
import statistics
from itertools import combinations_with_replacement

from blackjack_course.checks import Case, Group
from blackjack_course.checks.authoring.intervals import Interval
from blackjack_course.checks.authoring.known_results import Forgiving
from blackjack_course.checks.authoring.stand_ins import stands_on
from blackjack_course.checks.noise import check
from blackjack_course.checks.noise.exercises import differences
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
        Group(
            "using the standard deviation",
            list(map(with_any_divisor, many)),
            formerly="its size for many rounds",
        ),
        Group("the size of the error for many rounds", sizes, formerly="its size for many rounds"),
        Group("the exact figure", few + many),
    ]


@grade.hidden("edge_interval")
def _edge_interval() -> list[Group]:
    def case(results: list[float], part: str) -> Case:
        edge, margin = -statistics.fmean(results), REACH * standard_error(results)
        return Case((results,), Interval(edge - margin, edge + margin, [part]))

    return [
        Group(
            f"the {part} of the interval",
            [case(run, part) for run in _results(6, 9, 40, 400)],
            formerly=f"the {part}",
        )
        for part in ("centre", "width")
    ]


@grade.hidden("rounds_needed")
def _rounds_needed() -> list[Group]:
    def exact(deviation: float, margin: float) -> Forgiving:
        """A wrong number for 1.96, or brackets in the wrong place, is a slip."""
        squares = [(z * deviation) ** 2 for z in (1, 2)]
        squares += [REACH * deviation**2, REACH**2 * deviation, REACH * deviation]
        slips = [math.ceil(square / margin**2) for square in squares]
        return Forgiving((deviation, margin), rounds_needed(deviation, margin), slips=slips)

    def however_rounded(case: Forgiving) -> Case:
        root = math.sqrt(case.expected)
        rough = _roughly(case, [case.expected, math.floor(root) ** 2, math.ceil(root) ** 2], 1)
        return Forgiving(case.args, rough.expected, slips=case.slips)

    # None of these comes out at a whole number, where the last digit of a float would decide.
    cases = [
        exact(deviation, margin) for deviation in (0.55, 0.98, 1.3) for margin in (0.13, 0.06, 0.017, 0.0031)
    ]
    return [
        Group("the formula", list(map(however_rounded, cases)), weight=3),
        Group("rounding up to whole rounds", cases),
    ]


@grade.hidden("paired_differences")
def _paired_differences() -> list[Group]:
    rng = random.Random(3)

    def run(first: int, second: int) -> tuple[int, int, list[list[str]], list[float], list[float]]:
        shoes = [shuffled_shoe(1, rng) for _ in range(25)]
        one, other = stands_on(first), stands_on(second)
        right = [play_shoe(one, list(shoe)) - play_shoe(other, list(shoe)) for shoe in shoes]
        in_turn = [play_shoe(one, shared) - play_shoe(other, shared) for shared in map(list, shoes)]
        return first, second, shoes, right, in_turn

    runs = [run(17, 12), run(13, 19)]

    def cases(part: str) -> list[Case]:
        return [differences(*each, part) for each in runs]

    return [
        Group("playing the same cards", cases("cards"), weight=2),
        Group("first minus second", cases("signs")),
        Group("leaving the shoes as they were", cases("shoes")),
    ]


@grade.hidden("cheaper")
def _cheaper() -> list[Group]:
    def case(low: float, high: float) -> Case:
        reworded = ["Can't tell", "Cant tell", "Can not tell"] if low <= 0 <= high else []
        return Forgiving((low, high), cheaper(low, high), slips=reworded)

    def on_the_right_side(low: float, high: float) -> Case:
        """Naming the wrong strategy is the other groups' business."""
        return Case(
            (low, high),
            lambda got: (
                None if str(got).strip().lower() in ("first", "second") else "names neither strategy."
            ),
        )

    ends = list(combinations_with_replacement((-2, -0.03, -0.0001, 0, 0.0002, 0.04, 1.5), 2))
    one_side = [case(low, high) for low, high in ends if low * high > 0]
    across = [case(low, high) for low, high in ends if low * high < 0]
    touching = [case(low, high) for low, high in ends if low * high == 0]
    # An answer that can never tell must not pass the last two groups.
    clear = [on_the_right_side(-0.03, -0.0001), on_the_right_side(0.0002, 0.04)]
    both_kinds = "intervals on one side of 0, or across it"
    return [
        Group("intervals on one side of 0", one_side, weight=2, formerly=both_kinds),
        Group("intervals across 0", across + clear, weight=2, formerly=both_kinds),
        Group("intervals that end on 0", touching + clear),
    ]
