"""The project's checks. They try the form, a few worked hands, and whether the student's two edges agree."""

import functools
import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from blackjack_course.casino.rules import Casino, casino_for, plain_code
from blackjack_course.checks import Case, Checker, Hint, Problem
from blackjack_course.checks.authoring.checker import Namespace, trial_in
from blackjack_course.checks.authoring.evidence import raised, wrote
from blackjack_course.checks.diagnosis.judging import Trial
from blackjack_course.checks.diagnosis.verdict import Verdict, undefined
from blackjack_course.checks.project import probes
from blackjack_course.checks.project.cases import (
    ALWAYS_HIT,
    ALWAYS_STAND,
    hands_kept,
    interval_case,
    judge_shoe,
    quick_interval,
    worked_case,
)
from blackjack_course.checks.project.hands import KINDS, right_answer, worked_hands
from blackjack_course.checks.project.slips import Runs, hints_for_slips, misread_rules, slips_in_the_game
from blackjack_course.checks.running.cases import Exercise
from blackjack_course.checks.running.comparing import same, show, size

# An answer is written for the placard, so it may not ask the package what the placard says.
THE_RULES = ("casino", "checks.project", "widgets")
SECONDS = 10.0
AGREEMENT_ROUNDS = 10_000
EXACT = ("dealer_chances", "stand_and_hit", "exact_edge")
ADVICE = {
    "card_values": "compare your dictionary with the placard, rank by rank.",
    "best_total": "work this case out on paper, by what your placard says about aces.",
    "hand_total": "add the cards up with every ace as 1, and then ask best_total.",
    "is_natural": "a natural has exactly two cards: an ace, and one that counts 10 at your casino.",
    "dealer_turn": "follow this hand card by card, and ask each time what the placard tells the dealer to do.",
    "settle": "find the first line of the placard that fits this round. Does your code ask in the same order?",
    "play_round": "play this shoe on paper, in the order that the placard gives.",
    "simulate_edge": "the edge is the mean result with its sign turned round, and the margin is 1.96 standard errors.",
    "dealer_chances": "the dealer stops as in dealer_turn, all ranks are equally likely, and there is no natural.",
    "stand_and_hit": "every result of the placard counts here as it does in settle, and after a card you choose again.",
    "exact_edge": "weigh every start by its chance. The dealer may have a natural in any of them, and so may you.",
}


def exercise(
    casino: Casino, name: str, runs: Runs, misread: Sequence[Hint] = (), hints: Sequence[Hint] = ()
) -> Exercise:
    """An answer that is right but for one `misread` rule keeps half of what it would lose."""
    if name in ("best_total", "hand_total", "is_natural", "dealer_turn", "settle"):
        misread = hints_for_slips(
            misread_rules(casino, lambda other, *args: right_answer(other, name, *args)), runs
        )
        hints = hints_for_slips(slips_in_the_game(casino, name), runs)
    return Exercise(
        name,
        [*misread, *hints, *_seen_in_the_code(casino, name), Hint(ADVICE[name])],
        forbid=THE_RULES,
        siblings=ADVICE,
        seconds=SECONDS if name not in KINDS else 3,
        near=lambda miss: any(hint.when(miss) for hint in misread),
    )


def _seen_in_the_code(casino: Casino, name: str) -> list[Hint]:
    if name == "simulate_edge":
        return [
            Hint(
                "a shoe holds ranks, which are the keys of card_values(), and not their values.",
                lambda miss: raised("KeyError")(miss) and wrote(r"card_values\(\)\.values\(\)\)")(miss),
            )
        ]
    if name in EXACT:
        return [Hint(f"your shoe has {len(casino.values)} ranks, not 13.", wrote(r"/\s*13\b"))]
    return []


@functools.lru_cache(maxsize=4)
def visible_cases(casino: Casino) -> dict[str, list[Case]]:
    highest_soft = casino.limit - casino.ace + 1
    arguments: dict[str, list[tuple[Any, ...]]] = {
        "card_values": [()],
        "best_total": [
            (5, False),
            (5, True),
            (highest_soft, True),
            (highest_soft + 1, True),
            (casino.limit + 2, True),
        ],
    }
    for name, kinds in worked_hands(casino, "visible").items():
        shortest = [
            sorted((min(found, key=size) for found in kind.values()), key=size) for kind in kinds.values()
        ]
        # With only a few hands, a wrong list of ten-value cards would pass.
        most = None if name == "is_natural" else 4
        arguments[name] = [args for kind in shortest for args in kind[:most]]
    cases = {
        name: [worked_case(casino, name, args) for args in each] + hands_kept(name)
        for name, each in arguments.items()
    }
    return cases | {
        "simulate_edge": [
            quick_interval(),
            interval_case(ALWAYS_STAND, 1000, judge_shoe(casino)),
            interval_case(ALWAYS_STAND, 1000, _judge_margin),
            interval_case(ALWAYS_HIT, 1000, _judge_sign),
        ],
        **exact_cases(casino),
        "exact_edge": [
            Case((AGREEMENT_ROUNDS,), _judge_agreement, probe=probes.both_ways, says="exact_edge()")
        ],
    }


def exact_cases(casino: Casino) -> dict[str, list[Case]]:
    """What can be said of the exact figures without knowing them."""
    sure_win = ["A"] * (casino.cards_to_win - 1)
    return {
        "dealer_chances": [
            Case((upcard,), functools.partial(_judge_chances, casino)) for upcard in ("2", "10", "A")
        ],
        "stand_and_hit": [
            Case((["10", "2"], "10"), _judge_values),
            Case((sure_win, "2"), functools.partial(_judge_values, hit=1)),
        ],
    }


def _judge_margin(got: dict[str, Any], middle: float, margin: float) -> Problem | None:
    """A round's result has a standard deviation near 1 at every casino."""
    if 0.04 < margin < 0.09:
        return None
    return Problem(f"returned {show(got['ends'])}; with 1,000 rounds the margin is near 0.06 on each side.")


def _judge_sign(got: dict[str, Any], middle: float, margin: float) -> Problem | None:
    if middle > -margin:
        return None
    hint = "the house edge is the player's mean loss, so turn the sign of the mean result round."
    return Problem(f"returned {show(got['ends'])}, as if always hitting won money.", hint)


def _judge_chances(casino: Casino, got: dict[int, float]) -> Problem | None:
    if early := [total for total, chance in got.items() if chance and total < casino.dealer_stops]:
        return Problem(f"gives a chance to ending on {min(early)}, where your dealer never stands.")
    if not math.isclose(sum(got.values()), 1):
        return Problem(f"gives chances that add up to {show(sum(got.values()))}; they should add up to 1.")
    if sum(total > casino.limit and chance > 0 for total, chance in got.items()) < 2:
        hint = "keep each bust total under a key of its own."
        return Problem("has fewer bust totals than your dealer can end on.", hint, general=True)
    return None


def _judge_values(got: Sequence[float], hit: float | None = None) -> Problem | None:
    stand_value, hit_value = got
    if not (stand_value + 1e-9 >= -1 and max(got) <= 1.5 and hit_value + 1e-9 >= -1):
        return Problem(f"returned {show(got)}; a value lies between the worst result and the best.")
    if hit is not None and not same(hit_value, hit):
        hint = "a hand with enough cards wins at once, so your recursion must count the cards."
        return Problem(
            f"gives hitting the value {show(hit_value)}; any card wins here, so it is 1.", hint, general=True
        )
    return None


def _judge_agreement(got: dict[str, Any]) -> Problem | None:
    low, high = got["ends"]
    # Twice the margin, so that right code is almost never doubted.
    if abs(got["exact"] - (low + high) / 2) <= abs(high - low):
        return None
    hint = "one of the two is wrong. Look for a rule that only one of them follows."
    text = f"is {got['exact']:.4f}, but your simulation of best_play gives {low:.4f} to {high:.4f}."
    return Problem(text, hint, general=True)


class ProjectChecker(Checker):
    """Takes each exercise's cases from the casino that the notebook names."""

    def _try(self, name: str, namespace: Namespace, cases: Sequence[Case]) -> Trial | Verdict:
        if name not in ADVICE:
            return super()._try(name, namespace, cases)
        if not plain_code(namespace.get("casino_code")):
            return no_casino(name)
        if name not in namespace:
            return undefined(name)
        casino = casino_for(namespace["casino_code"], namespace.get("TERM", ""))
        tried = [*visible_cases(casino)[name], *cases]
        # These checks know no exact figure, so an edit could pass them and still be wrong.
        made = replace(exercise(casino, name, [tried]), repair=name not in EXACT)
        return trial_in(namespace, made, tried)


def no_casino(name: str) -> Verdict:
    detail = 'Type your student id between the quotes of casino_code = "", and run that cell.'
    return Verdict(name, "untried", "you have no casino yet", detail)


check = ProjectChecker(__package__)
for _name in ADVICE:
    check.exercise(_name)(list)
