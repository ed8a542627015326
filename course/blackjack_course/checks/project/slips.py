"""Mistakes that the project can name, because it can work out what each one would give."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from blackjack_course.casino import game
from blackjack_course.casino.rules import Casino
from blackjack_course.checks import Case, Hint, Miss
from blackjack_course.checks.authoring.evidence import always
from blackjack_course.checks.project.hands import right_answer
from blackjack_course.checks.running.comparing import same

# What to say of a mistake, and the answer as it would be with that mistake.
Slip = tuple[str, Callable[..., Any]]
# The lists of cases that an answer is run on, one list at a time.
Runs = Sequence[Sequence[Case]]


def hints_for_slips(slips: Sequence[Slip], runs: Runs, fits: Callable[[Any, Any], bool] = same) -> list[Hint]:
    """Each hint holds if its mistake gives every wrong result, and also passes every case that the answer passed."""

    def explains(mistaken: Callable[..., Any], miss: Miss) -> bool:
        if miss.error or not always(lambda each: fits(each.got, mistaken(*each.args)))(miss):
            return False
        missed = {each.case for each in miss.everything}
        passed = [case for run in runs if miss.case in run for case in run if case not in missed]
        return all(_passes(case, mistaken(*case.args)) for case in passed if not case.probe)

    return [Hint(hint, partial(explains, mistaken), sure=True) for hint, mistaken in slips]


def _passes(case: Case, got: Any) -> bool:
    return case.expected(got) is None if callable(case.expected) else same(got, case.expected)


def misread_rules(casino: Casino, answer_at: Callable[..., Any]) -> list[Slip]:
    """`answer_at` takes a casino, and then the exercise's arguments."""
    return [(hint, partial(answer_at, other)) for hint, other in other_rules(casino) if other != casino]


def other_rules(casino: Casino) -> Iterator[tuple[str, Casino]]:
    """The casino with one rule misread, and what to say of it."""
    usual = Casino()
    yield (
        f"a total of exactly {casino.limit} is not bust: `<` leaves its number out.",
        replace(casino, limit=casino.limit - 1),
    )
    yield f"a total is bust above {casino.limit} here, not above 21.", replace(casino, limit=usual.limit)
    yield f"an ace's high value is {casino.ace} here, not 11.", replace(casino, ace=usual.ace)
    yield (
        f"the ace already counts 1, so counting it as {casino.ace} adds only {casino.ace - 1}.",
        replace(casino, ace=casino.ace + 1),
    )
    yield f"the rank {casino.face} counts {casino.face_value} here, not 10.", replace(casino, face_value=10)
    soft = "hits" if casino.hits_soft else "stands on"
    yield f"your dealer {soft} a soft {casino.dealer_stops}.", replace(casino, hits_soft=not casino.hits_soft)
    for stop in (usual.dealer_stops, casino.dealer_stops - 1, casino.dealer_stops + 1):
        for hits_soft in (False, True):
            hint = f"your dealer hits a hard {casino.dealer_stops - 1}, and stands on a hard {casino.dealer_stops}."
            if stop != casino.dealer_stops:
                yield hint, replace(casino, dealer_stops=stop, hits_soft=hits_soft)
    yield f"a natural wins {casino.payout:g} here.", replace(casino, payout=usual.payout)
    for tie in (usual.tie, -casino.tie):
        yield "read what equal totals bring, in line 6 of your placard.", replace(casino, tie=tie)
    for count in (usual.cards_to_win, casino.cards_to_win - 1, casino.cards_to_win + 1):
        yield (
            f"a hand of {casino.cards_to_win} cards wins here, unless it is bust.",
            replace(casino, cards_to_win=count),
        )
    yield (
        "one of your results has a sentence that starts with But. Your code leaves it out, or never reaches it.",
        replace(casino, twist=""),
    )


def slips_in_the_game(casino: Casino, name: str) -> list[Slip]:
    """Mistakes in the code, by a student who has read every rule well."""
    right = partial(right_answer, casino, name)

    def low(cards: list[str]) -> int:
        return game.totals(casino, cards)[-1]

    def ace_only_at(place: int, cards: list[str]) -> int:
        return game.total(casino, cards) if cards[place] == "A" else low(cards)

    def any_ace_is_soft(cards: list[str], shoe: list[str]) -> list[str]:
        hand = right(cards, shoe)
        if casino.hits_soft and "A" in hand and game.total(casino, hand) == casino.dealer_stops:
            return [*cards, *shoe][: len(hand) + 1]
        return list(hand)

    def cards_before_bust(player: list[str], dealer: list[str]) -> Any:
        return 1 if len(player) >= casino.cards_to_win else right(player, dealer)

    def natural_always_wins(player: list[str], dealer: list[str]) -> Any:
        return casino.payout if game.is_natural(casino, player) else right(player, dealer)

    one_place = "the ace may be anywhere in the hand, and your code looks at only one card."
    slips: dict[str, list[Slip]] = {
        "best_total": [
            ("only a hand with an ace can count higher, so test has_ace.", lambda low, _: right(low, True))
        ],
        "hand_total": [
            ("every ace still counts 1 in this total. Ask best_total whether one counts more.", low),
            (one_place, partial(ace_only_at, 0)),
            (one_place, partial(ace_only_at, -1)),
        ],
        "is_natural": [
            (
                "a natural has exactly two cards, so test the length of the list.",
                lambda cards: {1, 10} <= {casino.values[rank] for rank in cards},
            ),
            (
                "a natural need not total 21 here. Look at its two cards, not at their total.",
                lambda cards: len(cards) == 2 and game.total(casino, cards) == 21,
            ),
            ("the ace may also come second.", lambda cards: right(cards) and cards[0] == "A"),
            ("the ace may also come first.", lambda cards: right(cards) and cards[1] == "A"),
        ],
        "dealer_turn": [
            (
                "pop() takes the last card. Take each card from the front, with pop(0).",
                lambda cards, shoe: right(cards, shoe[::-1]),
            ),
            (
                "your dealer takes one card at most. Keep asking with `while`.",
                lambda cards, shoe: right(cards, shoe)[:3],
            ),
            ("a hand with an ace is only soft while that ace counts more than 1.", any_ace_is_soft),
        ],
        "settle": [
            (
                f"a bust hand loses, even with {casino.cards_to_win} cards. Test line 2 before line 3.",
                cards_before_bust,
            ),
            ("two naturals are a tie, so yours wins only if the dealer has none.", natural_always_wins),
        ],
    }
    return slips[name]
