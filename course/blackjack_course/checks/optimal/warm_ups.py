"""Lesson 09's warm-ups."""

from blackjack_course.checks import Case, Hint
from blackjack_course.checks.authoring.evidence import raised, wrote
from blackjack_course.checks.authoring.known_results import every_miss, gives, times
from blackjack_course.checks.optimal.exercises import check
from blackjack_course.checks.optimal.shared_hints import ONE_CARD, WEIGHTS
from blackjack_course.checks.running.comparing import same

BASE_CASE = Hint(
    "the calls never stop. Write the base case first, and hand every call a position that is nearer to it.",
    raised("RecursionError"),
)


def _still_calls(name: str) -> Hint:
    return Hint(f"your copy still calls `{name}`. A recursion calls itself.", wrote(rf"\*\s*{name}\("))


@check.warm_up(
    "average_prize",
    hints=[
        Hint(
            "the prizes are not equally likely. Multiply each by its own chance, and do not divide.",
            every_miss(lambda miss: same(miss.got, sum(miss.args[0]) / len(miss.args[0]))),
        )
    ],
)
def _average_prize() -> list[Case]:
    return [Case(({10: 0.25, -2: 0.75},), 1), Case(({5: 1},), 5), Case(({4: 0.1, 0: 0.3, -1: 0.6},), -0.2)]


@check.warm_up(
    "no_six_chance",
    hints=[BASE_CASE, Hint("with no rolls there is no six for certain, and certain is 1.", gives((0,), 0))],
)
def _no_six_chance() -> list[Case]:
    return [Case((rolls,), chance) for rolls, chance in {0: 1, 1: 5 / 6, 2: 25 / 36, 4: 625 / 1296}.items()]


@check.warm_up(
    "spinner_chance",
    hints=[
        BASE_CASE,
        _still_calls("end_chance"),
        Hint("each step has its own chance, which is `SPINNER[step]`.", gives((4, 6), 0.5)),
    ],
)
def _spinner_chance() -> list[Case]:
    chances = {(5, 5): 1, (6, 5): 0, (4, 6): 0.3, (4, 7): 0.2, (3, 6): 0.35, (0, 5): 0.58625}
    return [Case(question, chance) for question, chance in chances.items()]


@check.warm_up(
    "boosted_chance",
    hints=[
        BASE_CASE,
        _still_calls("spinner_chance"),
        Hint(
            "every step must start from the same position, so unpack `make_move` into new names.",
            wrote(r"\bsquare\s*,\s*boost\s*=\s*make_move"),
        ),
        Hint(
            "a boost that has been used is gone, so the next call needs the new boost.",
            wrote(r"\*\s*boosted_chance\(\w+,\s*boost\b"),
        ),
    ],
)
def _boosted_chance() -> list[Case]:
    chances = {(5, True, 5): 1, (7, False, 5): 0, (4, False, 7): 0.2, (4, True, 7): 0.7, (0, True, 5): 0.545}
    return [Case(question, chance) for question, chance in chances.items()]


@check.warm_up(
    "next_card_busts",
    hints=[
        *ONE_CARD,
        Hint(WEIGHTS, gives((12, False), 1 / 13)),
        Hint("21 is not a bust.", gives((12, False), 5 / 13)),
    ],
)
def _next_card_busts() -> list[Case]:
    chances = {(11, False): 0, (12, False): 4 / 13, (16, False): 8 / 13, (20, False): 12 / 13, (16, True): 0}
    return [Case(hand, chance) for hand, chance in chances.items()]


check.warm_up_value(
    "red_chance",
    0.625,
    hints=[
        Hint("that is a percentage. Give the fraction.", times(100)),
        Hint(
            "that was the chance before you were told. Divide it by what is left.",
            lambda miss: miss.got == 0.5,
        ),
    ],
)


@check.warm_up(
    "best_spin",
    hints=[
        BASE_CASE,
        _still_calls("quick_roll_value"),
        Hint("after each spin, take the better of that prize and the spins that are left.", gives((2,), 1.7)),
    ],
)
def _best_spin() -> list[Case]:
    return [Case((spins,), value) for spins, value in {0: 0, 1: 1.7, 2: 2.05, 3: 2.24, 5: 2.5136}.items()]
