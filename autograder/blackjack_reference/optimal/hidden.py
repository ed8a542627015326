"""Reference answers and hidden cases for lesson 09."""

import random
from functools import cache
from itertools import permutations, product
from typing import Any

from blackjack_course.checks import Case, Group
from blackjack_course.checks.authoring.known_results import Forgiving
from blackjack_course.checks.optimal import check
from blackjack_course.checks.optimal.dealer_hints import EXAMPLE_ODDS
from blackjack_course.checks.optimal.exercises import cached_hit, on_standing
from blackjack_course.checks.optimal.player_hints import AGAINST
from blackjack_course.game import UPCARDS
from blackjack_reference.optimal import slips
from blackjack_reference.optimal.shoe import FINALS, Numbers, draws
from blackjack_reference.scoring import Grader

grade = Grader(check)

NATURAL = {10: 1 / 13, 11: 4 / 13}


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
    # The hints know their mistakes by the results on the lesson's own two tuples.
    ready_made = [(f"AGAINST_{upcard}", standing) for upcard, standing in AGAINST.items()]
    return ready_made + [(f"standing_for({upcard})", standing_for(upcard)) for upcard in (2, 5, 7, 9, 11)]


@grade.hidden("dealer_chance")
def _dealer_chance() -> list[Group]:
    def cases(totals: range, soft: bool) -> list[Case]:
        # A low hand is slow without a cache, which the lesson has not yet taught, so it is asked about one final.
        asked = [
            (total, final) for total in totals for final in (FINALS if total > 6 else [FINALS[total - 1]])
        ]
        hands = [(total, soft, final) for total, final in asked]
        return [Forgiving(hand, dealer_chance(*hand), slips=slips.dealer_chance(*hand)) for hand in hands]

    return [
        Group("hands that have finished", cases(range(17, 27), False) + cases(range(17, 22), True)),
        Group("hard totals of 11 to 16", cases(range(11, 17), False), formerly="hard 11 to 16"),
        Group("hard totals of 2 to 10", cases(range(2, 11), False), formerly="hard 2 to 10"),
        Group("soft hands", cases(range(11, 17), True)),
    ]


@grade.hidden("after_check")
def _after_check() -> list[Group]:
    def cases(*tables: tuple[Numbers, float]) -> list[Case]:
        return [Forgiving(table, after_check(*table), slips=slips.after_check(*table)) for table in tables]

    rng = random.Random(9)
    made_up = [(odds_before(11), rng.uniform(0.01, 0.3)) for _ in range(5)]
    no_natural = [(odds_before(upcard), 0) for upcard in range(2, 10)]
    # Returning the odds unchanged is right without a natural, so each group has one too.
    return [
        Group("upcards 2 to 10", cases(*no_natural, (odds_before(10), NATURAL[10]))),
        Group("an ace as the upcard", cases((odds_before(11), NATURAL[11]), *made_up), formerly="an ace"),
    ]


@grade.hidden("stand_value")
def _stand_value() -> list[Group]:
    def case(total: int, odds: Numbers) -> Case:
        right = stand_value(total, odds)
        return Forgiving((total, odds), right, slips=slips.stand_value(total, odds, right))

    def cases(*totals: int) -> list[Case]:
        return [case(total, odds) for total in totals for odds in [EXAMPLE_ODDS, *map(odds_for, UPCARDS)]]

    # One slip gives -1 for every low total. This case, which has no tie, keeps out an answer that always does.
    no_tie = case(19, (0.2, 0.1, 0, 0.2, 0.1, 0.4))
    return [
        Group("totals up to 16", [*cases(*range(17)), no_tie]),
        Group("totals of 17 to 21", cases(*range(17, 22)), formerly="17 to 21"),
        Group("telling a bust from a low total", [*cases(16, *range(22, 31)), no_tie]),
    ]


def _hard(lowest: int, highest: int, cases: list[Case]) -> Group:
    return Group(f"hard totals of {lowest} to {highest}", cases, formerly=f"hard {lowest} to {highest}")


@grade.hidden("hit_value")
def _hit_value() -> list[Group]:
    def results(*hand: Any) -> tuple[float, list[float]]:
        return hit_value(*hand), slips.hit_value(*hand)

    def cases(totals: range, soft: bool) -> list[Case]:
        return [
            on_standing("hit_value", total, soft, name, standing, *results(total, soft, standing))
            for total, (name, standing) in product(totals, _standings())
        ]

    long_hands = [(total, False) for total in range(4, 12)] + [(total, True) for total in range(12, 19)]
    cached = [
        cached_hit(total, soft, name, standing, *results(total, soft, standing))
        for (total, soft), (name, standing) in product(long_hands, _standings()[3::2])
    ]
    return [
        _hard(17, 20, cases(range(20, 16, -1), False)),
        _hard(12, 16, cases(range(12, 17), False)),
        Group("soft totals of 19 and 20", cases(range(19, 21), True), formerly="soft 19 and 20"),
        Group("lower totals, which need a cache", cached),
    ]


@grade.hidden("double_value")
def _double_value() -> list[Group]:
    def results(*hand: Any) -> tuple[float, list[float]]:
        return double_value(*hand), slips.double_value(*hand)

    def cases(totals: range, soft: bool) -> list[Case]:
        return [
            on_standing("double_value", total, soft, name, standing, *results(total, soft, standing))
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
        codes = {values: best_code(*values) for values in triples}
        return [Forgiving(values, code, slips=slips.CODES[code]) for values, code in codes.items()]

    apart: list[Numbers] = list(permutations((-0.62, -0.31, -0.05, 0.12, 0.1204, 0.57), 3))
    tied: list[Numbers] = [values for values in product((-0.25, 0.0, 0.75), repeat=3) if len(set(values)) < 3]
    return [
        Group("hitting or standing", cases([values for values in apart if max(values) != values[2]])),
        Group(
            "doubling", cases([(0.7, -0.8, -1.6), *(values for values in apart if max(values) == values[2])])
        ),
        Group("equal values", cases(tied)),
    ]
