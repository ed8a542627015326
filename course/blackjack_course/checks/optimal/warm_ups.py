"""Lesson 09's warm-ups."""

from blackjack_course.checks import Case, Hint
from blackjack_course.checks.optimal.exercises import UNPACK, check


@check.warm_up(
    "average_prize", hints=[Hint("multiply each prize by its own chance, add up, and do not divide.")]
)
def _average_prize() -> list[Case]:
    return [Case(({10: 0.25, -2: 0.75},), 1), Case(({5: 1},), 5), Case(({4: 0.1, 0: 0.3, -1: 0.6},), -0.2)]


@check.warm_up("no_six_chance", hints=[Hint("with no rolls there is no six for certain, and certain is 1.")])
def _no_six_chance() -> list[Case]:
    return [Case((rolls,), chance) for rolls, chance in {0: 1, 1: 5 / 6, 2: 25 / 36, 4: 625 / 1296}.items()]


@check.warm_up(
    "spinner_chance",
    hints=[Hint("each step has its own chance, and the function calls itself, not `end_chance`.")],
)
def _spinner_chance() -> list[Case]:
    chances = {(5, 5): 1, (6, 5): 0, (4, 6): 0.3, (4, 7): 0.2, (3, 6): 0.35, (0, 5): 0.58625}
    return [Case(question, chance) for question, chance in chances.items()]


@check.warm_up(
    "boosted_chance",
    hints=[Hint("unpack `make_move` into two new names, and hand both to `boosted_chance`.")],
)
def _boosted_chance() -> list[Case]:
    chances = {(5, True, 5): 1, (7, False, 5): 0, (4, False, 7): 0.2, (4, True, 7): 0.7, (0, True, 5): 0.545}
    return [Case(question, chance) for question, chance in chances.items()]


@check.warm_up(
    "next_card_busts",
    hints=[UNPACK, Hint("start every card from the same hand, and add its own chance if it busts.")],
)
def _next_card_busts() -> list[Case]:
    chances = {(11, False): 0, (12, False): 4 / 13, (16, False): 8 / 13, (20, False): 12 / 13, (16, True): 0}
    return [Case(hand, chance) for hand, chance in chances.items()]


check.warm_up_value(
    "red_chance",
    0.625,
    hints=[Hint("divide the earlier chance by the chance that is left. Give a fraction.")],
)


@check.warm_up(
    "best_spin", hints=[Hint("after each spin, take the better of that prize and the spins that are left.")]
)
def _best_spin() -> list[Case]:
    return [Case((spins,), value) for spins, value in {0: 0, 1: 1.7, 2: 2.05, 3: 2.24, 5: 2.5136}.items()]
