"""Lesson 01's warm-ups."""

from typing import Any

from blackjack_course.checks import Case, Hint
from blackjack_course.checks.advisor.exercises import check
from blackjack_course.checks.authoring.conversation import converse
from blackjack_course.checks.authoring.evidence import always, raised
from blackjack_course.checks.running.comparing import show

__all__ = ["check"]

check.warm_up_value(
    "next_age",
    20,
    hints=[
        Hint(
            "`+` joins two texts. Turn the text into a number first.", lambda miss: miss.got in ("191", 191)
        ),
        Hint("use `int` on `age_text`, and then add one."),
    ],
)


@check.warm_up(
    "postage",
    hints=[
        Hint(
            "100 and 500 are included in the cheaper price: `<` leaves its number out.",
            always(lambda miss: miss.args[0] in (100, 500)),
        ),
        Hint("the first true branch wins, so start with the lightest letters."),
    ],
)
def _postage() -> list[Case]:
    return [Case((grams,), cost) for grams, cost in {20: 2, 100: 2, 101: 5, 500: 5, 501: 9, 900: 9}.items()]


@check.warm_up("is_red_suit", hints=[Hint("each side of `or` must be a whole comparison.")])
def _is_red_suit() -> list[Case]:
    suits = {"hearts": True, "diamonds": True, "clubs": False, "spades": False}
    return [Case((suit,), red) for suit, red in suits.items()]


@check.warm_up(
    "is_mild",
    hints=[
        Hint("15 and 25 are both included.", always(lambda miss: miss.args[0] in (15, 25))),
        Hint("both limits must hold at once, so join the two comparisons with `and`."),
    ],
)
def _is_mild() -> list[Case]:
    days = {20: True, 15: True, 25: True, 14: False, 26: False, -5: False}
    return [Case((degrees,), mild) for degrees, mild in days.items()]


@check.warm_up(
    "bus_fare",
    hints=[
        Hint("someone of 16 is not under 16.", always(lambda miss: miss.args[0] == 16)),
        Hint("ask about the age first. Only the older riders need a second question."),
    ],
)
def _bus_fare() -> list[Case]:
    fares = {(8, False): 1, (15, True): 1, (16, False): 3, (16, True): 4, (40, False): 3, (40, True): 4}
    return [Case(rider, fare) for rider, fare in fares.items()]


@check.warm_up(
    "is_door_code",
    hints=[
        Hint(
            "spaces are not digits. Take them off first, and ask about the text that is left.",
            always(lambda miss: miss.expected and " " in miss.args[0]),
        ),
        Hint("a method needs its brackets, and gives back a result that you must use."),
    ],
)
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


@check.warm_up(
    "count_eggs",
    hints=[
        Hint("test what was typed, and leave the function, before int() sees it.", raised("ValueError")),
        Hint(
            "multiplying text repeats it. Turn it into a number first.",
            lambda miss: "333333" in miss.got["printed"],
        ),
        Hint("follow `box_office`: ask, deal with a bad answer and leave, then print the result."),
    ],
)
def _count_eggs() -> list[Case]:
    return [_answers("3", "Eggs: 18"), _answers("10", "Eggs: 60"), _answers("many", "Sorry")]
