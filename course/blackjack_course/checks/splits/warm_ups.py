"""Lesson 08's warm-ups."""

from typing import Any

from blackjack_course.checks import Case, Hint, Problem
from blackjack_course.checks.authoring.arguments import last_afterwards
from blackjack_course.checks.running.comparing import show
from blackjack_course.checks.splits.exercises import check
from blackjack_course.checks.splits.probes import asking, with_most_books


@check.warm_up("pool_is_open", hints=[Hint("both things must be true, and month 9 is included.")])
def _pool_is_open() -> list[Case]:
    open_on = [("Wed", 5), ("Sat", 7), ("Sat", 9)]
    closed_on = [("Mon", 7), ("Wed", 4), ("Sat", 10)]
    return [Case(date, date in open_on) for date in open_on + closed_on]


@check.warm_up("may_board", hints=[Hint("exactly 2 bags are allowed, and so are exactly 15 minutes.")])
def _may_board() -> list[Case]:
    allowed = [(0, 60), (2, 30), (1, 15)]
    return [Case(passenger, passenger in allowed) for passenger in [*allowed, (3, 60), (1, 14), (4, 5)]]


@check.warm_up(
    "pair_up", hints=[Hint("each leader starts a new list, and `queue.pop(0)` takes out a partner.")]
)
def _pair_up() -> list[Case]:
    two = (["a", "b"], ["x", "y", "z"])
    return [
        Case(two, [["a", "x"], ["b", "y"]]),
        Case((["a", "b", "c"], ["w", "x", "y", "z"]), [["a", "w"], ["b", "x"], ["c", "y"]]),
        Case(two, ["z"], probe=last_afterwards, says="Afterwards, a look at the queue"),
    ]


@check.warm_up("says_hit", hints=[Hint('the strategy answers with text. Compare its answer with "Hit".')])
def _says_hit() -> list[Case]:
    hands = [("10 4", 10, "basic", True), ("10 4", 6, "basic", False), ("10 4", 6, "mimic", True)]
    hands += [("10 4 5", 10, "mimic", False)]
    return [
        Case(
            (cards.split(), upcard, name),
            hits,
            probe=asking,
            says=f"says_hit({show(cards.split())}, {upcard}, {name})",
        )
        for cards, upcard, name, hits in hands
    ]


@check.warm_up("TestLibrary")
def _test_library() -> list[Case]:
    def passes(failures: list[dict[str, Any]]) -> str | None:
        return f"fails on the right function.\n{failures[0]['text']}" if failures else None

    def fails(failures: list[dict[str, Any]]) -> Problem | None:
        hint = "assert something about an adult with no fine, for whom `<` and `<=` give different answers."
        return None if failures else Problem("passes on the function with the bug too.", hint, general=True)

    return [
        Case((9,), passes, probe=with_most_books, says="TestLibrary"),
        Case((10,), fails, probe=with_most_books, says="TestLibrary"),
    ]


def _loses_two_sevens(result: Any) -> str | None:
    if not isinstance(result, dict) or "hands" not in result:
        return "is not a result of scripted_round."
    if [hand[0] for hand in result["hands"]] != ["7", "7"]:
        return f"has the hands {result['hands']}; it should have two, each from a 7."
    if result["net"] is None:
        return "is not over yet: a hand is waiting for another play."
    return None if result["net"] == -2 else f"has a net of {result['net']:g}; two losses make -2."


check.warm_up_value("lost_split", _loses_two_sevens)
