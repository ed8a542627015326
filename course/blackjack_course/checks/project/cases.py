"""Cases and judges that the project's checks and its hidden tests share."""

import math
from collections.abc import Callable
from itertools import zip_longest
from typing import Any

from blackjack_course.casino.rules import Casino
from blackjack_course.checks import Case, Problem
from blackjack_course.checks.authoring.arguments import left_unchanged
from blackjack_course.checks.project import probes
from blackjack_course.checks.project.hands import Args, right_answer
from blackjack_course.checks.running.comparing import same, show

ALWAYS_STAND, ALWAYS_HIT = 2, 99


def worked_case(casino: Casino, name: str, args: Args) -> Case:
    right = right_answer(casino, name, *args)
    if name == "card_values":
        return Case((), lambda got: _judge_values(got, right))
    if name != "play_round":
        return Case(args, right)
    says = f"play_round, with {strategy_in_words(args[0])} and the shoe {show(args[1])},"
    return Case(args, lambda got: _judge_round(got, right, args[1]), probe=probes.one_round, says=says)


def hands_kept(name: str) -> list[Case]:
    """For a function that only looks at a hand, while the round goes on with that same list."""
    hands = (["A", "10"], ["10", "A"], ["10", "A", "2"]) if name in ("hand_total", "is_natural") else ()
    return [left_unchanged(name, cards) for cards in hands]


def strategy_in_words(size: int) -> str:
    plays = {ALWAYS_STAND: "always stands", ALWAYS_HIT: "always hits"}
    return f"a strategy that {plays.get(size, f'hits until it holds {size} cards')}"


def _judge_values(got: dict[Any, Any], right: dict[str, int]) -> Problem | None:
    if same(got, right):
        return None
    if any(not isinstance(rank, str) for rank in got.keys()):  # noqa: SIM118 (a list must fail here)
        near = same({str(rank): value for rank, value in got.items()}, right)
        return Problem(f"returned {show(got)}.", 'each key is a rank, so it is text: "2", not 2.', near=near)
    if extra := sorted(got.keys() - right.keys()):
        near = same({rank: got.get(rank) for rank in right}, right)
        return Problem(
            f"has the rank {show(extra[0])}.", "leave out the ranks that your shoe does not have.", near=near
        )
    if lacking := sorted(right.keys() - got.keys()):
        return Problem(f"lacks the rank {show(lacking[0])}.", "every rank of your shoe needs a key.")
    wrong = [rank for rank in right if not same(got[rank], right[rank])]
    text = f"gives {show(wrong[0])} the value {show(got[wrong[0]])}; it should be {right[wrong[0]]}."
    if wrong == ["A"]:
        return Problem(text, "here the ace is 1. best_total decides when it counts more.", near=True)
    if len(wrong) == 1 and wrong[0] in "JQK" and same(got[wrong[0]], 10):
        return Problem(text, f"the rank {wrong[0]} counts {right[wrong[0]]} here, not 10.", near=True)
    return Problem(text, "read again what each card counts on your placard.", general=True)


def _judge_round(got: dict[str, Any], right: dict[str, Any], shoe: list[str]) -> Problem | None:
    # A strategy may be asked the same question twice.
    asked = [each for index, each in enumerate(got["asked"]) if each not in got["asked"][:index]]
    if asked and not same(asked[0], ([shoe[0], shoe[2]], shoe[1])):
        hint = "deal to the player and the dealer in turn. The upcard is the dealer's first card, as text."
        return Problem(f"first asked the strategy about {_question(asked[0])}.", hint)
    for question, due in zip_longest(asked, right["asked"]):
        if not due:
            ended = "you are bust, or hold enough cards to win" if right["asked"] else "there is a natural"
            text = f"asked the strategy about {_question(question)}, though your turn was over."
            return Problem(text, f"the round ends at once when {ended}.")
        if not same(question, due):
            hint = "deal in turn, and keep asking until the strategy stands or the round ends."
            return Problem(f"never asked the strategy about {_question(due)}.", hint, general=True)
    if not same(got["won"], right["won"]):
        hint = "deal in turn, let the dealer play only if you stand, and settle the finished hands."
        return Problem(f"returned {show(got['won'])}; it should be {show(right['won'])}.", hint, general=True)
    return None


def _question(asked: Any) -> str:
    return f"{show(asked[0])} against {show(asked[1])}"


def interval_case(size: int, rounds: int, judge: Callable[[dict[str, Any], float, float], Any]) -> Case:
    """`judge` is given the probe's result, and the interval's middle and margin, once it has the right form."""

    def judge_form(got: dict[str, Any]) -> Any:
        low, high = got["ends"]
        if not (math.isfinite(low) and math.isfinite(high)) or low == high:
            hint = "if every round has the same result, look for a seed inside the loop, or one shoe for all."
            return Problem(f"returned {show(got['ends'])}, which is no interval.", hint, general=True)
        problem = judge(got, (low + high) / 2, abs(high - low) / 2)
        if low > high and not problem:
            return Problem(f"returned {show(got['ends'])}.", "the lower end comes first.", near=True)
        return problem

    says = f"simulate_edge, with {strategy_in_words(size)} and {rounds:,} rounds,"
    return Case((size, rounds), judge_form, probe=probes.interval, says=says)


def quick_interval() -> Case:
    """So few rounds that the search for a repair can try many edits. Chance allows only a rough judge."""

    def judge(got: dict[str, Any], middle: float, margin: float) -> str | None:
        text = f"returned {show(got['ends'])}; with 100 rounds the margin is near 0.2 on each side."
        return None if 0.05 < margin < 0.4 else text

    return interval_case(ALWAYS_STAND, 100, judge)


def judge_shoe(casino: Casino) -> Callable[[dict[str, Any], float, float], Problem | None]:
    def judge(got: dict[str, Any], middle: float, margin: float) -> Problem | None:
        if got["hands"] < 50:
            hint = "make a new shoe for every round, and set no seed inside the loop."
            return Problem(f"dealt only {got['hands']} different starts.", hint)
        if odd := sorted(map(str, got["ranks"] ^ casino.values.keys())):
            hint = "draw from the ranks of your own shoe, which are the keys of card_values()."
            return Problem(
                f"{'dealt' if odd[0] in got['ranks'] else 'never dealt'} the rank {show(odd[0])}.", hint
            )
        return None

    return judge
