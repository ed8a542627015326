"""Reference answers and hidden cases for lesson 10."""

import math
import random
from itertools import product

from blackjack_course.checks import Case, Group
from blackjack_course.checks.betting import check
from blackjack_course.checks.betting.exercises import counter_case, evening
from blackjack_course.checks.betting.probes import SHUFFLE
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
        runs = [[], *([rank] for rank in ranks), *(rng.choices(ranks, k=size) for size in range(2, 14))]
        return [Case((cards,), running_count(cards)) for cards in runs]

    return [
        Group("2 to 9", cases(RANKS[:8])),
        Group("tens and aces", cases(RANKS[8:])),
        Group("mixed cards", cases(RANKS)),
    ]


@grade.hidden("CardCounter")
def _card_counter() -> list[Group]:
    rng = random.Random(10)

    def case(decks: int, seen: int, earlier: list[str]) -> Case:
        # Cards away from Hi-Lo's boundaries, so that a slip in running_count does not cost twice.
        cards = [card for card in shuffled_shoe(decks, rng) if card in ("3", "4", "5", "8", "K")][:seen]
        running = running_count(cards)
        return counter_case(decks, earlier + cards, running, running * 52 / (52 * decks - len(cards)))

    def level(decks: int, cards: str) -> Case:
        return counter_case(decks, cards.split(), 0, 0)

    def only_running(cards: list[str]) -> Case:
        def judge(got: list[float]) -> str | None:
            return None if got[0] == running_count(cards) else whole.expected(got)

        whole = counter_case(6, cards, running_count(cards), 0)
        return Case(whole.args, judge, probe=whole.probe, says=whole.says)

    earlier = [["4", "4", SHUFFLE], ["K", SHUFFLE, "5", "8", SHUFFLE]]
    return [
        Group(
            "the running count",
            [level(2, "K 3"), *(only_running(rng.choices("3458K", k=k)) for k in range(1, 12))],
        ),
        Group(
            "the true count", [case(decks, seen, []) for decks, seen in product((1, 2, 6, 8), (1, 3, 12, 20))]
        ),
        Group("shuffling", [case(*setting) for setting in product((1, 6), (0, 3, 9), earlier)]),
    ]


@grade.hidden("martingale")
def _martingale() -> list[Group]:
    def cases(*results: float) -> list[Case]:
        return [
            Case(args, martingale(*args)) for args in product((1, 2, 5, 12.5, 32, 100), results, (-2.5, 0, 4))
        ]

    return [
        Group("wins and losses of one bet", cases(1, -1)),
        Group("ties", cases(0, -1)),
        Group("naturals, doubles and splits", cases(1.5, 2, 3, -2, -4)),
    ]


@grade.hidden("count_led")
def _count_led() -> list[Group]:
    def cases(counts: list[float]) -> list[Case]:
        return [
            Case((*last, count), count_led(*last, count)) for count in counts for last in ((1, 0), (6, -1))
        ]

    return [
        Group("whole true counts up to 7", cases(list(range(-8, 8)))),
        Group(
            "true counts between whole numbers",
            cases([n + part for n in range(-3, 7) for part in (0.1, 0.5, 0.99)]),
        ),
        Group("the top bet", cases([6, 7, 7.5, 8, 9, 12.25, 30])),
    ]


@grade.hidden("play_bankroll")
def _play_bankroll() -> list[Group]:
    rng = random.Random(10)

    def evenings(bankrolls: list[float], limit: int, most: int, *, ruin: bool) -> list[Case]:
        cases: list[Case] = []
        while len(cases) < 15:
            size, bankroll = rng.randint(2, 8), rng.choice(bankrolls)
            results = [*rng.choices([-1, -1, -1, 1, 1, 1.5, 2, -2], k=size - 1), rng.choice([-1, 0, 1])]
            rounds = [
                (count / 2, result)
                for count, result in zip(rng.sample(range(-8, 9), size), results, strict=True)
            ]
            wishes: list[float] = [rng.randint(1, most) for _ in rounds]
            path = path_of(wishes, bankroll, limit, rounds)
            if (len(path) <= size) == ruin and (ruin or path[-1] >= 1):
                cases.append(evening(wishes, bankroll, limit, rounds, path))
        return cases

    return [
        Group("ordinary rounds", evenings([200, 350], 100, 9, ruin=False), weight=2),
        Group("the table limit", evenings([200, 350], 5, 12, ruin=False)),
        Group(
            "betting no more than is left",
            evenings([3, 4.5, 6], 100, 9, ruin=False) + evenings([3, 4], 5, 9, ruin=False),
        ),
        Group("stopping at ruin", evenings([1, 1.5, 2, 2.5], 100, 1, ruin=True)),
    ]


@grade.hidden("risk_of_ruin")
def _risk_of_ruin() -> list[Group]:
    rng = random.Random(10)

    def cases(ends: list[float]) -> list[Case]:
        crowds = [
            [[10, *rng.choices(range(1, 20), k=rng.randrange(3)), rng.choice(ends)] for _ in range(size)]
            for size in range(1, 14)
        ]
        return [Case((paths,), sum(path[-1] < 1 for path in paths) / len(paths)) for paths in crowds]

    return [
        Group("paths that end on 0 or well above", cases([0, 4, 25])),
        Group("paths that end near 1", cases([-2, 0.5, 1, 1.5])),
    ]


@grade.hidden("extra_cost")
def _extra_cost() -> list[Group]:
    rng = random.Random(10)

    def case(sign: int, usual_error: float) -> Case:
        usual, cost, error = (
            rng.randint(-9, 30) / 1000,
            sign * rng.randint(1, 30) / 1000,
            rng.randint(1, 30) / 10_000,
        )
        margin = 1.96 * math.hypot(usual_error, error)
        return Case((usual, usual_error, usual + cost, error), (cost - margin, cost + margin))

    return [
        Group("a usual edge that is known exactly", [case(sign, 0) for sign in (1, -1) * 4]),
        Group("two simulated edges", [case(sign, rng.randint(1, 30) / 10_000) for sign in (1, -1) * 4]),
    ]
