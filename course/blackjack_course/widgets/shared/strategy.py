"""Reads a student's strategy function, which may or may not ask whether the hand is soft."""

import inspect
import os
from collections.abc import Sequence
from typing import Any

from blackjack_course.errors import InputError
from blackjack_course.game import UPCARDS, Chart
from blackjack_course.game.asking import Hand, steady_answers
from blackjack_course.widgets.shared.student import RERUN, Notice, StudentCodeError, StudentFunction

PLAYS = ("Hit", "Stand", "Double", "Surrender")
# For asking about every hand several times over.
SECONDS_FOR_ALL = 10
HARD, SOFT = range(4, 22), range(12, 22)


def _soft_parameter(strategy: Any) -> inspect.Parameter | None:
    try:
        others = list(inspect.signature(strategy).parameters.values())[2:]
    except (TypeError, ValueError):
        return None
    for other in others:
        required = other.default is other.empty and other.kind is other.POSITIONAL_OR_KEYWORD
        if required or other.name in ("soft", "is_soft"):
            return other
    return None


class StudentStrategy(StudentFunction):
    def __init__(self, strategy: Any) -> None:
        parameter, name = _soft_parameter(strategy), getattr(strategy, "__name__", "")
        self.takes_soft = parameter is not None
        super().__init__(
            (lambda total, upcard, soft: strategy(total, upcard, **{parameter.name: soft}))
            if parameter and parameter.kind is not parameter.POSITIONAL_ONLY
            else strategy,
            name if name.isidentifier() else "strategy",
            returns='a play such as "Hit" or "Stand", spelled exactly like that',
            accepts=lambda play: isinstance(play, str) and play in PLAYS,
        )

    def play(self, total: int, upcard: int, soft: bool) -> str:
        return self(total, upcard, soft) if self.takes_soft else self(total, upcard)

    def require_one_answer(self, hands: Sequence[Hand]) -> None:
        """Raise StudentCodeError if its play for one of these hands changes from call to call."""

        def ask(total: int, upcard: int, soft: bool) -> str:
            return self.function(total, upcard, soft) if self.takes_soft else self.function(total, upcard)

        def complaint() -> str:
            try:
                steady_answers(ask, hands, self.name)
            except InputError as error:
                return str(error)
            return ""

        # One guard for all the calls: there may be thousands.
        if text := StudentFunction(ask, self.name, seconds=SECONDS_FOR_ALL).guard(complaint):
            what, _, advice = text.partition(". ")
            raise StudentCodeError(Notice("wrong", f"{what}.", hint=f"{advice} {RERUN}"))


def chart_of_strategy(strategy: Any) -> Chart | str:
    """A chart, or "textbook", which differs with the rules. Raises StudentCodeError or InputError."""
    from blackjack_course.engine.strategies import as_chart, strategy_name

    if strategy_name(strategy) == "textbook":
        return "textbook"
    if isinstance(strategy, str | os.PathLike | Chart):
        return as_chart(strategy)
    student = StudentStrategy(strategy)
    hands = [(total, False) for total in HARD] + [(total, True) for total in SOFT]
    plays = {(total, up, soft): student.play(total, up, soft) for total, soft in hands for up in UPCARDS}
    student.require_one_answer(list(plays))
    return Chart.from_function(lambda total, upcard, soft: plays[total, upcard, soft])
