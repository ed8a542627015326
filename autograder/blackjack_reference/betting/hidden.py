"""Reference answers and hidden cases for lesson 10."""

import math
import random
from collections.abc import Sequence
from itertools import product

from blackjack_course.checks import Case, Group
from blackjack_course.checks.authoring.intervals import Interval
from blackjack_course.checks.betting import check
from blackjack_course.checks.betting.exercises import (
    bankroll_case,
    counter_in_words,
    running_case,
    system_calls_case,
    true_count_case,
)
from blackjack_course.checks.betting.probes import SHUFFLE, shuffled_and_new
from blackjack_course.checks.running.comparing import same, show
from blackjack_course.game import RANKS, card_value, shuffled_shoe
from blackjack_reference.scoring import Grader

grade = Grader(check)


def running_count(cards: list[str]) -> int:
    return sum((value <= 6) - (value >= 10) for value in map(card_value, cards))


def martingale(last_bet: float, last_result: float, true_count: float) -> float:
    return 1 if last_result > 0 else last_bet if last_result == 0 else 2 * last_bet


def count_led(last_bet: float, last_result: float, true_count: float) -> int:
    return max(1, min(12, 2 * (math.floor(true_count) - 1)))


def path_of(
    wishes: list[float], bankroll: float, limit: float, rounds: list[tuple[float, float]]
) -> list[float]:
    path = [bankroll]
    for wish, (_, result) in zip(wishes, rounds, strict=True):
        if path[-1] >= 1:
            path.append(path[-1] + min(wish, limit, path[-1]) * result)
    return path


@grade.hidden("running_count")
def _running_count() -> list[Group]:
    rng = random.Random(10)

    def cases(ranks: tuple[str, ...]) -> list[Case]:
        runs = [*([rank] for rank in ranks), *(rng.choices(ranks, k=size) for size in range(2, 14))]
        return [Case((cards,), running_count(cards)) for cards in runs]

    return [
        Group("the ranks 2 to 5", cases(RANKS[:4])),
        Group("the ranks 6 to 9", cases(RANKS[4:8])),
        Group("ten-value cards", cases(RANKS[8:12])),
        Group("aces", cases(RANKS[12:])),
        Group("mixed cards", [Case(([],), 0), *cases(RANKS)]),
    ]


@grade.hidden("CardCounter")
def _card_counter() -> list[Group]:
    rng = random.Random(10)

    def running(ranks: Sequence[str]) -> list[Case]:
        runs = [*([rank] for rank in ranks), *(rng.choices(ranks, k=size) for size in range(2, 10))]
        return [running_case(6, cards, running_count(cards)) for cards in runs]

    def after(decks: int, seen: int, earlier: list[str]) -> list[Case]:
        # Cards away from Hi-Lo's boundaries, so that a slip on one rank costs one group.
        cards = [card for card in shuffled_shoe(decks, rng) if card in ("3", "4", "5", "8", "K")][:seen]
        count, unseen = running_count(cards), 52 * decks - len(cards)
        return [
            running_case(decks, earlier + cards, count),
            true_count_case(decks, earlier + cards, count * 52 / unseen),
        ]

    def like_a_new_counter(counts: list[float]) -> str | None:
        """A wrong formula for the true count is charged in its own group."""
        if same(*counts):
            return None
        return f"is {show(counts[0])}, but a new counter gives {show(counts[1])} for the cards since the shuffle."

    new_shoes = [after(decks, seen, []) for decks, seen in product((1, 2, 6, 8), (1, 3, 12, 20))]
    earlier = [["4", "4", SHUFFLE], ["K", SHUFFLE, "5", "8", SHUFFLE]]
    shuffled = [after(*setting)[0] for setting in product((1, 6), (0, 3, 9), earlier)]
    restarted = [
        Case(
            case.args,
            like_a_new_counter,
            probe=shuffled_and_new,
            says=f"true_count() of {counter_in_words(*case.args)}",
        )
        for case in shuffled
    ]
    return [
        Group("the running count of 2 to 9", running(RANKS[:8])),
        Group("the running count of tens and aces", running(RANKS[8:])),
        Group("the true count", [true_count for _, true_count in new_shoes], weight=2),
        Group("shuffling", shuffled + restarted, weight=2),
    ]


@grade.hidden("martingale")
def _martingale() -> list[Group]:
    def cases(*results: float, bets: Sequence[float] = (1, 2, 5, 12.5)) -> list[Case]:
        return [Case(each, martingale(*each)) for each in product(bets, results, (-2.5, 0, 4))]

    return [
        Group("losses of one bet", cases(-1), weight=3),
        Group("wins of one bet", cases(1), weight=2),
        Group("ties", cases(0), weight=2),
        Group(
            "naturals, doubles, splits and large bets",
            cases(1.5, 2, 3, -2, -4, bets=(1, 5, 32, 100)),
            weight=3,
        ),
    ]


@grade.hidden("count_led")
def _count_led() -> list[Group]:
    def cases(counts: list[float]) -> list[Case]:
        asked = [(*last, count) for count in counts for last in ((1, 0), (6, -1))]
        return [Case(each, count_led(*each)) for each in asked]

    between = [whole + part for whole in range(-3, 7) for part in (0.1, 0.5, 0.99)]
    return [
        Group("whole true counts up to 7", cases(list(range(-8, 8))), weight=2),
        Group("true counts between whole numbers", cases(between), weight=2),
        Group("the top bet", cases([7, 7.5, 8, 9, 12.25, 30])),
    ]


@grade.hidden("play_bankroll")
def _play_bankroll() -> list[Group]:
    rng = random.Random(10)

    def evenings(
        bankrolls: list[float], limit: int, most: int, *, ruin: bool, plain: bool = False
    ) -> list[Case]:
        cases: list[Case] = []
        while len(cases) < 15:
            size, bankroll = rng.randint(2, 8), rng.choice(bankrolls)
            kinds = [-1, 1] if plain else [-1, -1, -1, 1, 1, 1.5, 2, -2]
            results = [*rng.choices(kinds, k=size - 1), rng.choice([-1, 0, 1])]
            rounds = [
                (count / 2, result)
                for count, result in zip(rng.sample(range(-8, 9), size), results, strict=True)
            ]
            wishes: list[float] = [rng.randint(1, most) for _ in rounds]
            path = path_of(wishes, bankroll, limit, rounds)
            if (len(path) <= size) == ruin and (ruin or path[-1] >= 1):
                cases.append(bankroll_case(wishes, bankroll, limit, rounds, path))
        return cases

    plain = evenings([200, 350], 100, 9, ruin=False, plain=True)
    varied = evenings([200, 350], 100, 9, ruin=False)
    limited = evenings([200, 350], 5, 12, ruin=False, plain=True)
    poor = evenings([3, 4.5, 6], 100, 9, ruin=False) + evenings([3, 4], 5, 9, ruin=False)
    return [
        Group("wins and losses of one bet", plain, weight=3),
        Group("naturals and doubles", varied, weight=3),
        Group("keeping to the table limit", limited, weight=4),
        Group("betting no more than is left", poor, weight=4),
        Group("stopping at ruin", evenings([1, 1.5, 2, 2.5], 100, 1, ruin=True), weight=4),
        Group("what the system is told", list(map(system_calls_case, varied)), weight=5),
        Group(
            "telling the system of a bet that was cut down",
            list(map(system_calls_case, limited + poor[::3])),
            weight=2,
        ),
    ]


@grade.hidden("risk_of_ruin")
def _risk_of_ruin() -> list[Group]:
    rng = random.Random(10)

    def case(paths: list[list[float]]) -> Case:
        return Case((paths,), sum(path[-1] < 1 for path in paths) / len(paths))

    def cases(ends: list[float]) -> list[Case]:
        crowds = [
            [[10, *rng.choices(range(1, 20), k=rng.randrange(3)), rng.choice(ends)] for _ in range(size)]
            for size in range(1, 14)
        ]
        return list(map(case, crowds))

    return [
        Group("paths that end on 0 or well above", cases([0, 4, 25])),
        Group("paths that end near 1", cases([-2, 0.5, 1, 1.5])),
    ]


@grade.hidden("extra_cost")
def _extra_cost() -> list[Group]:
    rng = random.Random(10)

    def cases(part: str, *, exact: bool = False) -> list[Case]:
        found = []
        for sign in (1, -1) * 4:
            usual, cost = rng.randint(-9, 30) / 1000, sign * rng.randint(1, 30) / 1000
            usual_error = 0 if exact else rng.randint(1, 30) / 10_000
            error = rng.randint(1, 30) / 10_000
            margin = 1.96 * math.hypot(usual_error, error)
            right = Interval(cost - margin, cost + margin, [part])
            found.append(Case((usual, usual_error, usual + cost, error), right))
        return found

    return [
        Group("the cost, in the centre of the interval", cases("centre"), weight=2),
        Group("the width, when the usual edge is exact", cases("width", exact=True)),
        Group("the width, for two simulated edges", cases("width")),
    ]
