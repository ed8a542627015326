"""The mistakes that lesson 10's checks can name in counting cards."""

from collections.abc import Callable

from blackjack_course.checks import Hint, Miss
from blackjack_course.checks.authoring.evidence import Test, raised, wrote
from blackjack_course.checks.authoring.known_results import both, either, every_miss, rounded, times
from blackjack_course.checks.betting.probes import SHUFFLE, running_after, true_count_after
from blackjack_course.checks.running.comparing import same


def _only_ranks(*ranks: str) -> Test:
    """Some of these ranks are wrong when they are alone, and no other rank is."""

    def holds(miss: Miss) -> bool:
        lists = [other.args[-1] for other in miss.everything if other.case.probe in (None, running_after)]
        wrong = {cards[0] for cards in lists if len(cards) == 1}
        return bool(wrong) and wrong <= set(ranks)

    return holds


_RANK_IS_TEXT = Hint(
    "ranks are text, and J, Q, K and A are not digits: card_value knows them all.",
    either(raised("ValueError", "int()"), raised("not supported between", "'str'", "'int'")),
)
_RANKS = [
    _RANK_IS_TEXT,
    Hint(
        'text is compared letter by letter, so "10" comes before "6". Compare the numbers from card_value.',
        wrote(r"[<>]=?\s*[\"']\d"),
    ),
    Hint('the rank "10" counts -1, like the other ten-value cards.', _only_ranks("10")),
    Hint("every ten-value card counts -1, and so does the ace.", _only_ranks("10", "J", "Q", "K", "A")),
    Hint(
        "2 to 6 count +1, and 7, 8 and 9 count nothing. Check the boundaries.",
        _only_ranks("2", "6", "7", "8", "9"),
    ),
    Hint(
        "low cards count +1: once they have gone, the shoe is better for the player.",
        every_miss(times(-1)),
    ),
]

RUNNING_COUNT = [
    Hint("with no cards seen, the count is 0.", every_miss(lambda miss: not miss.args[0])),
    *_RANKS,
    Hint(
        "single cards are right, but a list is not. Start the count once, above the loop, and add every card to it.",
        every_miss(lambda miss: len(miss.args[0]) > 1),
    ),
    Hint("try your function on lists of one card: a low one, a middle one, a ten and an ace."),
]


def _true_counts(test: Callable[[float, float, int, int], bool]) -> Test:
    """The running count is right, and `test(got, right, decks, cards seen)` holds for every wrong true count."""

    def holds(miss: Miss) -> bool:
        decks, events = miss.args
        seen = events[::-1].index(SHUFFLE) if SHUFFLE in events else len(events)
        return miss.case.probe is true_count_after and test(miss.got, miss.expected, decks, seen)

    return every_miss(holds)


def _decks_used(got: float, right: float, decks: int, seen: int) -> float:
    """What the answer divided the running count by."""
    return right * (decks - seen / 52) / got


def _skips_middle_cards(miss: Miss) -> bool:
    decks, events = miss.args
    cards = events[len(events) - events[::-1].index(SHUFFLE) :] if SHUFFLE in events else events
    counted = [card for card in cards if card not in ("7", "8", "9")]
    return same(_decks_used(miss.got, miss.expected, decks, len(cards)), decks - len(counted) / 52)


CARD_COUNTER = [
    Hint(
        "inside a method, what the counter remembers is reached through `self`, as in `self.running`.",
        raised("UnboundLocalError", "'running'"),
    ),
    Hint(
        "whatever a method needs must first be stored on `self` in __init__, under the same name.",
        raised("AttributeError", "'CardCounter' object has no"),
    ),
    Hint(
        'running_count takes a list. Handed the bare text "10", it reads the cards "1" and "0".',
        both(raised("Error"), wrote(r"running_count\(card\)")),
    ),
    Hint(
        "the decks unseen may be a fraction, so do not round them down with `//` or `int`.",
        both(raised("ZeroDivisionError"), wrote(r"//|\bint\(")),
    ),
    Hint(
        'running_count takes a list. Handed the bare text "10", it reads the cards "1" and "0".',
        both(_only_ranks("10"), wrote(r"running_count\(card\)")),
    ),
    *_RANKS,
    Hint(
        "a shuffle puts every card back, so `self.running` starts again.",
        both(
            every_miss(lambda miss: SHUFFLE in miss.args[1]),
            lambda miss: any(other.case.probe is running_after for other in miss.everything),
        ),
    ),
    Hint(
        "after a shuffle the shoe is full again, so the number of cards left starts again too.",
        every_miss(lambda miss: SHUFFLE in miss.args[1]),
    ),
    Hint(
        "each card is added to this counter's own `self.running`. It does not replace it.",
        both(wrote(r"self\.running\s*=\s*running_count\(\[card"), lambda miss: len(miss.args[1]) > 1),
    ),
    Hint(
        "Python divides from left to right, so `a / b / 52` makes the result smaller. Put brackets around the decks.",
        _true_counts(lambda got, right, decks, seen: same(got * 52 * 52, right)),
    ),
    Hint(
        "that is the count for each card. Turn the unseen cards into decks before you divide.",
        _true_counts(lambda got, right, decks, seen: same(got * 52, right)),
    ),
    Hint("do not round the true count.", both(_true_counts(lambda *_: True), every_miss(rounded))),
    Hint(
        "divide by the decks still unseen, not by the whole shoe: every card seen makes one fewer.",
        _true_counts(lambda *args: same(_decks_used(*args), args[2])),
    ),
    Hint(
        "a 7, 8 or 9 leaves the count alone, but it has still left the shoe.", every_miss(_skips_middle_cards)
    ),
    Hint(
        "the shoe starts with 52 cards for each deck.",
        _true_counts(lambda *args: same(_decks_used(*args), 1 - args[3] / 52)),
    ),
    Hint(
        "divide by the decks still unseen, and not by those already seen.",
        _true_counts(lambda *args: same(_decks_used(*args), args[3] / 52)),
    ),
    Hint("make a counter in a cell of your own, show it one card at a time, and print what it remembers."),
]

COUNT_LED = [
    Hint("the bet never goes above 12.", every_miss(lambda miss: miss.got > miss.expected == 12)),
    Hint(
        "for any count below 2, the bet is 1: it is always at least 1.", every_miss(lambda miss: miss.got < 1)
    ),
    Hint(
        "round the true count down first, with `int`. `round` goes to the nearest whole number, so 2.9 becomes 3.",
        both(every_miss(lambda miss: miss.args[2] % 1), wrote(r"\bround\(")),
    ),
    Hint(
        "whole counts are right, but those between them are not. Round the true count down first, "
        "and use the rounded number from then on.",
        every_miss(lambda miss: miss.args[2] % 1),
    ),
    Hint(
        "every count of 7 or more gets the top bet, which is 12.",
        every_miss(lambda miss: miss.expected == 12),
    ),
    Hint("a count of exactly 2 already bets 2.", every_miss(lambda miss: miss.args[2] == 2)),
    Hint(
        "the steps of 2 are right, but they start one count too early or too late. A count of 2 bets 2.",
        every_miss(lambda miss: abs(miss.got - miss.expected) == 2),
    ),
    Hint(
        "every step is 1 too high. `*` is done before `-`, so a subtraction that comes first needs brackets.",
        both(every_miss(lambda miss: miss.got == miss.expected + 1), wrote(r"\*.*-\s*1\b|-\s*1\s*\*")),
    ),
    Hint(
        "`max` picks the larger number. To keep the bet within 12, you want the smaller.",
        both(every_miss(lambda miss: miss.got >= 12), wrote(r"max\(.*12")),
    ),
    Hint("the last bet and result play no part.", every_miss(lambda miss: miss.args[:2] != (1, 0))),
    Hint(
        "try each column of the table, and then a count below it, one above it and one between two columns."
    ),
]
