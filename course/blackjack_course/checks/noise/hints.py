"""The mistakes that lesson 07's checks can name."""

import math
from collections.abc import Callable

from blackjack_course.checks import Hint, Miss
from blackjack_course.checks.authoring.evidence import Test, raised, wrote
from blackjack_course.checks.authoring.intervals import INTERVAL_HINTS, close, every_interval
from blackjack_course.checks.authoring.known_results import both, either, every_miss, times
from blackjack_course.checks.running.comparing import same


def _by_count(factor: Callable[[int], float]) -> Test:
    """Every result is the right one times `factor(number of results)`."""
    return every_miss(lambda miss: same(miss.got, miss.expected * factor(len(miss.args[0]))))


def _kept_the_squares(miss: Miss) -> bool:
    return any(same(miss.got, miss.expected**2 * len(miss.args[0]) ** power) for power in (0, 0.5))


_USES_AN_EXAMPLE = Hint(
    "this uses a list from one of the lesson's examples. Use the list that is handed in, `results`.",
    wrote(
        r"(std|mean|len|sum|standard_error)\((one_run|player_results|short_evening|walk_times|estimates)\b"
    ),
)

STANDARD_ERROR = [
    _USES_AN_EXAMPLE,
    Hint(
        "the root is that of how many results there are, `len(results)`, and not of the list itself.",
        both(raised("TypeError"), wrote(r"sqrt\(results\)")),
    ),
    Hint(
        "there were 1,000 results in the example only. Count these ones with `len`.",
        _by_count(lambda count: math.sqrt(count / 1000)),
    ),
    Hint(
        "the standard deviation of a sample divides by one less than the count. NumPy needs ddof=1 for that.",
        _by_count(lambda count: math.sqrt((count - 1) / count)),
    ),
    Hint(
        'the "one less" belongs inside the standard deviation only. After that, use the whole count.',
        _by_count(lambda count: math.sqrt(count / (count - 1))),
    ),
    Hint(
        "that is the standard deviation: how much one round varies. The mean of many varies less.",
        either(_by_count(math.sqrt), _by_count(lambda count: math.sqrt(count - 1))),
    ),
    Hint(
        "divide by the square root of the count, not the count.",
        either(_by_count(lambda count: count**-0.5), _by_count(lambda count: math.sqrt(count - 1) / count)),
    ),
    Hint("more results make the error smaller, so divide by the root. Do not multiply.", _by_count(float)),
    Hint(
        "the average of the squares is not yet the standard deviation: take its square root.",
        every_miss(_kept_the_squares),
    ),
    Hint(
        "only the count goes under the square root. The standard deviation stays outside it.",
        every_miss(lambda miss: same(miss.got**2, miss.expected / math.sqrt(len(miss.args[0])))),
    ),
    Hint(
        "the standard deviation is about 1 for blackjack only. Work it out from `results`.",
        every_miss(lambda miss: same(miss.got, len(miss.args[0]) ** -0.5)),
    ),
    Hint("that is a margin. The standard error has no 1.96 in it.", every_miss(times(1.96))),
    Hint("that is a percentage. Return the plain number.", every_miss(times(100))),
    Hint(
        "`** 1/2` takes the first power, and then halves. A root is `math.sqrt`, or `** 0.5`.",
        _by_count(lambda count: count**-0.5 / 2),
    ),
    Hint("work out the standard deviation of these very results, and then allow for how many there are."),
]

EDGE_INTERVAL = [
    _USES_AN_EXAMPLE,
    Hint(
        "a minus sign does not work on a whole list. Take the mean first, and put the minus in front of that.",
        raised("unary -: 'list'"),
    ),
    *INTERVAL_HINTS,
    Hint(
        "the results are the player's gains, so the edge is minus their mean.",
        every_interval(lambda got, right, _: close(got.centre, -right.centre)),
    ),
    Hint(
        "the edge comes from the mean of the results, not from their sum.",
        every_interval(lambda got, right, args: close(abs(got.centre), abs(right.centre) * len(args[0]))),
    ),
    Hint(
        "the margin is built from the standard error, and not from the standard deviation.",
        every_interval(lambda got, right, args: close(got.width, right.width * len(args[0]) ** 0.5)),
    ),
    Hint(
        "the standard error has already been divided by the root of the count. Do not divide again.",
        every_interval(lambda got, right, args: close(got.width, right.width / len(args[0]) ** 0.5)),
    ),
    Hint(
        'the standard error needs the "one less" standard deviation: ddof=1.',
        every_interval(
            lambda got, right, args: close(got.width, right.width * (1 - 1 / len(args[0])) ** 0.5)
        ),
    ),
    Hint(
        "this interval lies around 0. It should lie around the estimated edge.",
        every_interval(lambda got, right, _: close(got.centre, 0) and close(got.width, right.width)),
    ),
    Hint("the estimated edge lies exactly in the middle, and each end is one margin away from it."),
]


def _scaled(factor: Callable[[float, float], float]) -> Test:
    """Every result is the right one times `factor(deviation, margin)`, but for rounding."""
    return every_miss(
        lambda miss: abs(miss.got - miss.expected * factor(*miss.args)) < 1 + factor(*miss.args)
    )


def _rounded_the_root(miss: Miss) -> bool:
    return math.sqrt(miss.got) % 1 == 0 and abs(math.sqrt(miss.got) - math.sqrt(miss.expected)) < 1


ROUNDS_NEEDED = [
    Hint(
        "you rounded before squaring, which makes the rounding large. Round up last of all.",
        every_miss(_rounded_the_root),
    ),
    Hint(
        "nobody can play part of a round. Round up to a whole number.",
        every_miss(lambda miss: miss.got % 1 and math.ceil(miss.got) == miss.expected),
    ),
    Hint(
        "round up: with one round fewer, the margin is still a little too wide.",
        every_miss(lambda miss: miss.got == miss.expected - 1),
    ),
    Hint(
        "that is one round more than is needed. `math.ceil` has already rounded up.",
        every_miss(lambda miss: miss.got == miss.expected + 1),
    ),
    Hint(
        "the margin shrinks with the square root of the rounds, so undo that by squaring. In Python that is ** 2.",
        either(
            every_miss(lambda miss: abs(miss.got - math.sqrt(miss.expected)) < 1),
            every_miss(lambda miss: abs(miss.got - 2 * math.sqrt(miss.expected)) < 1),
            every_miss(lambda miss: abs(miss.got - miss.expected**0.25) < 1),
        ),
    ),
    Hint(
        "the margin is 1.96 standard errors, not one or two.",
        either(_scaled(lambda *_: 1 / 1.96**2), _scaled(lambda *_: 4 / 1.96**2)),
    ),
    Hint(
        "only part of the formula has been squared. `**` is done before `*` and `/`, so put brackets around it all.",
        either(
            _scaled(lambda deviation, margin: 1 / 1.96),
            _scaled(lambda deviation, margin: 1 / deviation),
            _scaled(lambda deviation, margin: 1 / (1.96 * deviation)),
            _scaled(lambda deviation, margin: margin),
        ),
    ),
    Hint(
        "the deviation is not always 1. Use the one that is given.",
        _scaled(lambda deviation, margin: deviation**-2),
    ),
    Hint("`margin` is already a fraction, so it needs no 100.", wrote(r"margin\s*[*/]\s*100\b")),
    Hint(
        "the division is upside down: a smaller margin must need more rounds.",
        wrote(r"margin\s*/\s*\(?\s*(1\.96|deviation)"),
    ),
    Hint("solve the margin's formula for the rounds on paper, and try your formula on the example."),
]

ANSWERS = ("First", "Second", "Cannot tell")

CHEAPER = [
    Hint(
        "`and` joins two whole comparisons, so each end needs a comparison of its own.",
        wrote(r"\b(el)?if (low|high) (and|or) "),
    ),
    Hint(
        'the only three answers are "First", "Second" and "Cannot tell".',
        lambda miss: miss.got not in ANSWERS,
    ),
    Hint(
        "an interval that ends exactly on 0 still includes 0.",
        every_miss(lambda miss: 0 in miss.args),
    ),
    Hint(
        "this interval includes 0, so either could be cheaper, wherever its middle lies. Look at both ends.",
        every_miss(lambda miss: miss.expected == "Cannot tell"),
    ),
    Hint(
        "the interval is for the first edge minus the second, and the lower edge is the cheaper.",
        every_miss(lambda miss: {miss.got, miss.expected} == {"First", "Second"}),
    ),
    Hint(
        "an interval lies wholly below 0, wholly above 0, or includes 0. Which end tells you each of these?"
    ),
]
