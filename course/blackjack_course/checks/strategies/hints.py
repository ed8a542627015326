"""The mistakes that people make in lesson 06's strategies and house edge, and how each shows."""

from collections.abc import Callable
from typing import Any

from blackjack_course.checks import Hint, Miss
from blackjack_course.checks.authoring.evidence import code_of, wrote
from blackjack_course.checks.running.comparing import same

Evidence = Callable[[Miss], bool]


def _only(test: Callable[[int, int, Any], Any]) -> Evidence:
    """Whether `test(total, upcard, play)` holds for every wrong play."""
    return lambda miss: all(
        not other.error and test(other.args[0], other.args[1], other.got) for other in miss.everything
    )


def _wrong_on(miss: Miss, *hands: tuple[int, int]) -> bool:
    return set(hands) <= {other.args for other in miss.everything}


def strategy_hints(first: int, last: int, high: int) -> list[Hint]:
    """For a strategy in which, on the totals `first` to `last`, upcards from `high` on make a difference."""

    def stands_only_on(wrong: int) -> Evidence:
        return _only(lambda total, upcard, play: (total, play) == (wrong, "Stand"))

    hits_too_often = _only(lambda total, upcard, play: play == "Hit")
    return [
        Hint(
            'the only two answers are "Hit" and "Stand".',
            lambda miss: not miss.error and miss.got not in ("Hit", "Stand"),
        ),
        Hint(
            "a total cannot equal two numbers at once. Join the two whole comparisons with `or`, in brackets.",
            lambda miss: (
                not miss.error and wrote(r"total *== *\d+ +and +(total *== *)?\d+ *(\)|:|and)")(miss)
            ),
        ),
        Hint(
            "the dealer's ace arrives as 11: the number, and the highest upcard. Only plays against it are wrong.",
            _only(lambda total, upcard, play: upcard == 11),
        ),
        Hint(
            f"only plays against {high} are wrong. The table's second rule includes {high} itself.",
            _only(lambda total, upcard, play: (upcard, play) == (high, "Stand")),
        ),
        Hint(
            "on these totals the choice depends on the upcard too. If you mix `and` with `or`, use brackets: "
            "`and` is worked out first.",
            lambda miss: (
                _only(lambda total, upcard, play: first <= total <= last and play == "Hit")(miss)
                and _wrong_on(miss, (miss.args[0], 2), (miss.args[0], high - 1))
            ),
        ),
        Hint(
            f"the upcards that make a difference start at {high}, and you start lower.",
            _only(lambda total, upcard, play: first <= total <= last and play == "Hit"),
        ),
        *(
            Hint(
                f"only {total} is wrong, so look at its boundary: "
                "`<` and range leave their end out, and `<=` takes it in.",
                stands_only_on(total),
            )
            for total in sorted({first - 1, first, last})
        ),
        Hint(
            f"the totals on which it may hit end at {last}, and yours go higher.",
            _only(lambda total, upcard, play: total > last and upcard >= high and play == "Hit"),
        ),
        Hint(
            "the table's second rule hits only when its total and its upcard both fit. That is `and`, not `or`.",
            lambda miss: (
                hits_too_often(miss)
                and _wrong_on(miss, (first, 2), (21, 10))
                and not _wrong_on(miss, (21, 2))
            ),
        ),
        Hint(
            "the test of the upcard is the wrong way round: it hits against the high cards.",
            lambda miss: (
                _only(lambda total, upcard, play: first <= total <= last)(miss)
                and _wrong_on(miss, (first, 2), (first, 11))
            ),
        ),
        Hint(
            "follow this hand through your function, and then through the table. "
            "The lesson's grid marks every wrong play."
        ),
    ]


def _gives(change: Callable[[float, dict[str, int], int], Any]) -> Evidence:
    """Whether the result is what `change(right edge, counts, rounds)` gives."""

    def holds(miss: Miss) -> bool:
        counts = miss.args[0]
        rounds = sum(counts.values()) - counts["naturals"]
        return not miss.error and same(miss.got, change(miss.expected, counts, rounds))

    return holds


def _always(evidence: Evidence) -> Evidence:
    return lambda miss: (
        evidence(miss) and all(evidence(other) for other in miss.everything if not other.error)
    )


def _rounded(miss: Miss) -> bool:
    return bool(miss.got) and any(same(miss.got, round(miss.expected, places)) for places in range(1, 6))


_sign_reversed = _gives(lambda edge, counts, rounds: -edge)
_in_percent = _gives(lambda edge, counts, rounds: 100 * edge)
_gain_in_percent = _gives(lambda edge, counts, rounds: -100 * edge)
_sign_dropped = _gives(lambda edge, counts, rounds: abs(edge))
_only_gain_divided = _gives(
    lambda edge, counts, rounds: counts["losses"] - (counts["losses"] - edge * rounds) / rounds
)
_divided_by_wins_alone = _gives(
    lambda edge, counts, rounds: edge * rounds / counts["wins"] + counts["losses"] + counts["ties"]
)
_PAID_TWICE = (
    "a natural pays 1.5 bets, and is already counted once among the wins. How much is still owed for it?"
)
_TIES = "a tie is a round too. It moves no money, but it belongs in the number that you divide by."

HOUSE_EDGE = [
    Hint(
        'the keys of `counts` are "wins", "losses", "ties" and "naturals". Work out anything else from those.',
        lambda miss: miss.error.startswith("KeyError"),
    ),
    Hint(_TIES, lambda miss: miss.error.startswith("ZeroDivisionError") and miss.args[0]["ties"]),
    Hint(
        "when the player gains, the edge is negative. Keep its sign.",
        _always(_sign_dropped),
    ),
    Hint(
        "the sign is reversed. The house edge is positive when the player loses money.",
        _always(_sign_reversed),
    ),
    Hint(
        "that is the percentage. Return the fraction, and leave multiplying by 100 to whatever shows it.",
        _always(_in_percent),
    ),
    Hint("that is the player's gain, in percent. Return the loss, as a fraction.", _always(_gain_in_percent)),
    Hint(_TIES, _always(_gives(lambda edge, counts, rounds: edge * rounds / (rounds - counts["ties"])))),
    Hint(
        "naturals are already among the wins, so they are not extra rounds.",
        _always(_gives(lambda edge, counts, rounds: edge * rounds / (rounds + counts["naturals"]))),
    ),
    Hint(
        "that is the loss over all the rounds. The edge is the loss per round.",
        _always(_gives(lambda edge, counts, rounds: edge * rounds)),
    ),
    Hint(
        "there are not always 200 rounds. Work their number out from the counts.",
        _always(_gives(lambda edge, counts, rounds: edge * rounds / 200)),
    ),
    Hint(
        "a natural pays 1.5 bets, and you pay it like any other win.",
        _always(_gives(lambda edge, counts, rounds: edge + counts["naturals"] / 2 / rounds)),
    ),
    Hint(_PAID_TWICE, _always(_gives(lambda edge, counts, rounds: edge - counts["naturals"] / rounds))),
    Hint(_PAID_TWICE, _always(_gives(lambda edge, counts, rounds: edge - counts["naturals"] / 2 / rounds))),
    Hint(
        "`//` drops everything after the point. Divide with `/`.",
        lambda miss: not miss.error and "//" in code_of(miss),
    ),
    Hint(
        "`/` is worked out before `-`, so only the last part is divided. Put brackets around the whole loss.",
        _always(_only_gain_divided),
    ),
    Hint(
        "`/` is worked out before `+`, so this divides by the wins alone. Put brackets around the sum of the rounds.",
        _always(_divided_by_wins_alone),
    ),
    Hint(
        "nobody can lose or gain that much per round. Put brackets around the whole loss before you divide it.",
        lambda miss: abs(miss.got) > 1.5,
        general=True,
    ),
    Hint("work out the bets that the player lost in all, then divide all of that by every round played."),
]


def edge_is_near(miss: Miss) -> bool:
    """The right edge in the wrong form, or the right calculation without its brackets."""
    forms = (
        _sign_reversed,
        _in_percent,
        _gain_in_percent,
        _rounded,
        _only_gain_divided,
        _divided_by_wins_alone,
    )
    return any(form(miss) for form in forms)
