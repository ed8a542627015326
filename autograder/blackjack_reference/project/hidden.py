"""Hidden cases for the project, made for one casino at a time."""

import functools
import math
import random
from collections.abc import Sequence
from itertools import combinations_with_replacement
from typing import Any

from blackjack_course.casino import game
from blackjack_course.casino.rules import Casino, casino_for, plain_code
from blackjack_course.checks import Case, Checker, Group, Hint, Problem
from blackjack_course.checks.authoring.chance import mean_margin
from blackjack_course.checks.diagnosis.score import Score
from blackjack_course.checks.project.cases import (
    ALWAYS_HIT,
    ALWAYS_STAND,
    hands_kept,
    interval_case,
    judge_shoe,
    quick_interval,
    worked_case,
)
from blackjack_course.checks.project.exercises import exercise, no_casino, visible_cases
from blackjack_course.checks.project.hands import worked_hands
from blackjack_course.checks.project.slips import Runs, Slip, hints_for_slips, misread_rules
from blackjack_course.checks.running.comparing import show
from blackjack_reference.project.solver import Solver
from blackjack_reference.scoring import Grader

# Far below what any rule is worth, and far above the rounding of a right answer.
TOLERANCE = 1e-7
PER_DETAIL = 2
# A longer hand is never a natural, which takes little logic to get right.
WEIGHTS = {"hands of two cards": 3}
solver_for = functools.lru_cache(maxsize=64)(Solver)


class _NoCasino(Grader):
    def score(
        self, name: str, answer: Any, points: float, add: Sequence[Group] = (), drop: Sequence[str] = ()
    ) -> Score:
        return Score(0, points, no_casino(name))


def grader_for(code: str, term: str) -> Grader:
    """The `grade` of the casino that a notebook names."""
    return _grader(casino_for(code, term)) if plain_code(code) else _NoCasino(Checker())


@functools.lru_cache(maxsize=32)
def _grader(casino: Casino) -> Grader:
    groups = _game_groups(casino) | {
        "simulate_edge": _simulation_groups(casino),
        "dealer_chances": _dealer_groups(casino),
        "stand_and_hit": _play_groups(casino),
        "exact_edge": [
            Group("the edge with the best play", [Case((), functools.partial(_judge_edge, casino))])
        ],
    }
    check = Checker()
    grade = Grader(check)
    for name, each in groups.items():
        runs = [[case for group in each for case in group.cases], _visible(casino, name)]
        made = exercise(casino, name, runs, *_exact_hints(casino, name, runs))
        register = check.exercise(
            name, hints=made.hints, forbid=made.forbid, seconds=made.seconds, near=made.near
        )
        register(functools.partial(_visible, casino, name))
        grade.hidden(name)(functools.partial(list, each))
    return grade


def _visible(casino: Casino, name: str) -> list[Case]:
    """Not those of exact_edge: they also depend on the simulation, which has points of its own."""
    return [] if name == "exact_edge" else visible_cases(casino)[name]


def _game_groups(casino: Casino) -> dict[str, list[Group]]:
    def totals(has_ace: bool, lows: range) -> list[Case]:
        return [worked_case(casino, "best_total", (low, has_ace)) for low in lows]

    highest_soft = casino.limit - casino.ace + 1
    groups = {
        "card_values": [Group("the ranks and their values", [worked_case(casino, "card_values", ())])],
        "best_total": [
            Group("hands with no ace", totals(False, range(2, 35))),
            Group("an ace that fits with room to spare", totals(True, range(1, highest_soft)), weight=2),
            Group("an ace that just fits, or does not", totals(True, range(highest_soft, 35)), weight=2),
        ],
    }
    for name, kinds in worked_hands(casino, "hidden").items():
        groups[name] = [
            Group(
                kind,
                [
                    worked_case(casino, name, args)
                    for found in details.values()
                    for args in found[:PER_DETAIL]
                ],
                weight=WEIGHTS.get(kind, 1),
            )
            for kind, details in kinds.items()
        ]
        if kept := hands_kept(name):
            groups[name].append(Group("leaving the hand as it was", kept, penalty=1))
    return groups


def _simulation_groups(casino: Casino) -> list[Group]:
    choices = {ALWAYS_STAND: lambda stand, hit: stand, ALWAYS_HIT: lambda stand, hit: hit}
    edges = {size: Solver(casino, choose).edge() for size, choose in choices.items()}
    variances = {
        size: -Solver(casino, choose, 2).edge() - edges[size] ** 2 for size, choose in choices.items()
    }

    def middle_case(size: int, rounds: int) -> Case:
        edge, allowed = edges[size], mean_margin(rounds, variances[size], 3)

        def judge(got: dict[str, Any], middle: float, margin: float) -> Problem | None:
            if abs(middle - edge) <= allowed:
                return None
            text = f"returned {show(got['ends'])}; the edge of that strategy is {edge:.3f}."
            if abs(middle + edge) <= allowed:
                hint = "the house edge is the player's mean loss, so turn the sign of the mean result round."
                return Problem(text, hint, near=True)
            if abs(middle / 100 - edge) <= allowed and margin > 1:
                return Problem(text, "return fractions of a bet, not percentages.", near=True)
            return Problem(text)

        return interval_case(size, rounds, judge)

    def margin_case(rounds: int) -> Case:
        error = math.sqrt(variances[ALWAYS_STAND] / rounds)

        def judge(got: dict[str, Any], middle: float, margin: float) -> Problem | None:
            if abs(margin / error / 1.96 - 1) <= 0.13:
                return None
            text = f"returned {show(got['ends'])}; the margin should be near {1.96 * error:.3f} on each side."
            if abs(margin / error - 1) <= 0.13:
                return Problem(text, "that is one standard error. A 95% interval reaches 1.96 of them.")
            if abs(margin / error / 196 - 1) <= 0.13:
                return Problem(text, "return fractions of a bet, not percentages.", near=True)
            if any(abs(margin / error / 1.96 / rounds**power - 1) <= 0.13 for power in (0.5, -0.5)):
                return Problem(
                    text, "a standard error is the standard deviation over the square root of the rounds."
                )
            return Problem(text)

        return interval_case(ALWAYS_STAND, rounds, judge)

    return [
        Group("the cards that it deals", [interval_case(ALWAYS_STAND, 3000, judge_shoe(casino))]),
        Group("the middle of the interval", [middle_case(ALWAYS_STAND, 3000), middle_case(ALWAYS_HIT, 1000)]),
        Group("the width of the interval", [margin_case(1200), margin_case(3000), quick_interval()]),
    ]


def _close(got: Any, right: Any) -> bool:
    if isinstance(right, dict):
        return all(_close(got.get(key, 0), right.get(key, 0)) for key in got.keys() | right.keys())
    if isinstance(right, tuple):
        return len(got) == len(right) and all(map(_close, got, right))
    return bool(abs(got - right) <= TOLERANCE)


def _dealer_groups(casino: Casino) -> list[Group]:
    def case(upcard: str) -> Case:
        right = solver_for(casino).dealer_chances(upcard)

        def judge(got: dict[int, float]) -> Problem | None:
            wrong = [
                total
                for total in sorted(got.keys() | right.keys())
                if not _close(got.get(total, 0), right.get(total, 0))
            ]
            if not wrong:
                return None
            total = wrong[0]
            text = f"gives {total} the chance {show(got.get(total, 0))}; it should be {show(right.get(total, 0))}."
            busts = [
                sum(chance for end, chance in each.items() if end > casino.limit) for each in (got, right)
            ]
            if total > casino.limit and _close(*busts):
                return Problem(text, "keep each bust total under a key of its own.", near=True)
            return Problem(text)

        return Case((upcard,), judge)

    natural = [rank for rank, value in casino.values.items() if value in (1, 10)]
    return [
        Group(
            "upcards that cannot make a natural",
            [case(rank) for rank in casino.values if rank not in natural],
        ),
        Group("upcards that can make a natural", list(map(case, natural))),
    ]


def _play_groups(casino: Casino) -> list[Group]:
    rng, ranks = random.Random(11), list(casino.values)

    def hands(count: int) -> list[list[str]]:
        every = map(list, combinations_with_replacement(ranks, count))
        return [
            cards for cards in every if game.can_hit(casino, cards) and not game.is_natural(casino, cards)
        ]

    def cases(some: list[list[str]], play: int) -> list[Case]:
        # One hand for each total, soft and hard.
        chosen = {tuple(game.totals(casino, cards)): cards for cards in rng.sample(some, len(some))}
        return [_play_case(casino, cards, rng.choice(ranks), play) for cards in chosen.values()]

    short, long = hands(2) + hands(3), hands(casino.cards_to_win - 1)
    return [
        Group("standing", cases(short, 0), weight=4),
        Group("hitting, with one card to go for a win", cases(long, 1), weight=3),
        Group(
            "hitting a hand with no ace", cases([cards for cards in short if "A" not in cards], 1), weight=2
        ),
        Group("hitting a hand with an ace", cases([cards for cards in short if "A" in cards], 1), weight=2),
    ]


def _play_case(casino: Casino, cards: list[str], upcard: str, play: int) -> Case:
    right = solver_for(casino).stand_and_hit(cards, upcard)

    def judge(got: tuple[float, float]) -> Problem | None:
        stand, hit = got
        if _close(got[play], right[play]):
            return None
        text = f"gives {('standing', 'hitting')[play]} the value {show(got[play])}; it should be {show(right[play])}."
        if _close((hit, stand), right):
            return Problem(text, "the value of standing comes first.", near=True)
        return Problem(text)

    return Case((cards, upcard), judge)


def _judge_edge(casino: Casino, got: float) -> Problem | None:
    right = solver_for(casino).edge()
    if _close(got, right):
        return None
    text = f"returned {show(got)}; it should be {show(right)}."
    if _close(-got, right):
        return Problem(text, "the house edge is the player's mean loss, so turn the sign round.", near=True)
    if _close(got / 100, right):
        return Problem(text, "return a fraction of a bet, not a percentage.", near=True)
    if got and any(_close(got, round(right, places)) for places in (3, 4, 5, 6)):
        return Problem(text, "the value is right, but it is rounded. Return it in full.", near=True)
    return Problem(text)


def _exact_hints(casino: Casino, name: str, runs: Runs) -> tuple[list[Hint], list[Hint]]:
    """Those for a misread rule, and those for other slips."""

    def answer_at(other: Casino, *args: Any) -> Any:
        return getattr(solver_for(other), "edge" if name == "exact_edge" else name)(*args)

    slips: dict[str, list[Slip]] = {
        "dealer_chances": [
            (
                "leave out the hole cards that would make a natural, and divide by the number that are left.",
                solver_for(casino).dealer_chances_with_naturals,
            )
        ],
        "stand_and_hit": [
            (
                "your player always stands after one card. But you choose again: take the higher of the two values.",
                Solver(casino, lambda stand, hit: stand).stand_and_hit,
            )
        ],
        "exact_edge": [],
    }
    if name not in slips:
        return [], []
    return hints_for_slips(misread_rules(casino, answer_at), runs, _close), hints_for_slips(
        slips[name], runs, _close
    )
