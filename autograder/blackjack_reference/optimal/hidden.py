"""Reference answers and hidden cases for lesson 09."""

import random
from collections.abc import Sequence
from functools import cache
from itertools import permutations, product

from blackjack_course.checks import Case, Group
from blackjack_course.checks.optimal import check
from blackjack_course.checks.optimal.exercises import AGAINST, EXAMPLE_ODDS, cached_hit, on_standing
from blackjack_course.game import UPCARDS
from blackjack_course.game.cards import next_state
from blackjack_reference.scoring import Grader

grade = Grader(check)

Numbers = tuple[float, ...]
FINALS = range(17, 23)
NATURAL = {10: 1 / 13, 11: 4 / 13}


def draws(total: int, soft: bool) -> list[tuple[float, int, bool]]:
    """The chance of each next card, with the hand that it makes."""
    states = {card: next_state(-total if soft else total, card) for card in UPCARDS}
    return [((4 if card == 10 else 1) / 13, abs(state), state < 0) for card, state in states.items()]


@cache
def dealer_chance(total: int, soft: bool, final: int) -> float:
    if total >= 17:
        return float(min(total, 22) == final)
    return sum(chance * dealer_chance(new, is_soft, final) for chance, new, is_soft in draws(total, soft))


def after_check(before: Numbers, natural: float) -> Numbers:
    return tuple(
        (p - natural * (final == 21)) / (1 - natural) for final, p in zip(FINALS, before, strict=True)
    )


def odds_before(upcard: int) -> Numbers:
    return tuple(dealer_chance(upcard, upcard == 11, final) for final in FINALS)


def odds_for(upcard: int) -> Numbers:
    return after_check(odds_before(upcard), NATURAL.get(upcard, 0))


def stand_value(total: int, odds: Numbers) -> float:
    if total > 21:
        return -1
    return odds[5] + sum(odds[final - 17] * ((total > final) - (total < final)) for final in FINALS[:5])


def standing_for(upcard: int) -> Numbers:
    return tuple(stand_value(total, odds_for(upcard)) for total in range(22))


@cache
def hit_value(total: int, soft: bool, standing: Numbers) -> float:
    def best(total: int, soft: bool) -> float:
        if total >= 21:
            return standing[21] if total == 21 else -1
        return max(standing[total], hit_value(total, soft, standing))

    return sum(chance * best(new, is_soft) for chance, new, is_soft in draws(total, soft))


def double_value(total: int, soft: bool, standing: Numbers) -> float:
    return 2 * sum(chance * (standing[new] if new <= 21 else -1) for chance, new, _ in draws(total, soft))


def best_code(stand: float, hit: float, double: float) -> str:
    code = "H" if hit > stand else "S"
    return f"D{code.lower()}" if double > max(stand, hit) else code


def _standings() -> list[tuple[str, Numbers]]:
    # Every group meets several upcards, so a cache that forgets `standing` fails whatever ran before.
    ready_made = [(f"AGAINST_{upcard}", standing) for upcard, standing in AGAINST.items()]
    return ready_made + [(f"standing_for({upcard})", standing_for(upcard)) for upcard in (2, 5, 7, 9, 11)]


@grade.hidden("dealer_chance")
def _dealer_chance() -> list[Group]:
    def cases(totals: Sequence[int], soft: bool) -> list[Case]:
        # A hand with many futures is slow without a cache, which is not yet taught, so it is asked about one final.
        fewest_futures = 16 if soft else 10
        hands = [
            (total, soft, final)
            for total in totals
            for final in (FINALS if total >= fewest_futures else [FINALS[(total - 1) % 6]])
        ]
        return [Case(hand, dealer_chance(*hand)) for hand in hands]

    return [
        Group("hands that have finished", cases(range(17, 27), False) + cases(range(17, 22), True)),
        Group("hard totals of 11 to 16", cases(range(11, 17), False)),
        Group("hard totals of 2 to 10", cases([2, *range(6, 11)], False)),
        Group("soft hands", cases(range(11, 17), True)),
    ]


@grade.hidden("after_check")
def _after_check() -> list[Group]:
    def cases(*tables: tuple[Numbers, float]) -> list[Case]:
        return [Case(table, after_check(*table)) for table in tables]

    rng = random.Random(9)
    made_up = [(odds_before(11), rng.uniform(0.01, 0.3)) for _ in range(5)]
    no_natural = [(odds_before(upcard), 0) for upcard in range(2, 10)]
    ten, ace = ((odds_before(upcard), NATURAL[upcard]) for upcard in (10, 11))
    return [
        Group("upcards 2 to 9", cases(*no_natural)),
        Group("a ten as the upcard", cases(ten), weight=4),
        Group("an ace as the upcard", cases(ace, *made_up), weight=5),
    ]


@grade.hidden("stand_value")
def _stand_value() -> list[Group]:
    def cases(totals: range) -> list[Case]:
        asked = product(totals, [EXAMPLE_ODDS, *map(odds_for, (2, 6, 10, 11))])
        return [Case(each, stand_value(*each)) for each in asked]

    return [
        Group("totals up to 16", cases(range(17)), weight=2),
        Group("totals of 17 to 21", cases(range(17, 22)), weight=2),
        Group("totals above 21", cases(range(22, 31))),
    ]


def _hard(lowest: int, highest: int, cases: list[Case]) -> Group:
    return Group(f"hard totals of {lowest} to {highest}", cases)


@grade.hidden("hit_value")
def _hit_value() -> list[Group]:
    def cases(totals: range, soft: bool) -> list[Case]:
        return [
            on_standing("hit_value", total, soft, name, standing, hit_value(total, soft, standing))
            for total, (name, standing) in product(totals, _standings())
        ]

    long_hands = [(total, False) for total in range(4, 12)] + [(total, True) for total in range(12, 19)]
    cached = [
        cached_hit(total, soft, name, standing, hit_value(total, soft, standing))
        for (total, soft), (name, standing) in product(long_hands, _standings()[3::2])
    ]
    return [
        _hard(17, 20, cases(range(20, 16, -1), False)),
        _hard(12, 16, cases(range(12, 17), False)),
        Group("soft totals of 19 and 20", cases(range(19, 21), True)),
        Group("lower totals, which need a cache", cached),
    ]


@grade.hidden("double_value")
def _double_value() -> list[Group]:
    def cases(totals: range, soft: bool) -> list[Case]:
        return [
            on_standing("double_value", total, soft, name, standing, double_value(total, soft, standing))
            for total, (name, standing) in product(totals, _standings())
        ]

    return [
        _hard(4, 11, cases(range(4, 12), False)),
        _hard(12, 20, cases(range(12, 21), False)),
        Group("soft hands", cases(range(12, 21), True)),
    ]


@grade.hidden("best_code")
def _best_code() -> list[Group]:
    def cases(triples: list[Numbers]) -> list[Case]:
        return [Case(values, best_code(*values)) for values in triples]

    apart: list[Numbers] = list(permutations((-0.62, -0.31, -0.05, 0.12, 0.1204, 0.57), 3))
    tied: list[Numbers] = [values for values in product((-0.25, 0.0, 0.75), repeat=3) if len(set(values)) < 3]
    return [
        Group("hitting or standing", cases([values for values in apart if max(values) != values[2]])),
        Group("doubling", cases([values for values in apart if max(values) == values[2]])),
        Group("equal values", cases(tied)),
    ]
