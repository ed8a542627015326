"""A thousand dealer hands, taken through each of the student's five stages on right inputs."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from blackjack_course.game import shuffled_shoe
from blackjack_course.game.cards import DEALER_DRAWS, hand_state
from blackjack_course.widgets.shared.cards import lowest_value
from blackjack_course.widgets.shared.student import RERUN, Notice, StudentCodeError, StudentFunction

ROWS, CARDS, ROWS_ON_SHOW = 1000, 10, 6


@dataclass(frozen=True)
class Stage:
    """`takes` names the tables that the function is given, and `makes` the one that it returns."""

    function: str
    title: str
    takes: tuple[str, ...]
    makes: str
    meaning: str


STAGES = (
    Stage("card_values", "Values", ("cards",), "values", "Each card's value, with the ace as 1."),
    Stage("running_sums", "Sums", ("values",), "sums", "The running sum, from the second card on."),
    Stage(
        "best_totals", "Totals", ("values", "sums"), "totals", "The same, with an ace as 11 where it fits."
    ),
    Stage(
        "reached_totals", "Reached", ("totals",), "reached", "The totals, but 0 once the dealer has stopped."
    ),
    Stage("final_results", "Results", ("reached",), "results", "The final total and the number of cards."),
)


def expected_row(cards: list[str]) -> dict[str, list[Any]]:
    """One row of every table, read from the game's own table of states."""
    states = [hand_state(cards[:count]) for count in range(2, len(cards) + 1)]
    last = next(place for place, state in enumerate(states) if state not in DEALER_DRAWS[False])
    totals, values = [abs(state) for state in states], [lowest_value(rank) for rank in cards]
    return {
        "cards": cards,
        "values": values,
        "sums": list(accumulate(values))[1:],
        "totals": totals,
        "reached": totals[: last + 1] + [0] * (len(totals) - last - 1),
        "results": [totals[last], last + 2],
    }


@dataclass(frozen=True)
class Outcome:
    """`table` is None if the function gave no table of the right shape."""

    stage: Stage
    student: StudentFunction
    table: list[list[Any]] | None
    wrong_rows: list[int]
    notice: Notice


def _as_table(value: Any, paired: bool) -> Any:
    """The value as an array of numbers with a row for each hand, or None."""
    import numpy as np

    try:
        array = np.asarray(value)
        if array.dtype.kind not in "biufO":
            return None
        return (array.T if paired else array).astype(float)
    except (TypeError, ValueError):
        return None


def run_stage(stage: Stage, function: Any, rows: list[dict[str, list[Any]]]) -> Outcome:
    import numpy as np

    paired, shape = stage.makes == "results", (len(rows), len(rows[0][stage.makes]))
    student = StudentFunction(
        function,
        stage.function,
        returns=f"two arrays of {len(rows)} numbers each"
        if paired
        else f"an array of numbers of shape {shape}",
        accepts=lambda value: getattr(_as_table(value, paired), "shape", None) == shape,
    )
    try:
        value = student(*(np.array([row[name] for row in rows]) for name in stage.takes))
    except StudentCodeError as error:
        return Outcome(stage, student, None, [], error.notice)
    table = _as_table(value, paired).tolist()
    wrong = [index for index, row in enumerate(rows) if table[index] != row[stage.makes]]
    if not wrong:
        return Outcome(stage, student, table, [], Notice("passed", f"All {len(rows):,} rows are right."))
    headline = f"{len(wrong):,} of {len(rows):,} rows {'is' if len(wrong) == 1 else 'are'} not right yet."
    return Outcome(stage, student, table, wrong, Notice("wrong", headline, hint=RERUN))


class Stages:
    def __init__(self, functions: Sequence[Any], rng: random.Random, rows: int = ROWS) -> None:
        self.rows = [expected_row(shuffled_shoe(1, rng)[:CARDS]) for _ in range(rows)]
        self.outcomes = [run_stage(*pair, self.rows) for pair in zip(STAGES, functions, strict=True)]
        # Open where there is work to do.
        self.outcome = next(
            (each for each in self.outcomes if each.notice.kind != "passed"), self.outcomes[0]
        )

    def choose(self, index: str) -> None:
        self.outcome = self.outcomes[int(index)]

    def next_wrong_row(self, row: int) -> int:
        wrong = self.outcome.wrong_rows
        return next((index for index in wrong if index > row), wrong[0] if wrong else row)

    def page(self, row: int) -> range:
        first = min(row - row % ROWS_ON_SHOW, max(len(self.rows) - ROWS_ON_SHOW, 0))
        return range(first, min(first + ROWS_ON_SHOW, len(self.rows)))
