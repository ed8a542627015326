"""Visible checks and hints for lesson 01."""

import re
from typing import Any

from blackjack_course.checks import Case, Checker, Hint, Miss, Problem
from blackjack_course.checks.core.comparing import show
from blackjack_course.checks.core.conversation import converse

check = Checker()

WHOLE_QUESTIONS = (
    "each side of `or` must be a whole comparison: a bare value after `or` always counts as true."
)
TEXT_IS_NO_NUMBER = (
    "typed text is compared letter by letter, not by size. Turn it into a number before comparing."
)


def _wrong_at(miss: Miss, *args: Any) -> bool:
    return any(other.args == args for other in miss.everything)


@check.exercise(
    "card_value",
    forbid=["game.cards.hand_total"],
    hints=[
        Hint(WHOLE_QUESTIONS, lambda miss: miss.args[0].isdigit() and miss.got in (10, 11)),
        Hint("in this lesson an ace is always worth 11.", lambda miss: miss.args == ("A",)),
        Hint("jack, queen and king are all worth the same as a ten.", lambda miss: miss.args[0] in "JQK"),
        Hint(
            "int() only understands digits, so deal with the letters first.",
            lambda miss: "ValueError" in miss.error,
        ),
        Hint("a number card is worth the whole number that its rank spells."),
    ],
)
def _card_value() -> list[Case]:
    values = {"2": 2, "7": 7, "10": 10, "J": 10, "Q": 10, "K": 10, "A": 11}
    return [Case((rank,), value) for rank, value in values.items()]


@check.exercise(
    "zone",
    hints=[
        Hint("16 is the last stiff total. Does your condition include it?", lambda miss: miss.args == (16,)),
        Hint("21 is the best total there is, not a bust. Is it included?", lambda miss: miss.args == (21,)),
        Hint("hold each condition against the table: `<` leaves its number out, and `<=` takes it in."),
    ],
)
def _zone() -> list[Case]:
    zones = {11: "Safe", 12: "Stiff", 16: "Stiff", 17: "Strong", 21: "Strong", 22: "Bust"}
    return [Case((total,), word) for total, word in zones.items()]


@check.exercise(
    "advise",
    hints=[
        Hint('the only two answers are "Hit" and "Stand".', lambda miss: miss.got not in ("Hit", "Stand")),
        Hint("11 is still a safe total: no card can bust it.", lambda miss: miss.args[0] == 11),
        Hint(
            WHOLE_QUESTIONS,
            lambda miss: (
                {other.args[0] for other in miss.everything} == {12}
                and all(_wrong_at(miss, 12, upcard) for upcard in (2, 3, 7, 11))
            ),
        ),
        Hint(
            "the dealer's ace arrives as 11, not 1. It is a high card.",
            lambda miss: all(other.args[1] == 11 for other in miss.everything),
        ),
        Hint(
            "12 has a row of its own. Check that it reaches that branch, and that 4 and 6 are both included.",
            lambda miss: miss.args[0] == 12,
        ),
        Hint(
            '"7 or higher" includes 7, and does not include 6.',
            lambda miss: miss.args[0] <= 16 and all(other.args[1] in (6, 7) for other in miss.everything),
        ),
        Hint('"13 to 16" includes 16: `<` leaves its number out.', lambda miss: miss.args[0] == 16),
        Hint('"17 or more" includes 17 itself, whatever the dealer shows.', lambda miss: miss.args[0] == 17),
        Hint(
            "find this total's row in the table, then follow it through your code: the first true branch wins."
        ),
    ],
)
def _advise() -> list[Case]:
    hits = [
        (4, 5),
        (11, 6),
        (11, 10),
        (12, 2),
        (12, 3),
        (12, 7),
        (12, 11),
        (13, 7),
        (15, 10),
        (16, 7),
        (16, 11),
    ]
    stands = [
        (12, 4),
        (12, 5),
        (12, 6),
        (13, 2),
        (13, 6),
        (16, 2),
        (16, 6),
        (17, 2),
        (17, 7),
        (17, 11),
        (21, 10),
    ]
    advice = dict.fromkeys(hits, "Hit") | dict.fromkeys(stands, "Stand")
    return [Case(hand, advice[hand]) for hand in sorted(advice)]


@check.exercise(
    "is_valid",
    hints=[
        Hint(
            "int() crashes on text that is not a whole number, so ask whether it is one first.",
            lambda miss: "ValueError" in miss.error,
        ),
        Hint(TEXT_IS_NO_NUMBER, lambda miss: "TypeError" in miss.error and "'str'" in miss.error),
        Hint(TEXT_IS_NO_NUMBER, lambda miss: miss.args[0] == "7" and _wrong_at(miss, "100", 10, 21)),
        Hint(
            "spaces at the ends are fine, but they are not digits. Take them off first, and keep the result.",
            lambda miss: miss.expected and miss.args[0] != miss.args[0].strip(),
        ),
        Hint("`low` and `high` are themselves allowed.", lambda miss: int(miss.args[0]) in miss.args[1:]),
        Hint(
            "the number must pass both tests at once: not below `low`, and not above `high`.",
            lambda miss: miss.args[0].isdigit(),
        ),
        Hint("only digits make a whole number. Anything else is not valid."),
    ],
)
def _is_valid() -> list[Case]:
    return [
        *(Case((text, 2, 11), True) for text in ("7", "2", "11", " 7 ")),
        *(Case((text, 2, 11), False) for text in ("1", "12", "ace", "7.5", "", "1 0")),
        Case(("21", 4, 21), True),
        Case(("3", 4, 21), False),
        Case(("100", 10, 21), False),
    ]


def conversation(upcard: str, total: str, advice: str | None) -> Case:
    """Types these two answers. `advice` is None when one of them is not valid."""

    def judge(talk: dict[str, Any]) -> Problem | None:
        given = re.findall(r"You should: *(Hit|Stand)\b", talk["printed"])
        printed = (
            f"printed {show(' '.join(talk['printed'].split())[-100:])}"
            if talk["printed"].strip()
            else "printed nothing"
        )
        if advice is None:
            if given:
                hint = "test each answer against its own range, and leave the function as soon as one fails."
                return Problem(f"{printed}; one answer is not valid, so there should be no advice.", hint)
            if not talk["printed"].strip() and talk["asked"] <= 2:
                return Problem(f"{printed}.", "tell the person that their answer was not valid.")
            return None
        wanted = f'{printed}; it should print "You should: {advice}".'
        if given == [advice] and talk["asked"] == 2:
            return None
        if talk["asked"] > 2:
            return Problem(
                "asked a third question.", "call input() once for each answer, and keep what it returns."
            )
        if talk["returned"] and not given:
            return Problem(wanted, "this function talks to a person, so it prints its advice.")
        if not given and advice.lower() in talk["printed"].lower():
            return Problem(wanted, "the line must match exactly, with its capitals and its colon.")
        if not given:
            return Problem(
                wanted, "both answers are valid. The upcard comes first, and both ends of a range count."
            )
        return Problem(wanted, "advise takes the total first and the upcard second, both as numbers.")

    says = f"run_advisor(), with {show(upcard)} and then {show(total)} typed,"
    return Case(([upcard, total],), judge, probe=converse, says=says)


@check.exercise(
    "run_advisor",
    hints=[
        Hint(
            "input() returns text, and advise compares numbers. Convert each answer once you know it is valid.",
            lambda miss: "TypeError" in miss.error and "'str'" in miss.error,
        ),
        Hint("test what was typed before int() sees it.", lambda miss: "ValueError" in miss.error),
        Hint(
            "is_valid wants the text as it was typed, not a number.",
            lambda miss: "AttributeError" in miss.error,
        ),
    ],
)
def _run_advisor() -> list[Case]:
    return [
        conversation("9", "15", "Hit"),
        conversation("3", "14", "Stand"),
        conversation("2", "4", "Hit"),
        conversation("11", "21", "Stand"),
        *(conversation(upcard, "15", None) for upcard in ("1", "12", "king")),
        *(conversation("9", total, None) for total in ("3", "22", "lots")),
    ]
