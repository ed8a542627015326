"""Lesson 01's warm-ups."""

from typing import Any

from blackjack_course.checks import Case, Hint
from blackjack_course.checks.advisor.exercises import check
from blackjack_course.checks.authoring.conversation import converse
from blackjack_course.checks.running.comparing import show

__all__ = ["check"]

check.warm_up_value(
    "next_age", 20, hints=[Hint("`+` joins texts. Use `int` on `age_text`, and then add one.")]
)


@check.warm_up("postage", hints=[Hint("the first true branch wins, so start with the lightest letters.")])
def _postage() -> list[Case]:
    return [Case((grams,), cost) for grams, cost in {20: 2, 100: 2, 101: 5, 500: 5, 501: 9, 900: 9}.items()]


@check.warm_up("is_red_suit", hints=[Hint("each side of `or` must be a whole comparison.")])
def _is_red_suit() -> list[Case]:
    suits = {"hearts": True, "diamonds": True, "clubs": False, "spades": False}
    return [Case((suit,), red) for suit, red in suits.items()]


@check.warm_up("is_mild", hints=[Hint("both limits must hold at once, so join the comparisons with `and`.")])
def _is_mild() -> list[Case]:
    days = {20: True, 15: True, 25: True, 14: False, 26: False, -5: False}
    return [Case((degrees,), mild) for degrees, mild in days.items()]


@check.warm_up("bus_fare", hints=[Hint("ask about the age first. Only older riders need a second question.")])
def _bus_fare() -> list[Case]:
    fares = {(8, False): 1, (15, True): 1, (16, False): 3, (16, True): 4, (40, False): 3, (40, True): 4}
    return [Case(rider, fare) for rider, fare in fares.items()]


@check.warm_up("is_door_code", hints=[Hint("take the spaces off, and ask about the text that is left.")])
def _is_door_code() -> list[Case]:
    texts = {"4071": True, " 4071 ": True, "0 ": True, "open": False, "40 71": False, "": False}
    return [Case((text,), is_code) for text, is_code in texts.items()]


def _answers(typed: str, line: str) -> Case:
    def judge(talk: dict[str, Any]) -> str | None:
        if talk["asked"] != 1:
            return "did not ask exactly one question."
        if talk["printed"].lower().strip(" .!\n").split() == line.lower().split():
            return None
        return f"printed {show(talk['printed'].strip())}; it should print {show(line)}."

    return Case(([typed],), judge, probe=converse, says=f"count_eggs(), with {show(typed)} typed,")


@check.warm_up("count_eggs", hints=[Hint("ask, leave if the answer is bad, and only then make it a number.")])
def _count_eggs() -> list[Case]:
    return [_answers("3", "Eggs: 18"), _answers("10", "Eggs: 60"), _answers("many", "Sorry")]
