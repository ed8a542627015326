"""Visible checks and hints for lesson 06."""

from collections.abc import Callable
from typing import Any

from blackjack_course.checks import Case, Checker, Hint, Miss
from blackjack_course.checks.core.comparing import same
from blackjack_course.checks.strategies.charts import chart_cases
from blackjack_course.checks.strategies.probes import COUNTS, Rows
from blackjack_course.checks.strategies.tables import saved, simulated, tabulated

check = Checker()

ROWS: Rows = [
    ["timid", 1, 800, 320, 420, 60, 37, 0.101875],
    ["timid", 4, 800, 345, 407, 48, 31, 0.058125],
    ["timid", 8, 800, 338, 393, 69, 40, 0.04375],
    ["bold", 1, 800, 355, 367, 78, 39, -0.009375],
    ["bold", 4, 800, 319, 392, 89, 35, 0.069375],
    ["bold", 8, 800, 333, 376, 91, 33, 0.033125],
]


def _only(place: int, *values: int) -> Callable[[Miss], bool]:
    """Whether every miss has one of these totals (place 0) or upcards (place 1)."""
    return lambda miss: all(other.args[place] in values for other in miss.everything)


def _stands_only_on(total: int) -> Callable[[Miss], bool]:
    return lambda miss: miss.got == "Stand" and _only(0, total)(miss)


STRATEGY_HINTS = [
    Hint('the only two answers are "Hit" and "Stand".', lambda miss: miss.got not in ("Hit", "Stand")),
    Hint("the dealer's ace arrives as 11, not 1. It is a high card.", _only(1, 11)),
    Hint('"7 or higher" includes 7, and does not include 6.', _only(1, 6, 7)),
    Hint(
        "each side of `or` must be a whole comparison: a bare value after `or` always counts as true.",
        lambda miss: (
            _only(0, 16, 17)(miss)
            and {(16, 2), (16, 8), (17, 2)} <= {other.args for other in miss.everything}
        ),
    ),
    *(
        Hint(
            f"only {total} is wrong, so look at its boundary: `<` leaves its number out, and `<=` takes it in.",
            _stands_only_on(total),
        )
        for total in (11, 12, 15, 16, 17)
    ),
    Hint(
        "on this total the choice depends on the upcard too. If you mix `and` with `or`, use brackets: "
        "`and` is worked out first.",
        lambda miss: miss.args[0] in (12, 16, 17) and miss.got == "Hit" and _only(0, miss.args[0])(miss),
    ),
    Hint("a row of the table hits only when its total and its upcard both fit. Everything else stands."),
]


def _plays(hits: dict[int, tuple[int, ...]], stands: dict[int, tuple[int, ...]]) -> list[Case]:
    """Cases from the upcards against which each total hits or stands."""
    plays = {(total, up): "Hit" for total in hits for up in hits[total]}
    plays |= {(total, up): "Stand" for total in stands for up in stands[total]}
    return [Case(hand, plays[hand]) for hand in sorted(plays)]


@check.exercise("basic", hints=STRATEGY_HINTS, forbid=["toolbox"])
def _basic() -> list[Case]:
    return _plays(
        {4: (2,), 11: (2, 6, 11), 12: (7, 11), 14: (9,), 16: (7, 10, 11)},
        {12: (2, 3, 6), 14: (4,), 16: (2, 6), 17: (2, 7, 11), 21: (10,)},
    )


@check.exercise("aggressive", hints=STRATEGY_HINTS, forbid=["toolbox"])
def _aggressive() -> list[Case]:
    return _plays(
        {4: (2,), 12: (5,), 15: (2, 8, 11), 16: (9, 10, 11), 17: (9, 10, 11)},
        {16: (2, 7, 8), 17: (2, 8), 18: (2, 9, 11), 21: (10,)},
    )


@check.exercise("conservative", hints=STRATEGY_HINTS, forbid=["toolbox"])
def _conservative() -> list[Case]:
    return _plays(
        {4: (2,), 11: (2, 6, 11), 12: (7, 10, 11)},
        {12: (2, 3, 6), 13: (2, 7, 11), 16: (10,), 17: (7,), 21: (10,)},
    )


PASS_THE_FUNCTION = Hint(
    "hand over the strategy function itself: not its name in quotes, and not the result of calling it.",
    lambda miss: any(words in miss.error for words in ("not a strategy", "strategy functions", "strategy()")),
)


@check.exercise("simulate", hints=[PASS_THE_FUNCTION], seconds=5)
def _simulate() -> list[Case]:
    return [simulated(17, 1, 1500), simulated(21, 2, 400), simulated(12, 8, 2)]


def edge_case(counts: tuple[int, ...], edge: float) -> Case:
    return Case((dict(zip(COUNTS, counts, strict=True)),), edge)


def _off_by(change: Callable[[float, dict[str, int], int], Any]) -> Callable[[Miss], bool]:
    """Whether the result is what `change(right edge, counts, rounds)` gives."""

    def holds(miss: Miss) -> bool:
        counts = miss.args[0]
        return same(miss.got, change(miss.expected, counts, sum(counts[key] for key in COUNTS[:3])))

    return holds


@check.exercise(
    "house_edge",
    hints=[
        Hint(
            "the sign is reversed. The house edge is positive when the player loses money.",
            _off_by(lambda edge, counts, rounds: -edge),
        ),
        Hint(
            "that is the percentage. Return the fraction, and leave multiplying by 100 to whatever shows it.",
            _off_by(lambda edge, counts, rounds: 100 * edge),
        ),
        Hint(
            "a tie is a round too. It moves no money, but it belongs in the number that you divide by.",
            _off_by(lambda edge, counts, rounds: edge * rounds / (rounds - counts["ties"])),
        ),
        Hint(
            "naturals are already among the wins, so they are not extra rounds.",
            _off_by(lambda edge, counts, rounds: edge * rounds / (rounds + counts["naturals"])),
        ),
        Hint(
            "that is the loss over all the rounds. The edge is the loss per round.",
            _off_by(lambda edge, counts, rounds: edge * rounds),
        ),
        Hint("return the edge unrounded.", lambda miss: abs(miss.got - miss.expected) < 0.005),
        Hint(
            "a natural pays 1.5 bets, and is already counted once among the wins. How much is still owed for it?",
            lambda miss: miss.args[0]["naturals"],
        ),
        Hint("work out the bets that the player lost in all, then share them over every round played."),
    ],
)
def _house_edge() -> list[Case]:
    edges = {
        (4, 6, 0, 0): 0.2,
        (4, 5, 1, 0): 0.1,
        (6, 3, 1, 0): -0.3,
        (3, 6, 1, 2): 0.2,
        (0, 0, 5, 0): 0.0,
        (320, 420, 60, 37): 0.101875,
    }
    return [edge_case(counts, edge) for counts, edge in edges.items()]


@check.exercise("results_table", hints=[PASS_THE_FUNCTION])
def _results_table() -> list[Case]:
    return [tabulated(ROWS[:2]), tabulated(ROWS)]


@check.exercise("save_table")
def _save_table() -> list[Case]:
    return [saved(ROWS), saved(ROWS, 2)]


NO_SUCH_COLUMN = Hint(
    "pandas found no such column or row. Check the spelling, and take the strategies' names from the table.",
    lambda miss: miss.error.startswith("KeyError"),
)


# The first drawing in a process also loads Matplotlib and its fonts.
@check.exercise("edge_chart", hints=[NO_SUCH_COLUMN], seconds=10)
def _edge_chart() -> list[Case]:
    return chart_cases("edge_chart", ROWS, "edges.png")


@check.exercise("outcome_pies", hints=[NO_SUCH_COLUMN], seconds=10)
def _outcome_pies() -> list[Case]:
    third = [["middling", *row[1:3], row[3] + 20, row[4] - 20, *row[5:7], row[7] - 0.05] for row in ROWS[3:]]
    return chart_cases("outcome_pies", ROWS, "pies.png") + chart_cases(
        "outcome_pies", ROWS + third, "pies.png"
    )
