"""Visible checks for lesson 12."""

from blackjack_course.checks import Case, Checker, Hint
from blackjack_course.checks.authoring.arguments import left_unchanged
from blackjack_course.checks.shuffles import cases, probes

check = Checker(__package__)

DAYS_IN_THE_LOTTERY = 366


@check.exercise(
    "interleave", hints=[Hint("cut at the number of heads, and then take one card for each toss.")]
)
def _interleave() -> list[Case]:
    decks = {"TH": [2, 1], "HH": [1, 2], "TT": [1, 2], "THH": [3, 1, 2], "THTT": [2, 1, 3, 4]}
    decks |= {"HTHT": [1, 3, 2, 4], "HTTHH": [1, 4, 5, 2, 3]}
    return [
        *(Case((sorted(deck), list(tosses)), deck) for tosses, deck in decks.items()),
        Case(([7, 2, 9, 4], list("TTHH")), [9, 4, 7, 2]),
        left_unchanged("interleave", [1, 2, 3], list("THT")),
    ]


@check.exercise("riffle", hints=[Hint("each riffle needs new tosses, one for each card of the latest deck.")])
def _riffle() -> list[Case]:
    return [
        cases.riffled(3, 0, decks=30),
        *(cases.riffled(3, times) for times in (1, 2)),
        *(cases.riffled_whole_deck(times) for times in (1, 3)),
        left_unchanged("riffle", list(range(1, 41)), 2),
    ]


@check.exercise(
    "pairs_in_order",
    hints=[Hint("for each card but the highest, compare its position with the next card's.")],
)
def _pairs_in_order() -> list[Case]:
    counts = {(1,): 0, (1, 2): 1, (2, 1): 0, (1, 2, 3): 2, (3, 2, 1): 0, (1, 3, 2, 4): 2, (2, 4, 1, 3): 1}
    counts |= {(3, 1, 4, 2): 2, (1, 4, 5, 2, 3): 3, (4, 1, 5, 2, 6, 3): 4}
    return [
        *(Case((list(deck),), count) for deck, count in counts.items()),
        left_unchanged("pairs_in_order", [3, 1, 2]),
    ]


@check.exercise("p_value", hints=[Hint("count the values that reach the observed one, and use the formula.")])
def _p_value() -> list[Case]:
    return [
        Case((5, [1, 2, 3]), 0.25),
        Case((2, [7, 1, 4]), 0.75),
        Case((8, [3, 8, 5, 9]), 0.6),
        Case((4, [4, 4]), 1.0),
        Case((0.5, [-2.0, 0.25, 1.5, 0.0, 0.5, -0.75]), 3 / 7),
    ]


@check.exercise(
    "permutation_test",
    hints=[Hint("work out the observed value first, and then shuffle a copy for each trial.")],
)
def _permutation_test() -> list[Case]:
    return [
        cases.new_orders(25, 9),
        cases.never_reached(25, 9),
        cases.sometimes_reached([3, 1, 2], 400),
        cases.sometimes_reached([1, 2, 3], 15),
        cases.given_lists([3, 1, 2]),
        left_unchanged("permutation_test", list(range(1, 26)), "the sum", 3, probe=probes.values_afterwards),
    ]


@check.exercise(
    "bootstrap_interval",
    hints=[Hint("collect the statistic of each resample, and take two percentiles of those.")],
)
def _bootstrap_interval() -> list[Case]:
    return [
        cases.resamples(40, 5),
        cases.resamples(40, 240),
        cases.interval_ends(40, 240),
        left_unchanged(
            "bootstrap_interval", list(range(25, 0, -1)), "the mean", 3, probe=probes.values_afterwards
        ),
    ]


@check.exercise(
    "draft_numbers",
    hints=[
        Hint(
            "these are the numbers of the lesson's own file. Read the file whose name is in `path`.",
            lambda miss: len(miss.got) == DAYS_IN_THE_LOTTERY,
        ),
        Hint("read the file, sort its rows, and turn one column into a list."),
    ],
)
def _draft_numbers() -> list[Case]:
    return [
        cases.lottery_file([(1, 1, 2), (1, 2, 3), (2, 3, 1)], [2, 3, 1]),
        cases.lottery_file([(12, 5, 1), (2, 9, 2), (10, 1, 3)], [2, 3, 1]),
        cases.lottery_file([(3, 20, 1), (1, 30, 2), (3, 4, 3), (1, 7, 4)], [4, 2, 3, 1]),
        cases.lottery_file([(12, 31, 1), (2, 1, 2), (2, 29, 9), (1, 31, 366)], [366, 2, 9, 1]),
    ]
