"""Lesson 12's warm-ups."""

from blackjack_course.checks import Case
from blackjack_course.checks.authoring.arguments import left_unchanged
from blackjack_course.checks.running.comparing import show
from blackjack_course.checks.shuffles.cases import Results
from blackjack_course.checks.shuffles.exercises import check
from blackjack_course.checks.shuffles.probes import repeated

# In this many calls, right code misses one of a few results far less than once in a million.
CALLS = 200

check.warm_up_value("still_waiting", ["Dev", "Eli"])
check.warm_up_value("long_waits", 4)
check.warm_up_value("middle_marks", (48, 85))
check.warm_up_value("first_months", [9, 4, 12, 2, 10, 9, 10, 9, 11, 12])


def _gives_each(name: str, items: list[str], *possible: str) -> Case:
    wanted = [list(letters) for letters in possible]

    def judge(results: Results) -> str | None:
        seen = [result for result, _ in results]
        if wrong := [result for result in seen if result not in wanted]:
            return f"returned {show(wrong[0])}; it should be a list such as {show(wanted[-1])}."
        missing = [result for result in wanted if result not in seen]
        return f"never returned {show(missing[0])}." if missing else None

    return Case((CALLS, items), judge, probe=repeated, says=f"In {CALLS} calls, {name}({show(items)})")


@check.warm_up("toss_for")
def _toss_for() -> list[Case]:
    return [
        _gives_each("toss_for", ["Ana"], "H", "T"),
        _gives_each("toss_for", ["Ana", "Bo"], "HH", "TT", "HT", "TH"),
    ]


@check.warm_up("beat")
def _beat() -> list[Case]:
    order = ["Chen", "Ana", "Eli", "Bo"]
    races = {("Chen", "Ana"): True, ("Ana", "Bo"): True, ("Bo", "Eli"): False, ("Eli", "Chen"): False}
    return [Case((order, *names), won) for names, won in races.items()]


@check.warm_up("reordered")
def _reordered() -> list[Case]:
    return [
        _gives_each("reordered", list("abc"), "abc", "acb", "bac", "bca", "cba", "cab"),
        left_unchanged("reordered", list(range(1, 15))),
    ]
