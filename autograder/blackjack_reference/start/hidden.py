"""Hidden cases for lesson 00. They carry no points, but let a student see what feedback looks like."""

from blackjack_course.checks import Case, Group
from blackjack_course.checks.start import check
from blackjack_reference.scoring import Grader

grade = Grader(check)


@grade.hidden("natural_winnings")
def _natural_winnings() -> list[Group]:
    return [
        Group(name, [Case((bet,), 1.5 * bet) for bet in range(first, 101, 2)])
        for name, first in (("even bets", 2), ("odd bets", 1))
    ]
