"""Asks a student's strategy function about every hand, and holds it to one answer for each."""

import random
from collections.abc import Callable, Sequence

from blackjack_course.errors import InputError

Hand = tuple[int, int, bool]  # the total, the upcard, and whether the total is soft

# How many more times each hand is asked about. A function that was seen to use `random` is asked more often.
REPEATS, REPEATS_IF_RANDOM = 7, 200


def steady_answers(ask: Callable[[int, int, bool], str], hands: Sequence[Hand], name: str) -> dict[Hand, str]:
    """What `ask(total, upcard, soft)` says to each hand. Refused if it does not always say the same."""
    state = random.getstate()
    answers = {hand: ask(*hand) for hand in hands}
    for _ in range(REPEATS if random.getstate() == state else REPEATS_IF_RANDOM):
        for (total, upcard, soft), answer in answers.items():
            if ask(total, upcard, soft) != answer:
                raise InputError(
                    f"{name} gave different answers for {'soft ' * soft}total {total} against upcard {upcard}. "
                    "A strategy must always give one answer for the same hand: take out random numbers, "
                    "and anything that it remembers between calls."
                )
    return answers
