"""An estimate that settles as the trials grow in number."""

import math
from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from blackjack_course.checks.authoring.intervals import is_number
from blackjack_course.confidence import Z_95
from blackjack_course.game import Rules
from blackjack_course.widgets.shared.jobs import Job
from blackjack_course.widgets.shared.plot import Axis, Band, Level, Line, Mark, percent_number, plot
from blackjack_course.widgets.shared.student import (
    RERUN,
    Notice,
    StudentCodeError,
    StudentFunction,
)
from blackjack_course.widgets.shared.view import View, show

MOST_TRIALS = 100_000
MOST_EARLIER_RUNS = 8
SMALLEST_BATCH, LARGEST_BATCH = 10, 1000
# Right code is off by this many standard errors less than once in a million looks.
TOO_FAR = 6
TARGETS = (100, 1000, 10_000, MOST_TRIALS)


def settling_estimate(bust_rate: Callable[[int], float]) -> None:
    """Chart the pooled result of `bust_rate(trials)`, the fraction of fresh one-deck dealer hands that bust."""
    from blackjack_course.engine import dealer_odds

    pooled = RunningEstimate(bust_rate, dealer_odds(Rules(decks=1)).bust)
    view = View("settling_estimate/view.html", lambda: {"pooled": pooled, "targets": TARGETS})

    def deal(trials: str | int) -> None:
        view.start("Dealing…", pooled.deal_up_to(int(trials)))

    def again() -> None:
        trials = pooled.trials
        pooled.start_new_run()
        deal(trials)

    view.on("deal", deal)
    view.on("again", again)
    question = "How many hands does it take before you can trust the first two digits?"
    view.act(deal, TARGETS[0])
    show("settling_estimate", "An estimate settles", question, view, answers=[bust_rate])


def _is_fraction(value: Any) -> bool:
    return is_number(value) and 0 <= value <= 1


class RunningEstimate:
    """`run` holds the number of trials and the estimate after each batch."""

    def __init__(self, bust_rate: Any, exact: float) -> None:
        returns = "a fraction from 0 to 1, not a count or a percentage"
        self.student = StudentFunction(
            bust_rate, "bust_rate", returns=returns, accepts=_is_fraction, seconds=5
        )
        self.exact = exact
        self.run: list[tuple[int, float]] = []
        self.earlier: list[list[tuple[int, float]]] = []
        self.fault: Notice | None = None

    @property
    def trials(self) -> int:
        return self.run[-1][0] if self.run else 0

    @property
    def estimate(self) -> float:
        return self.run[-1][1] if self.run else 0.0

    def standard_error(self, trials: float) -> float:
        return math.sqrt(self.exact * (1 - self.exact) / trials)

    def deal_up_to(self, trials: int) -> Job[None]:
        self.fault = None
        while self.trials < trials:
            # Batches grow with the run, so that the points are evenly spread on a logarithmic axis.
            batch = min(max(self.trials // 20, SMALLEST_BATCH), LARGEST_BATCH, trials - self.trials)
            try:
                busts = self.estimate * self.trials + float(self.student(batch)) * batch
            except StudentCodeError as error:
                self.fault = error.notice
                return
            self.run.append((self.trials + batch, busts / (self.trials + batch)))
            yield self.trials, trials

    def start_new_run(self) -> None:
        """Keep this run in the background, and begin another."""
        self.earlier = [*self.earlier, self.run][-MOST_EARLIER_RUNS:]
        self.run = []

    def notice(self) -> Notice | None:
        if self.run and abs(self.estimate - self.exact) > TOO_FAR * self.standard_error(self.trials):
            hint = (
                "Does every trial get a freshly shuffled deck, and is a bust a total above 21? "
                f"Setting the seed inside the function deals the same hands again and again. {RERUN}"
            )
            far = Notice("wrong", "This is too far from the exact value to be luck.", hint=hint)
            return self.fault or far
        return self.fault

    def chart(self) -> Markup:
        longest = max([1000, *(run[-1][0] for run in [self.run, *self.earlier] if run)])
        places = [SMALLEST_BATCH * (longest / SMALLEST_BATCH) ** (step / 40) for step in range(40)] + [
            longest
        ]
        reach = [Z_95 * self.standard_error(trials) for trials in places]
        low, high = ([self.exact + sign * far for far in reach] for sign in (-1, 1))
        marks: list[Mark] = [Band(places, low, high, "Where luck puts 19 runs in 20")]
        for index, run in enumerate(self.earlier):
            marks.append(Line(*_columns(run), "" if index else "Earlier runs", "muted", faint=True))
        marks += [Level(self.exact, "Exact"), Line(*_columns(self.run), "Your estimate")]
        return plot(
            "The dealer's bust rate, estimated from more and more hands",
            Axis("Hands dealt (each step is ten times more)", log=True, low=SMALLEST_BATCH, high=longest),
            Axis("Hands that bust (%)", percent_number, low=0),
            marks,
            summary=f"After {self.trials:,} hands the estimate is {self.estimate:.1%}.",
        )


def _columns(run: list[tuple[int, float]]) -> tuple[list[int], list[float]]:
    return [trials for trials, _ in run], [estimate for _, estimate in run]
