"""Any hand at all, valued by the student's functions."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from blackjack_course import game
from blackjack_course.checks.authoring.intervals import is_number
from blackjack_course.checks.running.comparing import same
from blackjack_course.game import RANKS
from blackjack_course.widgets.shared.cards import lowest_value
from blackjack_course.widgets.shared.student import (
    RERUN,
    Notice,
    StudentCodeError,
    StudentFunction,
    is_true_or_false,
    short_repr,
)
from blackjack_course.widgets.shared.view import View, show

MOST_CARDS = 12
TRICKY_HANDS = ("A 6 10", "10 A A", "A A A 6", "A K", "7 7 7")


def hand_builder(
    hand_total: Callable[[list[str]], int],
    is_soft: Callable[[list[str]], bool] | None = None,
    is_natural: Callable[[list[str]], bool] | None = None,
) -> None:
    """Pick cards, and see what each of the functions returns for them."""
    hand = HandBuilder(hand_total, is_soft, is_natural)
    view = View(
        "hand_builder/view.html",
        lambda: {"hand": hand, "readings": hand.readings(), "ranks": RANKS, "tricky": TRICKY_HANDS},
    )
    view.on("add", hand.add)
    view.on("take_back", hand.take_back)
    view.on("lay_out", hand.lay_out)
    show(
        "hand_builder",
        "Hand builder",
        "Pick cards to add. Can one more card make the total go down?",
        view,
        answers=[hand_total, is_soft, is_natural],
    )


@dataclass(frozen=True)
class Reading:
    """What one function said about the hand. `answer` is None if it said nothing usable."""

    function: StudentFunction
    answer: object
    notice: Notice | None


class HandBuilder:
    def __init__(self, hand_total: Any, is_soft: Any = None, is_natural: Any = None) -> None:
        self.cards = ["A", "6"]
        total = StudentFunction(hand_total, "hand_total", returns="a number", accepts=is_number)
        self._pairs: list[tuple[StudentFunction, Callable[[list[str]], object]]] = [(total, game.hand_total)]
        for theirs, ours in ((is_soft, game.is_soft), (is_natural, game.is_natural)):
            if theirs is not None:
                student = StudentFunction(
                    theirs, ours.__name__, returns="True or False", accepts=is_true_or_false
                )
                self._pairs.append((student, ours))

    @property
    def full(self) -> bool:
        return len(self.cards) >= MOST_CARDS

    def add(self, rank: str) -> None:
        self.cards.append(rank)

    def take_back(self) -> None:
        self.cards.pop()

    def lay_out(self, ranks: str = "") -> None:
        self.cards = ranks.split()

    def readings(self) -> list[Reading]:
        return [self._read(student, right) for student, right in self._pairs]

    def _read(self, student: StudentFunction, right: Callable[[list[str]], object]) -> Reading:
        if not self.cards:
            return Reading(student, None, None)
        try:
            answer = student(self.cards)
        except StudentCodeError as error:
            return Reading(student, None, error.notice)
        if same(answer, right(self.cards)):
            return Reading(student, answer, None)
        headline = f"{student.name} should give {right(self.cards)} for this hand."
        detail = f"{student.call_text(self.cards)} returned {short_repr(answer)}"
        return Reading(student, answer, Notice("wrong", headline, detail, RERUN))

    def sum_text(self) -> str:
        """The hand added up, with each ace at what it counts here."""
        values = [lowest_value(rank) for rank in self.cards]
        if game.is_soft(self.cards):
            values[self.cards.index("A")] = 11
        return " + ".join(map(str, values)) + f" = {sum(values)}" + (", a bust" if sum(values) > 21 else "")
