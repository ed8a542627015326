"""The student's own advice, for any total against any upcard."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import ipywidgets

from blackjack_course.game import RANKS, hand_total, named_chart
from blackjack_course.widgets.shared.student import RERUN, Notice, StudentCodeError, StudentFunction
from blackjack_course.widgets.shared.view import View, controls, show

TOTALS = range(4, 22)
_ADVISOR = named_chart("advisor")


def advice_tool(advise: Callable[[int, int], str]) -> None:
    """Two sliders that put a question to `advise(total, upcard)`, and the table that shows its answer."""
    student = adviser(advise)
    total = ipywidgets.IntSlider(16, TOTALS[0], TOTALS[-1], description="Your total")
    upcard = ipywidgets.IntSlider(10, 2, 11, description="Dealer's upcard")

    def context() -> dict[str, object]:
        advice = ask(student, total.value, upcard.value)
        # A function that never returns would hold up every step of a drag.
        total.continuous_update = upcard.continuous_update = not student.stuck
        return {"advice": advice, "student": student}

    view = View("advice_tool/view.html", context)
    view.watch(total, upcard)
    question = "Move the sliders. Where does your function change its mind?"
    show("advice_tool", "Your advice tool", question, controls(total, upcard), view, answers=[advise])


@dataclass(frozen=True)
class Advice:
    total: int
    upcard: int
    play: str | None
    notice: Notice | None

    @property
    def cards(self) -> list[str]:
        return example_hand(self.total)

    @property
    def busting_ranks(self) -> int:
        return sum(hand_total([*self.cards, rank]) > 21 for rank in RANKS)


def example_hand(total: int) -> list[str]:
    """A hard hand with this total."""
    if total == 21:
        return ["K", "6", "5"]
    if total >= 12:
        return [("10", "J", "Q", "K")[total % 4], str(total - 10)]
    return [str(total - total // 2), str(total // 2)]


def adviser(advise: Any) -> StudentFunction:
    return StudentFunction(
        advise,
        "advise",
        returns='"Hit" or "Stand", spelled exactly like that',
        accepts=lambda play: isinstance(play, str) and play in ("Hit", "Stand"),
    )


def ask(advise: StudentFunction, total: int, upcard: int) -> Advice:
    try:
        play = advise(total, upcard)
    except StudentCodeError as error:
        return Advice(total, upcard, None, error.notice)
    intended = "Hit" if total < 21 and _ADVISOR.code(f"hard {total}", upcard) == "H" else "Stand"
    differs = Notice("wrong", f"The advisor's rules say {intended} here.", hint=RERUN)
    return Advice(total, upcard, play, None if play == intended else differs)
