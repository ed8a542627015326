"""The visible check for lesson 00."""

from blackjack_course.checks import Case, Checker, Hint

check = Checker(__package__)


@check.exercise(
    "natural_winnings",
    hints=[Hint("every 2 chips win 3. Work the result out from `bet`, so that it suits any bet.")],
)
def _natural_winnings() -> list[Case]:
    return [Case((bet,), won) for bet, won in {10: 15, 2: 3, 100: 150, 5: 7.5, 1: 1.5}.items()]
