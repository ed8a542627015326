"""The mistakes that lesson 02's checks can name, each with its evidence."""

from blackjack_course.checks import Hint, Miss
from blackjack_course.checks.authoring.evidence import Test, always, boolean_in_other_words, raised, wrote
from blackjack_course.game.cards import card_value, hand_total

ELEVEN_HAS_ROOM = "a low total of exactly 11 still has room for a high ace: that makes 21, which is no bust."


def _aces(miss: Miss) -> int:
    return int(miss.args[0].count("A"))


def _excess(miss: Miss) -> float:
    return float(miss.got - miss.expected)


def _wrong_at(miss: Miss, hand: str) -> bool:
    return any(other.args[0] == hand.split() for other in miss.everything)


def _without_aces(test: Test) -> Test:
    """The adding up is wrong even in the plainest hands, and all of them fit one mistake."""

    def holds(miss: Miss) -> bool:
        plain = [other for other in miss.everything if not _aces(other)]
        return len(plain) > 2 and all(map(test, plain))

    return holds


_only_21_is_wrong = always(lambda miss: hand_total(miss.args[0]) == 21)

ADDING_UP = [
    Hint(
        "ranks are text, and not all of them spell a number. card_value turns a rank into one.",
        lambda miss: raised("ValueError", "int()")(miss) or raised("TypeError", "'str'", "'int'")(miss),
    ),
    Hint("card_value takes one rank at a time: not a whole list, and not an index.", raised("is not a card")),
    Hint(
        "a `for` loop over the cards gives you each rank itself, and not its index.",
        raised("TypeError", "list indices"),
    ),
    Hint(
        "only the first card was counted. A return inside the loop ends the function on the first trip round.",
        _without_aces(lambda miss: miss.got == card_value(miss.args[0][0])),
    ),
    Hint(
        "only the last card was counted. Start the accumulator before the loop, and add to it inside.",
        _without_aces(lambda miss: miss.got == card_value(miss.args[0][-1])),
    ),
    Hint(
        "the first card was left out. Indexes start at 0.",
        _without_aces(lambda miss: -_excess(miss) == card_value(miss.args[0][0])),
    ),
    Hint(
        "the last card was left out. A range or a slice already stops before its end.",
        _without_aces(lambda miss: -_excess(miss) == card_value(miss.args[0][-1])),
    ),
    Hint(
        "every card adds 1 here. Only an ace does; the others add their value.",
        _without_aces(lambda miss: miss.got == len(miss.args[0])),
    ),
    Hint(
        "every total is 1 too high. An accumulator for a sum starts at 0.",
        _without_aces(lambda miss: _excess(miss) == 1),
    ),
]

LOW_TOTAL = [
    *ADDING_UP,
    Hint(
        'the whole list is compared with "A", and is never equal to it. Ask about the card that the loop is on.',
        wrote(r"""\bcards *[=!]= *["']A["']"""),
    ),
    Hint(
        'each ace counted 11, as card_value has it, but here every ace counts 1. Its rank is the text "A".',
        always(lambda miss: _excess(miss) == 10 * _aces(miss)),
    ),
    Hint(
        "each ace was added twice, as 1 and as 11. Only one of the two lines may run: that is what `else` is for.",
        always(lambda miss: _excess(miss) == 11 * _aces(miss)),
    ),
    Hint("the aces were left out. Each of them adds 1.", always(lambda miss: _excess(miss) == -_aces(miss))),
    Hint(
        "only one ace was lowered to 1. Every ace counts 1, however many there are.",
        always(lambda miss: _excess(miss) == 10 * (_aces(miss) - 1)),
    ),
    Hint(
        "this is the low total: an ace counts 1 even where 11 would fit.",
        always(lambda miss: _aces(miss) and _excess(miss) == 10 and miss.got <= 21),
    ),
    Hint(
        "in a hand with an ace, every card counted 1. Ask about the card that the loop is on, not the whole hand.",
        always(lambda miss: _aces(miss) and miss.got == len(miss.args[0])),
    ),
    Hint(
        "an ace throws away what was counted before it. Add 1 to the total; do not set the total to 1.",
        lambda miss: (
            miss.got == 1
            and not _wrong_at(miss, "A 6")
            and always(lambda one: "A" in one.args[0][1:] and _excess(one) < 0)(miss)
        ),
    ),
    Hint("every card adds its value once, and an ace adds 1."),
]


def _ace_too_high(miss: Miss) -> bool:
    return bool(_aces(miss)) and miss.got > 21 and _excess(miss) in range(10, 10 * _aces(miss) + 1, 10)


def _ace_too_low(miss: Miss) -> bool:
    return bool(_aces(miss)) and _excess(miss) == -10


HAND_TOTAL = [
    *ADDING_UP,
    Hint(ELEVEN_HAS_ROOM, lambda miss: miss.got == 11 and _only_21_is_wrong(miss)),
    Hint(
        "only a hand that holds an ace can gain the extra 10.",
        lambda miss: not _aces(miss) and _excess(miss) == 10,
    ),
    Hint(
        "only a hand that holds an ace can drop by 10.",
        lambda miss: not _aces(miss) and miss.expected > 21 and _excess(miss) == -10,
    ),
    Hint(
        "an ace is already counted as 1, so making it 11 adds 10, and not 11.",
        lambda miss: _aces(miss) and _excess(miss) == 1 and not _wrong_at(miss, "A 6 9"),
    ),
    Hint(
        "a bust hand has a total like any other: return the number.",
        always(lambda miss: miss.expected > 21 and miss.got in (0, -1, 21, "Bust", "bust")),
    ),
    Hint(
        "two aces as 11 already make 22, so at most one of them is ever high.",
        lambda miss: miss.args[0] == ["A", "A"] and miss.got == 22 and not _wrong_at(miss, "A 6 9"),
    ),
    Hint(
        "your test for room forgets the 10 that is about to be added. It is the total with that 10 "
        "which must be 21 or less.",
        lambda miss: (
            always(lambda one: _aces(one) and _excess(one) == 10 and one.expected <= 21)(miss)
            and _wrong_at(miss, "8 4 A")
        ),
    ),
    Hint(
        "an ace may count 11 only if the whole hand, later aces included, stays at 21 or less. "
        "Several may have to count 1.",
        _ace_too_high,
    ),
    Hint(
        "the aces need not all count the same. However many there are, one can be 11 while the others are 1.",
        always(lambda miss: _aces(miss) > 1 and _ace_too_low(miss)),
    ),
    Hint(
        "the ace is raised only when that makes exactly 21. It counts 11 in every hand with room for it.",
        lambda miss: always(_ace_too_low)(miss) and _wrong_at(miss, "A 6") and not _wrong_at(miss, "A K"),
    ),
    Hint(
        "an ace counts 11 when there is room for it, wherever in the hand it lies.",
        lambda miss: _ace_too_low(miss) and _wrong_at(miss, "6 A") != _wrong_at(miss, "A 6"),
    ),
    Hint(
        "the ace stayed at 1, though there is room for 11. Check when you add the extra 10, and to what.",
        _ace_too_low,
    ),
    Hint("count every card first, with aces as 1. Only then decide whether one ace can be 11."),
]

YES_OR_NO = Hint(
    "the answer is one of the two Booleans, True or False.", lambda miss: miss.got not in (True, False, None)
)

IS_SOFT = [
    YES_OR_NO,
    Hint(
        "True and False have changed places. A hand is soft when an ace counts 11.",
        lambda miss: all(_wrong_at(miss, hand) for hand in ("A 6", "A 6 9", "K 7")),
    ),
    Hint(
        "a hand without an ace is always hard, however low it is.",
        lambda miss: not _aces(miss) and miss.got is True,
    ),
    Hint(
        "holding an ace is not enough. Here it has to count 1, so the hand is hard.",
        lambda miss: miss.got is True and not _wrong_at(miss, "A 6"),
    ),
    Hint(ELEVEN_HAS_ROOM, lambda miss: miss.expected and _only_21_is_wrong(miss)),
    Hint(
        "the ace that counts 11 can lie anywhere in the hand.",
        lambda miss: miss.expected and _wrong_at(miss, "6 A") != _wrong_at(miss, "A 6"),
    ),
    Hint(
        "with several aces, one can still count 11 while the others count 1.",
        always(lambda miss: miss.expected and _aces(miss) > 1),
    ),
    Hint(
        "a hand is soft whenever there is room for the extra 10, and not only when that makes exactly 21.",
        lambda miss: (
            miss.expected
            and _wrong_at(miss, "A")
            and not (_wrong_at(miss, "A K") or _wrong_at(miss, "A K Q"))
        ),
    ),
    Hint(
        "a soft hand can have more than two cards.",
        lambda miss: miss.expected and _wrong_at(miss, "2 A 3") and not _wrong_at(miss, "A 6"),
    ),
    Hint(
        "your test seems to use the total with the ace already at 11. It is the low total that must leave room.",
        lambda miss: miss.expected and _wrong_at(miss, "A 6") and not _wrong_at(miss, "A"),
    ),
    Hint("a soft hand holds an ace, and its low total leaves room for 10 more. Try each half on this hand."),
]


def natural_in_other_words(miss: Miss) -> bool:
    """None may stand for False, but only in an answer that gives it for the plainest hands too."""
    has_no_else = _wrong_at(miss, "K Q") or _wrong_at(miss, "7 7 7")
    return bool(boolean_in_other_words(natural=True)(miss)) and (miss.got is not None or has_no_else)


def _looks_past_two_cards(miss: Miss) -> bool:
    return any(len(one.args[0]) == 2 and raised("IndexError")(one) for one in miss.everything)


IS_NATURAL = [
    Hint(
        "indexes start at 0, so two cards are at index 0 and index 1. There is none at index 2.",
        lambda miss: raised("IndexError")(miss) and _looks_past_two_cards(miss),
    ),
    Hint(
        "a hand may have only one card. Ask about its length before you pick a card from it.",
        raised("IndexError"),
    ),
    Hint(
        "the comparison is inside the brackets of len. Close them right after the list, and then compare.",
        raised("'bool' has no len"),
    ),
    YES_OR_NO,
    Hint(
        "a natural needs both things at once, two cards `and` a total of 21. Either alone is not enough.",
        lambda miss: miss.got is True and _wrong_at(miss, "K Q") and _wrong_at(miss, "7 7 7"),
    ),
    Hint(
        "a natural has exactly two cards, whatever the total.",
        lambda miss: miss.got is True and len(miss.args[0]) != 2,
    ),
    Hint("two cards are a natural only if they total 21.", lambda miss: miss.got is True),
    Hint(
        "the ace and the card worth 10 can come in either order.",
        lambda miss: miss.expected and _wrong_at(miss, "A K") != _wrong_at(miss, "K A"),
    ),
    Hint(
        'four ranks are worth 10, and each makes a natural with an ace: "10", "J", "Q" and "K".',
        lambda miss: miss.expected and not all(_wrong_at(miss, f"A {ten}") for ten in ("10", "J", "Q", "K")),
    ),
    Hint(
        "a natural's low total is only 11. It is the hand's total that makes 21.",
        lambda miss: miss.expected and wrote(r"low_total\(cards\) *== *21")(miss),
    ),
    Hint(
        "a natural is two cards that total 21 with the ace as 11. Print your length and total for this hand."
    ),
]
