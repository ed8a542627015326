"""Mistakes in the values of hitting and doubling, and in choosing a play.

Most are known by the very number that they give on one visible case.
"""

from blackjack_course.checks import Hint, Miss
from blackjack_course.checks.authoring.evidence import wrote
from blackjack_course.checks.authoring.known_results import both, either, every_miss, gives, times
from blackjack_course.checks.optimal.shared_hints import (
    ADD_UP,
    BY_THE_CARD,
    ONE_CARD,
    PAST_THE_END,
    SAME_HAND,
    SOFTNESS,
    WEIGHTS,
    calls_itself_for_ever,
    old_softness,
    only_hands_with_a_high_ace,
)

# The lesson's own rounded values of standing on 0 to 21, by upcard.
AGAINST = {
    6: (-0.154,) * 17 + (0.012, 0.283, 0.496, 0.704, 0.903),
    10: (-0.54,) * 17 + (-0.42, -0.178, 0.063, 0.555, 0.963),
}
HARD_20 = (20, False, AGAINST[10])
HARD_13 = (13, False, AGAINST[10])
HARD_9 = (9, False, AGAINST[6])


def _forgets_the_upcard(miss: Miss) -> bool:
    # Hitting 20 makes 21 once in 13, so the result shows what the answer took 21 to be worth.
    worth = [13 * other.got + 12 for other in miss.everything if other.args[:2] == (20, False)]
    return any(0.85 < value < 0.97 for value in worth)


HIT_VALUE = [
    *ONE_CARD,
    SAME_HAND,
    calls_itself_for_ever(
        "nobody hits again after a bust or on 21, so those two must not call the function.", lambda miss: True
    ),
    PAST_THE_END,
    Hint(
        "`standing` already holds the values of standing. Look one up: `standing[total]`.",
        wrote(r"stand_value\(\w+, standing\)"),
    ),
    Hint("use the `standing` that is handed in, in every call.", wrote(r"(?m)^\s.*AGAINST_\d")),
    Hint(
        "the same hand has another value against another upcard, so a memo's key must include `standing`.",
        both(_forgets_the_upcard, wrote(r"\[\(?total,\s*soft\)?\]|=\s*\(?total,\s*soft\)?\n")),
    ),
    Hint(ADD_UP, both(gives(HARD_20, 0.963 / 13), wrote(r"(?m)^\s*\w+ = [^+\n]*CHANCES\[\w+\] \*"))),
    Hint(
        "the line that adds to the sum is inside `else`, so a bust and a 21 are never added. "
        "Move it left, in line with `if`.",
        both(gives(HARD_20, 0), wrote(r"(?m)^( +)else:\n(\1 +.*\n)+\1 +\w+ \+=")),
    ),
    Hint(BY_THE_CARD, gives(HARD_20, 11 * 0.963 - sum(range(2, 11)))),
    Hint("a bust is worth -1: it loses the bet.", gives(HARD_20, 0.963 / 13)),
    Hint(
        "21 can still be tied, so it is worth `standing[21]`, and not a whole win.", gives(HARD_20, -11 / 13)
    ),
    Hint("21 is not a bust. It is worth standing on.", gives(HARD_20, -1)),
    Hint(WEIGHTS, either(*(gives(HARD_20, (0.963 - 9) / count) for count in (1, 10, 13)))),
    Hint(
        "after the card you stand on the new total, and not on the old one.",
        gives(HARD_13, -0.601307692308),
    ),
    Hint(
        "after a card that leaves you below 21, you choose again: you may hit once more, if that is better.",
        gives(HARD_13, -0.433615384615),
    ),
    Hint(
        "this always hits again, or picks the worse play. Below 21, take the larger of standing and hitting.",
        gives(HARD_13, -0.746329636699),
    ),
    Hint(SOFTNESS, both(only_hands_with_a_high_ace, old_softness)),
    Hint("start with hard 20, which needs no recursion, and then hard 19. Follow the table for each card."),
]

DOUBLE_VALUE = [
    *ONE_CARD,
    PAST_THE_END,
    Hint(BY_THE_CARD, gives(HARD_20, 2 * (11 * 0.963 - sum(range(2, 11))))),
    Hint("the bet is doubled, so every result counts twice.", every_miss(times(1 / 2))),
    Hint("the results are doubled twice. Double each one, or their sum, but not both.", every_miss(times(2))),
    Hint(
        "the sum is doubled again after every card. Double it once, after the loop.",
        gives(HARD_9, -22.9741538462),
    ),
    Hint(
        "a bust loses the whole doubled bet.",
        either(gives(HARD_20, (2 * 0.963 - 12) / 13), gives(HARD_20, 2 * 0.963 / 13)),
    ),
    Hint("21 is not a bust. It is worth standing on.", gives(HARD_20, -2)),
    Hint(WEIGHTS, either(*(gives(HARD_20, 2 * (0.963 - 9) / count) for count in (1, 10, 13)))),
    Hint("after the card you stand on the new total, and not on the old one.", gives(HARD_9, -0.308)),
    Hint(
        "a bust is doubled twice. Double each result, or their sum, but not both.",
        gives(HARD_20, (2 * 0.963 - 48) / 13),
    ),
    Hint(
        "a bust needs its card's chance too, like every other result.",
        either(*(gives(HARD_20, 2 * 0.963 / 13 - loss) for loss in (18, 36))),
    ),
    Hint(
        "after its one card a doubled hand must stand, however low it is. It may not hit again.",
        gives(HARD_9, 0.391786982249),
    ),
    Hint(SOFTNESS, both(every_miss(lambda miss: miss.args[1]), old_softness)),
    Hint("work out hard 20 on paper, as in the example, and then follow your loop for the same hand."),
]

BEST_CODE = [
    Hint(
        'the only four codes are "S", "H", "Ds" and "Dh".',
        lambda miss: miss.got not in ("S", "H", "Ds", "Dh"),
    ),
    Hint(
        "`and` and `or` join two whole comparisons. To beat both plays, `double` must be compared with each.",
        wrote(r"double\s*>=?\s*\(?(stand|hit)\s+(and|or)\s+(hit|stand)\s*[):]"),
    ),
    Hint(
        "when values are equal, standing comes before hitting, and both before doubling.",
        every_miss(lambda miss: len(set(miss.args)) < 3),
    ),
    Hint(
        "the small letter is the second choice: the better of hitting and standing.",
        every_miss(lambda miss: miss.got[0] == miss.expected[0] == "D"),
    ),
    Hint(
        "doubling must beat both of the other plays.",
        every_miss(lambda miss: miss.got[0] == "D" != miss.expected[0]),
    ),
    Hint(
        "doubling is best here, but another test answers first. Ask about doubling before the others.",
        every_miss(lambda miss: miss.got == miss.expected[1:].upper()),
    ),
    Hint("the best play has the highest value, even if all three are below zero."),
]
