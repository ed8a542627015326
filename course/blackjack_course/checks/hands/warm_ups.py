"""Lesson 02's warm-ups."""

from blackjack_course.checks import Case, Hint
from blackjack_course.checks.hands.exercises import check
from blackjack_course.checks.hands.probes import printed_lines
from blackjack_course.checks.running.comparing import show

__all__ = ["check"]

check.warm_up_value(
    "third_city", "Delhi", hints=[Hint("write one index in square brackets. Python counts from 0.")]
)
check.warm_up_value(
    "first_cities",
    ["Lima", "Cairo", "Delhi"],
    hints=[Hint("a slice starts at its first index, counted from 0, and stops before its second.")],
)


@check.warm_up(
    "is_quick_trip", hints=[Hint("ask one question with `in` and one with `len`. Both must be true.")]
)
def _is_quick_trip() -> list[Case]:
    trips = {
        "Oslo": True,
        "Lima Oslo": True,
        "Lima Oslo Cairo": True,
        "Lima": False,
        "Oslo Lima Cairo Delhi": False,
    }
    return [Case((trip.split(),), quick) for trip, quick in trips.items()]


def _says(words: list[str]) -> Case:
    def judge(lines: list[str]) -> str | None:
        return None if lines == words else f"printed the lines {show(lines)}; they should be {show(words)}."

    return Case((words,), judge, probe=printed_lines)


@check.warm_up(
    "say_each", hints=[Hint("loop over `words`, and print the loop's own variable inside the loop.")]
)
def _say_each() -> list[Case]:
    return [_says(["hit", "stand"]), _says(["one", "card", "more"])]


@check.warm_up(
    "count_heavy", hints=[Hint("start the count before the loop, add 1 inside, and return it after.")]
)
def _count_heavy() -> list[Case]:
    counts = [([12, 30], 2), ([3, 4], 0), ([10, 11], 1), ([15, 2, 40, 11, 7], 3)]
    return [Case((weights,), count) for weights, count in counts]


@check.warm_up(
    "doubled_prices",
    hints=[
        Hint(
            "multiplying a list repeats it. Double each price inside a loop.",
            lambda miss: miss.got == miss.args[0] * 2,
        ),
        Hint("start with `[]` before the loop, append inside it, and return the list after it."),
    ],
)
def _doubled_prices() -> list[Case]:
    return [Case(([3, 5],), [6, 10]), Case(([10, 1, 7],), [20, 2, 14])]


@check.warm_up("sum_up_to", hints=[Hint("loop over a range, and add each of its numbers to an accumulator.")])
def _sum_up_to() -> list[Case]:
    return [Case((last,), added) for last, added in {4: 10, 1: 1, 6: 21, 100: 5050}.items()]
