"""The visible check and hints for lesson 00."""

from blackjack_course.checks import Case, Checker, Hint

check = Checker()


@check.exercise(
    "natural_winnings",
    hints=[
        Hint(
            "a decimal is written with a point, as in 0.5. A comma makes two values.",
            lambda miss: isinstance(miss.got, tuple),
        ),
        Hint(
            "return only what is won. The bet itself comes back too, but it is not counted here.",
            lambda miss: miss.got == miss.expected + miss.args[0],
        ),
        Hint("3 to 2 means that you win more than you bet, not less.", lambda miss: miss.got < miss.args[0]),
        Hint(
            "half chips exist, so do not round. Dividing with one / keeps the half.",
            lambda miss: abs(miss.got - miss.expected) == 0.5,
        ),
        Hint("every 2 chips of the bet win 3. Work the result out from `bet`, so that it suits any bet."),
    ],
)
def _natural_winnings() -> list[Case]:
    return [Case((bet,), won) for bet, won in {10: 15, 2: 3, 100: 150, 5: 7.5}.items()]
