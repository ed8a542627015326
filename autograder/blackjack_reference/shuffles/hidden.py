"""Reference answers and hidden cases for lesson 12."""

import random
from itertools import pairwise, permutations, product
from typing import Any

from blackjack_course.checks import Case, Group
from blackjack_course.checks.authoring.arguments import left_unchanged
from blackjack_course.checks.shuffles import cases, check
from blackjack_course.checks.shuffles.probes import values_afterwards
from blackjack_reference.scoring import Grader

grade = Grader(check)


def interleave(deck: list[int], tosses: list[str]) -> list[int]:
    cut = tosses.count("H")
    packets = {"H": iter(deck[:cut]), "T": iter(deck[cut:])}
    return [next(packets[toss]) for toss in tosses]


def pairs_in_order(deck: list[int]) -> int:
    places = sorted(range(len(deck)), key=deck.__getitem__)
    return sum(first < second for first, second in pairwise(places))


def p_value(observed: float, simulated: list[float]) -> float:
    everything = [observed, *simulated]
    return sum(value >= observed for value in everything) / len(everything)


def _leaves_unchanged(name: str, items: list[int], *others: Any, **options: Any) -> Group:
    """A penalty, since an answer that does nothing at all would pass it."""
    return Group("leaving the list unchanged", [left_unchanged(name, items, *others, **options)], penalty=2)


@grade.hidden("interleave")
def _interleave() -> list[Group]:
    rng = random.Random(12)
    tosses = [list(each) for size in (1, 3, 4) for each in product("HT", repeat=size)]
    tosses += [rng.sample(["H"] * heads + ["T"] * (52 - heads), 52) for heads in (21, 26, 30)]
    even, uneven = list[Case](), list[Case]()
    for each in tosses:
        deck = rng.sample(range(1, 53), len(each))
        (even if 2 * each.count("H") == len(each) else uneven).append(
            Case((deck, each), interleave(deck, each))
        )
    return [
        Group("two packets of the same size", even),
        Group("packets of different sizes", uneven, weight=2),
        _leaves_unchanged("interleave", [4, 1, 3, 2], list("THHT")),
    ]


@grade.hidden("riffle")
def _riffle() -> list[Group]:
    others = [cases.riffled(4, 0, decks=30), cases.riffled(3, 2), *map(cases.riffled_whole_deck, (2, 4))]
    return [
        Group("one riffle", [cases.riffled(3, 1), cases.riffled_whole_deck(1)]),
        Group("other numbers of riffles", others),
        _leaves_unchanged("riffle", list(range(1, 53)), 3),
    ]


@grade.hidden("pairs_in_order")
def _pairs_in_order() -> list[Group]:
    rng = random.Random(12)
    small = [list(deck) for size in (1, 2, 3, 4) for deck in permutations(range(1, size + 1))]
    large = [list(range(1, 53)), *(rng.sample(range(1, size + 1), size) for size in (52, 52, 52, 60))]
    return [
        Group("decks of a few cards", [Case((deck,), pairs_in_order(deck)) for deck in small]),
        Group("large decks", [Case((deck,), pairs_in_order(deck)) for deck in large]),
        _leaves_unchanged("pairs_in_order", [2, 4, 1, 3]),
    ]


@grade.hidden("p_value")
def _p_value() -> list[Group]:
    rng = random.Random(12)
    runs: list[list[float]] = [[3], [2, -6, 4, 2, 0], [rng.randint(-8, 8) / 2 for _ in range(60)]]

    def at(shift: float) -> list[Case]:
        calls = [(value + shift, run) for run in runs for value in (min(run), run[0], max(run))]
        return [Case(call, p_value(*call)) for call in calls]

    return [
        Group("an observed value that no simulated value equals", at(-0.25) + at(0.25), weight=2),
        Group("simulated values that equal the observed one", at(0)),
    ]


@grade.hidden("permutation_test")
def _permutation_test() -> list[Group]:
    p_values = [
        cases.never_reached(30, 4),
        cases.never_reached(26, 19),
        cases.sometimes_reached([2, 5, 7, 3], 7),
    ]
    return [
        Group(
            "a new order of the values for each trial", [cases.new_orders(30, 4), cases.new_orders(26, 19)]
        ),
        Group("the p-value", [*p_values, cases.sometimes_reached([8, 2, 5], 400)], weight=2),
        Group("handing the statistic a list", [cases.given_lists([2, 5, 7, 3])], penalty=1),
        _leaves_unchanged("permutation_test", list(range(30)), "the sum", 2, probe=values_afterwards),
    ]


@grade.hidden("bootstrap_interval")
def _bootstrap_interval() -> list[Group]:
    return [
        Group("drawing the resamples", [cases.resamples(45, 4), cases.resamples(42, 240)]),
        Group("the ends of the interval", [cases.interval_ends(42, 240)]),
        _leaves_unchanged(
            "bootstrap_interval", list(range(30, 0, -1)), "the mean", 2, probe=values_afterwards
        ),
    ]


@grade.hidden("draft_numbers")
def _draft_numbers() -> list[Group]:
    def case(*dates: tuple[int, int]) -> Case:
        numbers = random.Random(12).sample(range(1, 367), len(dates))
        rows = [(month, day, number) for (month, day), number in zip(dates, numbers, strict=True)]
        return cases.lottery_file(rows, [number for _, _, number in sorted(rows)])

    months = [case((11, 2), (2, 19), (9, 14)), case((12, 1), (1, 21), (10, 8), (3, 8), (7, 4))]
    days = [case((5, 21), (5, 3), (5, 10)), case((12, 28), (4, 24), (12, 6), (4, 2), (1, 27), (12, 11))]
    return [
        Group(
            "a file that is already in calendar order", [case((1, 1), (2, 2), (6, 15), (12, 25))], weight=0.5
        ),
        Group("putting the months in order", months, weight=2),
        Group("putting the days of a month in order", days, weight=2),
        Group("the last days of months", [case((1, 31), (2, 29), (4, 30), (12, 31))], weight=0.5),
    ]
