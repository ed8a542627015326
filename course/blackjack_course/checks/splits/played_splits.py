"""Judges the hands of a split, and names the rule that a wrong pair of hands breaks."""

from typing import Any

from blackjack_course.checks import Case, Hint, Miss, Problem
from blackjack_course.checks.authoring.evidence import raised, wrote
from blackjack_course.checks.authoring.known_results import both
from blackjack_course.checks.running.comparing import same, show
from blackjack_course.checks.splits.probes import choice, split_hands
from blackjack_course.game import hand_total

Hands = list[list[str]]


def played(pair: list[str], upcard: int, shoe: list[str], strategy: str, hands: Hands, *slips: Hands) -> Case:
    """A split that should end in these hands. `slips` are the hands that a small slip gives."""
    left = shoe[sum(map(len, hands)) - 2 :]

    def judge(got: dict[str, Any]) -> Problem | None:
        if not same(got["hands"], hands):
            text = f"returned {show(got['hands'])}; it should be {show(hands)}."
            if not _are_two_hands(got["hands"]):
                return Problem(
                    text, "return a list of two hands, each a list of ranks, once both are played."
                )
            return Problem(text, near=any(same(got["hands"], slip) for slip in slips))
        if not same(got["shoe"], left):
            hint = "take each card out of the shoe itself, and only when a hand needs it."
            return Problem(
                f"left {show(got['shoe'])} in the shoe; it should leave {show(left)}.", hint, near=True
            )
        return None

    says = f"play_split({show(pair)}, {upcard}, {show(shoe)}, {strategy})"
    return Case((pair, upcard, shoe, strategy), judge, probe=split_hands, says=says)


def _are_two_hands(got: Any) -> bool:
    return (
        isinstance(got, list | tuple)
        and len(got) == 2
        and all(isinstance(hand, list) and all(isinstance(card, str) for card in hand) for hand in got)
    )


def _hands(miss: Miss) -> Hands:
    return miss.got["hands"]


def _is_aces(miss: Miss) -> bool:
    return miss.args[0][0] == "A"


def _choice(miss: Miss, cards: list[str]) -> str:
    return choice(miss.args[3], hand_total(cards), miss.args[1])


def _hit_on(miss: Miss) -> Hands:
    """Each hand as it was whenever it took a card after its second."""
    return [hand[:size] for hand in _hands(miss) for size in range(2, len(hand))]


def _stopped_early(miss: Miss) -> Hands:
    unfinished = [hand for hand in _hands(miss) if hand_total(hand) < 21 and _choice(miss, hand) == "Hit"]
    return [] if _is_aces(miss) else unfinished


def _ignored_stand(miss: Miss) -> bool:
    return any(hand_total(hand) < 21 and _choice(miss, hand) == "Stand" for hand in _hit_on(miss))


def _never_removes(miss: Miss) -> bool:
    drawn = {card for hand in _hands(miss) for card in hand[1:]}
    return miss.got["shoe"] == miss.args[2] and drawn == {miss.args[2][0]}


def _dealt_both_first(miss: Miss) -> bool:
    first, second = _hands(miss)
    return [first[1], second[1]] == miss.args[2][:2] and first[2] != second[1]


def _asked_stale_total(miss: Miss) -> bool:
    totals = {total for total, _ in miss.got["asked"]}
    return bool(totals) and any(len(hand) > 2 and hand_total(hand) not in totals for hand in _hit_on(miss))


def _runs_on(miss: Miss) -> bool:
    return "pop from empty" in miss.error or (not miss.error and _ignored_stand(miss))


PLAY_SPLIT_HINTS = [
    Hint(
        '`list(card)` and `hand += card` take the text "10" apart, into "1" and "0". '
        "Start a hand with `[card]`, and add to it with `append`.",
        both(raised("'1' is not a card"), wrote(r"list\((card|pair\[)|(\+= *|extend\()shoe\.pop")),
    ),
    Hint(
        'the strategy answers with text, and any text counts as true, even "Stand". Compare its answer with "Hit".',
        both(_runs_on, lambda miss: "strategy(" in miss.source and not wrote("(?i)[\"'](hit|stand)")(miss)),
    ),
    Hint(
        'the strategy says "Hit" or "Stand", with a capital letter.',
        both(lambda miss: miss.error or miss.got, wrote("[\"'](hit|stand|HIT|STAND)[\"']")),
    ),
    Hint(
        "the strategy takes the total first, and then the upcard.",
        both(raised("pop from empty"), wrote(r"strategy\(upcard,")),
    ),
    Hint(
        "the shoe ran out, so a hand never stopped. Work out its total again after every card, "
        "and stop at 21 or more, whatever the strategy says.",
        raised("pop from empty"),
    ),
    Hint(
        "the strategy takes two numbers: the hand's total, and then the upcard.",
        raised("TypeError", "'list' and 'int'"),
    ),
    Hint(
        "the strategy takes the total first, and then the upcard.",
        lambda miss: miss.got["asked"][0][0] == miss.args[1] != miss.got["asked"][0][1],
    ),
    Hint(
        "each hand gets a second card before the strategy is asked.",
        lambda miss: min(map(len, _hands(miss))) < 2,
    ),
    Hint(
        "each card of the pair starts a new list of its own, in the order given.",
        lambda miss: (
            [hand[:1] for hand in _hands(miss)] != [[card] for card in miss.args[0]]
            or (_hands(miss)[0] == _hands(miss)[1] and len(_hands(miss)[0]) > 3 and not _never_removes(miss))
        ),
    ),
    Hint("`shoe[0]` looks at the front card, but leaves it there. Take it out.", _never_removes),
    Hint(
        "deal from the front of the shoe: pop() with no number takes the last card.",
        lambda miss: _hands(miss)[0][1] == miss.args[2][-1] != miss.args[2][0],
    ),
    Hint(
        'a card of the pair is a rank, so an ace is the text "A". Only `card_value` turns it into 11.',
        both(lambda miss: _is_aces(miss) and _hit_on(miss), wrote(r"(card|\])\s*[=!]=\s*11\b")),
    ),
    Hint(
        "split aces get one card each, whatever the strategy says.",
        lambda miss: _is_aces(miss) and _hit_on(miss),
    ),
    Hint("finish the first hand before the second gets its next card.", _dealt_both_first),
    Hint(
        "a hand of 21 or more takes no card, whatever the strategy says.",
        lambda miss: any(hand_total(hand) >= 21 for hand in _hit_on(miss)),
    ),
    Hint("ask the strategy again after every card, with the hand's new total.", _asked_stale_total),
    Hint(
        "a hand may need several cards, and `if` gives it one at most. Ask the strategy again after every card.",
        lambda miss: "while" not in miss.source and any(len(hand) == 3 for hand in _stopped_early(miss)),
    ),
    Hint(
        "only a hand that starts from a split ace stops early. One that draws an ace plays on.",
        lambda miss: all("A" in "".join(map("".join, _stopped_early(other))) for other in miss.everything),
    ),
    Hint("use the strategy that is handed in, `strategy`.", wrote(r"\b(basic|mimic)\(")),
    Hint("deal this case by hand, one card at a time, and find the first card on which your hands differ."),
]
