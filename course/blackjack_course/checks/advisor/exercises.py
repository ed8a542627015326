"""Visible checks for lesson 01."""

from blackjack_course.checks import Case, Checker, Hint
from blackjack_course.checks.advisor.talks import conversation
from blackjack_course.checks.authoring.evidence import raised

check = Checker(__package__)


@check.exercise(
    "card_value",
    hints=[
        Hint("int() only understands digits, so no letter may reach it.", raised("ValueError", "int()")),
        Hint(
            "there are three kinds of rank: the ace, the faces and the numbers. Which branch does this one take?"
        ),
    ],
    forbid=["game.cards.hand_total"],
)
def _card_value() -> list[Case]:
    numbers = [Case((str(value),), value) for value in range(2, 11)]
    return [*numbers, Case(("J",), 10), Case(("Q",), 10), Case(("K",), 10), Case(("A",), 11)]


@check.exercise(
    "zone",
    hints=[Hint("hold each condition against the table: `<` leaves its number out, and `<=` takes it in.")],
)
def _zone() -> list[Case]:
    samples = {
        "Safe": [4, 5, 10, 11],
        "Stiff": [12, 13, 14, 15, 16],
        "Strong": [17, 18, 19, 20, 21],
        "Bust": [22, 23, 29, 30],
    }
    return [Case((total,), word) for word, totals in samples.items() for total in totals]


@check.exercise(
    "advise",
    hints=[
        Hint(
            "find this total's row in the table, then follow it through your code: the first true branch wins."
        )
    ],
)
def _advise() -> list[Case]:
    # Some upcards for each total, chosen so that every row of the lesson's table meets every upcard.
    hits = {
        4: [5, 11], 5: [2], 6: [6], 7: [3], 8: [4, 8], 9: [7], 10: [2, 6, 10], 11: [2, 4, 5, 6, 7, 9, 10, 11],
        12: [2, 3, 7, 8, 9, 10, 11], 13: [7, 8, 9, 10, 11], 14: [7, 8, 11], 15: [7, 9, 10, 11],
        16: [7, 8, 9, 10, 11],
    }  # fmt: skip
    stands = {
        12: [4, 5, 6], 13: [2, 3, 4, 5, 6], 14: [2, 4, 6], 15: [2, 3, 6], 16: [2, 3, 5, 6],
        17: [2, 3, 6, 7, 8, 9, 10, 11], 18: [4, 7, 11], 19: [5, 9], 20: [8], 21: [2, 10, 11],
    }  # fmt: skip
    cases = [
        Case((total, upcard), advice)
        for advice, hands in (("Hit", hits), ("Stand", stands))
        for total, upcards in hands.items()
        for upcard in upcards
    ]
    return sorted(cases, key=lambda case: case.args)


@check.exercise(
    "is_valid",
    hints=[
        Hint(
            "int() crashes on text that is not a whole number, so ask whether it is one first.",
            raised("ValueError", "int()"),
        ),
        Hint("follow this text through your code: spaces off, then digits only, then both limits."),
    ],
)
def _is_valid() -> list[Case]:
    junk = ("ace", "7.5", "", " ", "1 0", "7a", "a7", "-8", "?")
    return [
        *(Case((text, 2, 11), True) for text in ("7", "2", "11", " 7 ", "7 ", "  7")),
        *(Case((text, 2, 11), False) for text in ("1", "0", "12", " 12 ", *junk)),
        *(Case((text, 4, 21), True) for text in ("15", "21")),
        Case(("3", 4, 21), False),
        Case(("100", 10, 21), False),
        Case(("0", 0, 5), True),
        Case(("120", 18, 120), True),
    ]


@check.exercise(
    "run_advisor",
    hints=[
        Hint(
            "input() returns text. Convert each answer to a number once you know that it is valid.",
            raised("TypeError", "not supported between", "'str'", "'int'"),
        ),
        Hint(
            "ask, test the answer, and stop if it is not valid; do that twice; then print what advise returns."
        ),
    ],
)
def _run_advisor() -> list[Case]:
    return [
        conversation("9", "15", "Hit"),
        conversation("3", "14", "Stand"),
        conversation("2", "4", "Hit"),
        conversation("10", "9", "Hit"),
        conversation("11", "21", "Stand"),
        *(conversation(upcard, "15", None) for upcard in ("1", "12", "king", "", "7.5")),
        *(conversation("9", total, None) for total in ("3", "22", "lots", "", "14.5")),
    ]
