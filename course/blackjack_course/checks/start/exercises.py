"""The visible check and hints for lesson 00."""

from blackjack_course.checks import Case, Checker, Hint
from blackjack_course.checks.authoring.evidence import always
from blackjack_course.checks.running.comparing import same

check = Checker(__package__)


@check.exercise(
    "natural_winnings",
    hints=[
        Hint(
            "a decimal is written with a point, as in 0.5. A comma makes two values.",
            lambda miss: isinstance(miss.got, tuple),
        ),
        Hint(
            "return only what is won. The bet itself comes back too, but it is not counted here.",
            always(lambda miss: same(miss.got, miss.expected + miss.args[0])),
        ),
        Hint(
            "half chips exist, so do not round. Dividing with one / keeps the half.",
            always(lambda miss: miss.args[0] % 2 and abs(miss.got - miss.expected) <= 1.5),
        ),
        Hint(
            "the result is the same whatever the bet. Work it out from `bet`, so that it suits any bet.",
            lambda miss: len(miss.everything) > 2 and all(one.got == miss.got for one in miss.everything),
        ),
        Hint(
            "3 to 2 means that you win more than you bet, not less.",
            always(lambda miss: miss.got < miss.args[0]),
        ),
        Hint(
            "you win 3 chips for every 2 that you bet, and not for every one.",
            always(lambda miss: miss.got == 2 * miss.expected),
        ),
        Hint("every 2 chips of the bet win 3. What does one chip win?"),
    ],
)
def _natural_winnings() -> list[Case]:
    return [Case((bet,), won) for bet, won in {10: 15, 2: 3, 100: 150, 5: 7.5, 1: 1.5}.items()]
