"""The mistakes that lesson 10's checks can name in bets, ruin and costs."""

import math
from collections.abc import Callable

from blackjack_course.checks import Hint, Miss
from blackjack_course.checks.authoring.evidence import Test, raised, wrote
from blackjack_course.checks.authoring.intervals import INTERVAL_HINTS, close, every_interval
from blackjack_course.checks.authoring.known_results import either, every_miss, rounded, times
from blackjack_course.checks.running.comparing import same

MARTINGALE = [
    Hint(
        "a tie is neither a win nor a loss: the bet stays as it was.",
        every_miss(lambda miss: miss.args[1] == 0),
    ),
    Hint(
        "the table's limit is not this function's business, so let the bet grow.",
        every_miss(lambda miss: miss.args[1] < 0 and 32 <= miss.got < miss.expected),
    ),
    Hint(
        "results are not only 1 and -1: a natural is 1.5, and a lost double is -2. "
        "Any result below 0 is one loss, and any result above 0 is a win.",
        every_miss(lambda miss: miss.args[1] not in (-1, 0, 1)),
    ),
    Hint(
        "`** 2` squares the bet. Twice the bet is `* 2`.",
        every_miss(lambda miss: miss.args[1] < 0 and miss.got == miss.args[0] ** 2),
    ),
    Hint(
        "this doubles `last_result`. It is `last_bet` that doubles.",
        every_miss(lambda miss: miss.args[1] < 0 and miss.got == 2 * miss.args[1]),
    ),
    Hint(
        "after a loss, the bet is twice the last bet, whatever that was.",
        every_miss(lambda miss: miss.args[1] < 0),
    ),
    Hint("any win sends the bet all the way back to 1.", every_miss(lambda miss: miss.args[1] > 0)),
    Hint(
        "wins and losses are swapped. A result below 0 is a loss, and that is when the bet doubles.",
        every_miss(lambda miss: miss.got == (2 * miss.args[0] if miss.args[1] > 0 else 1) and miss.args[1]),
    ),
    Hint("choose by `last_result`, and build the bet from `last_bet`. There are three kinds of result."),
]

PLAY_BANKROLL = [
    Hint(
        "this appends to a number. The path is a list, which starts as `[bankroll]`.",
        either(
            raised("'int' object has no attribute 'append'"),
            raised("'float' object has no attribute 'append'"),
        ),
    ),
    Hint(
        "`last_bet` and `last_result` need their starting values above the loop.",
        raised("UnboundLocalError", "last_"),
    ),
    Hint(
        "each round is a tuple of the true count and the result. Unpack it into two names.",
        raised("TypeError", "tuple"),
    ),
    Hint(
        "`rounds` is a list of tuples, not a number. Loop over the list itself.",
        raised("'list' object cannot be"),
    ),
    Hint(
        "each tuple holds the true count first, and then the result.",
        wrote(r"for\s+\(?\w*result\w*\s*,\s*\w*count"),
    ),
    Hint("ask the system that is handed in, `system`.", wrote(r"=.*\b(martingale|flat|let_it_ride)\(")),
    Hint("play this case on paper by the five steps, and find the first bankroll on which you differ."),
]


def _ruined(miss: Miss) -> int:
    return round(miss.expected * len(miss.args[0]))


def _miscounts(extra: Callable[[float], int]) -> Test:
    """Every result is out by `extra(last bankroll)` for each path."""

    def test(miss: Miss) -> bool:
        paths = miss.args[0]
        return same(miss.got * len(paths), _ruined(miss) + sum(extra(path[-1]) for path in paths))

    return every_miss(test)


RISK_OF_RUIN = [
    Hint(
        "`paths[-1]` is the last of all the paths. Take the last item of the one path that your loop is on.",
        raised("'list' and 'int'", "paths[-1] "),
    ),
    Hint("a path is a list. Compare its last item with 1.", raised("TypeError", "'list' and 'int'")),
    Hint(
        "the last position is one less than the length, and paths differ in length. `[-1]` is always the last.",
        raised("IndexError"),
    ),
    Hint("return a fraction of the paths, from 0 to 1, not a percentage.", every_miss(times(100))),
    Hint(
        "that is how many are ruined. Divide by the number of paths, to return a fraction.",
        every_miss(lambda miss: same(miss.got, _ruined(miss))),
    ),
    Hint(
        "you divide by the length of one path. Divide by how many paths there are.",
        every_miss(
            lambda miss: (
                any(same(miss.got * len(miss.args[0][at]), _ruined(miss)) for at in (0, -1)) and miss.got
            )
        ),
    ),
    Hint(
        "that is the share who are not ruined.",
        every_miss(lambda miss: same(miss.got, 1 - miss.expected)),
    ),
    Hint("do not round the fraction.", every_miss(rounded)),
    Hint("with exactly 1 left a player can still bet.", _miscounts(lambda last: last == 1)),
    Hint(
        "ruin is any last bankroll below 1. It need not be exactly 0: it may be 0.5, or negative.",
        every_miss(
            lambda miss: miss.got < miss.expected and any(path[-1] in (0.5, -1, -2) for path in miss.args[0])
        ),
    ),
    Hint(
        "a bankroll of 0 or 0.5 is ruin too: it is too little to bet.",
        _miscounts(lambda last: -(0 <= last < 1)),
    ),
    Hint("`//` throws away the fraction. Divide with `/`.", wrote(r"//\s*len")),
    Hint("ruin is decided by the last bankroll, not the first.", wrote(r"path\[0\]\s*<")),
    Hint("count the paths whose last bankroll is below 1. Just having lost money is not ruin."),
]


def _error_is(combined: Callable[[float, float], float]) -> Test:
    return every_interval(lambda got, _, args: close(got.width, 2 * 1.96 * combined(args[1], args[3])))


EXTRA_COST = [
    Hint(
        "the edges are subtracted, but the squares of their errors are added: each run brings noise of its own.",
        wrote(r"_error\s*\*\*\s*2\s*-\s*\w+_error"),
    ),
    *INTERVAL_HINTS,
    Hint(
        "the cost is the changed edge minus the usual one, so that a worse game costs more than 0.",
        every_interval(lambda got, right, _: close(got.centre, -right.centre)),
    ),
    Hint(
        "this interval lies around the changed edge. It should lie around the difference between the two.",
        every_interval(lambda got, _, args: close(got.centre, args[2])),
    ),
    Hint(
        "standard errors do not simply add: square them, add, and take the square root of the whole sum.",
        _error_is(lambda one, other: one + other),
    ),
    Hint(
        "that is half of the sum of the squares. Its square root is `** 0.5`.",
        _error_is(lambda one, other: (one**2 + other**2) / 2),
    ),
    Hint("after adding the squares, take the square root.", _error_is(lambda one, other: one**2 + other**2)),
    Hint(
        "the root must cover the whole sum, so put brackets around the sum.",
        _error_is(lambda one, other: one**2 + other**2**0.5),
    ),
    Hint("square each error before you add them.", _error_is(lambda one, other: math.sqrt(one + other))),
    Hint("check the cost, the combined error and the margin one at a time, on the example."),
]
