"""The mistakes that lesson 08's checks can name in the pair rules and in settling."""

import re

from blackjack_course.checks import Hint, Miss
from blackjack_course.checks.authoring.evidence import Test, code_of, raised, wrote
from blackjack_course.checks.authoring.known_results import both, every_miss, times
from blackjack_course.checks.running.comparing import same
from blackjack_course.game import hand_total, is_natural

# The last upcard of each stretch in the lesson's table.
_LAST_UPCARDS = {(2, 7), (3, 7), (6, 7), (7, 7), (9, 6), (9, 9), (8, 11), (11, 11)}


def one_short(miss: Miss) -> bool:
    return miss.args in _LAST_UPCARDS and same(miss.got, False)


SHOULD_SPLIT = [
    Hint(
        "a `range` inside a list is one item of that list, and no upcard equals it. Write the numbers out.",
        wrote(r"\bin\s*[\[(][^\])]*\brange\("),
    ),
    Hint(
        "`value` is the value of one card of the pair, not the total of the two.",
        wrote(r"\bvalue\s*(==|in\b)[^:\n]*\b(16|18|22)\b"),
    ),
    Hint(
        '"2 to 7" includes both ends, and so does every stretch in the table. `range` leaves out its last number.',
        every_miss(one_short),
    ),
    Hint(
        "aces arrive as 11, and are split whatever the dealer shows.",
        every_miss(lambda miss: miss.args[0] == 11),
    ),
    Hint("the dealer's ace arrives as 11, the highest upcard.", every_miss(lambda miss: miss.args[1] == 11)),
    Hint("8s are split whatever the dealer shows.", every_miss(lambda miss: miss.args[0] == 8)),
    Hint(
        "4s, 5s and tens are never split. A range such as 2 to 7 takes in the 4s and 5s too.",
        every_miss(lambda miss: miss.args[0] in (4, 5, 10) and same(miss.got, True)),
    ),
    Hint(
        "the row for 9s has a gap at 7, and ends at 9.",
        every_miss(lambda miss: miss.args in ((9, 7), (9, 10), (9, 11))),
    ),
    Hint("return True or False, not text.", lambda miss: isinstance(miss.got, str)),
    Hint("find this pair's row in the table, and follow these two numbers through your code, line by line."),
]


def _only_aces(allowed: bool) -> Test:
    return every_miss(lambda miss: miss.args[0] == ["A", "A"] and same(miss.got, allowed))


CAN_SPLIT = [
    Hint(
        "a hand may hold more than two cards. Count them before you unpack them.",
        raised("too many values to unpack"),
    ),
    Hint("`hands` is already a number: how many hands the player holds.", raised("'int' has no len")),
    Hint(
        "J, Q, K and A are not digits, so `int` cannot read them. Use `card_value`.",
        raised("ValueError", "int()"),
    ),
    Hint(
        "the rule for aces says no only when both things are true: they are aces, `and` there has been a split.",
        both(
            every_miss(lambda miss: same(miss.got, False)),
            wrote(r"== (.A.|11) or hands (> 1|>= 2|!= 1):\s+return False"),
        ),
    ),
    Hint(
        'for an ace, `card_value` gives the number 11: not 1, and not "A".',
        both(_only_aces(True), wrote(r"card_value\([^)]*\)\s*==\s*(1\b|.A.)")),
    ),
    Hint("aces may be split only once: that is, only while the player has a single hand.", _only_aces(True)),
    Hint("aces may be split once. Before any split, `hands` is 1.", _only_aces(False)),
    Hint(
        "a hand that has taken a hit cannot be split, even if it began as a pair. Count its cards.",
        every_miss(lambda miss: len(miss.args[0]) > 2),
    ),
    Hint(
        "a pair is two cards of one value, and their ranks may differ.",
        every_miss(lambda miss: len(set(miss.args[0])) == 2 and same(miss.got, False)),
    ),
    Hint(
        "two cards of different values are not a pair.",
        every_miss(lambda miss: len(miss.args[0]) == len(set(miss.args[0])) == 2 and miss.args[1] == 1),
    ),
    Hint(
        "`hands` counts the hands before this split. Three may become four, but four may not become five.",
        every_miss(lambda miss: miss.args[1] >= 3 and len(miss.args[0]) == 2),
    ),
    Hint(
        'the rule "only once" is for aces alone. Other pairs may be split again.',
        every_miss(lambda miss: miss.args[1] > 1 and same(miss.got, False)),
    ),
    Hint("take the three rules one at a time. Does each of them say no when it should, and only then?"),
]


def _extra(miss: Miss) -> float:
    return miss.got - miss.expected


def _busts(miss: Miss) -> int:
    return sum(hand_total(hand) > 21 for hand in miss.args[0])


def _ties(miss: Miss) -> int:
    return sum(hand_total(hand) == hand_total(miss.args[1]) <= 21 for hand in miss.args[0])


def _dealer_bust(miss: Miss) -> bool:
    return hand_total(miss.args[1]) > 21


def _below_a_bust_dealer(miss: Miss) -> int:
    return sum(hand_total(hand) <= 21 for hand in miss.args[0]) if _dealer_bust(miss) else 0


def _a_branch_resets_the_sum(miss: Miss) -> bool:
    code = code_of(miss)
    return any(f"{name} += " in code for name in re.findall(r"(?:if .*|else):\s+(\w+) = 0\b", code))


def _only_separate_ifs(miss: Miss) -> bool:
    code = code_of(miss)
    return code.count("if ") > 2 and code.count("return") == 1 and not re.search("elif|else|continue", code)


def _two_wins_pay_as_one(miss: Miss) -> bool:
    return any(other.expected == 2 and other.got in (1, -1) for other in miss.everything)


def not_added_up(miss: Miss) -> bool:
    return isinstance(miss.got, list | tuple) and same(sum(miss.got), miss.expected)


SETTLE_SPLIT = [
    Hint(
        "a hand is a list of ranks, and so is `dealer`. Compare their totals, from `hand_total`.",
        raised("TypeError", "'list'", "not supported"),
    ),
    Hint("the results are right. Add them up into one number.", every_miss(not_added_up)),
    Hint("the net is what the player wins, so a win is +1 and a loss is -1.", every_miss(times(-1))),
    Hint(
        "a tie adds nothing, but `= 0` also wipes out the hands before it. Leave the net as it is.",
        both(_a_branch_resets_the_sum, every_miss(_ties)),
    ),
    Hint(
        "21 on two cards after a split is not a natural. It wins 1, and ties with the dealer's 21.",
        every_miss(lambda miss: any(map(is_natural, miss.args[0])) and _extra(miss) > 0),
    ),
    Hint(
        "a hand of exactly 21 is not bust, for the player or for the dealer.",
        every_miss(lambda miss: 21 in map(hand_total, [*miss.args[0], miss.args[1]])),
    ),
    Hint(
        "a bust hand has lost, whatever the dealer does later. Ask about it first.",
        every_miss(lambda miss: _busts(miss) and _dealer_bust(miss) and _extra(miss) > 0),
    ),
    Hint(
        "a bust hand loses, and is then compared with the dealer as well. With `elif`, only one branch runs.",
        every_miss(lambda miss: _extra(miss) == _busts(miss)),
    ),
    Hint(
        "a total above 21 is higher than the dealer's, but it has lost. Ask about a bust first.",
        every_miss(lambda miss: _extra(miss) == 2 * _busts(miss)),
    ),
    Hint(
        "against a bust dealer, a hand must win exactly once. Yours gets 0: it is left out, or it wins and then "
        "also loses for being lower. With `elif`, only one branch runs.",
        every_miss(lambda miss: _extra(miss) == -_below_a_bust_dealer(miss)),
    ),
    Hint(
        "when the dealer busts, every hand still standing wins.",
        every_miss(lambda miss: _dealer_bust(miss) and _extra(miss) < 0),
    ),
    Hint("equal totals are a tie, worth 0.", every_miss(lambda miss: abs(_extra(miss)) == _ties(miss))),
    Hint("there may be up to four hands.", every_miss(lambda miss: len(miss.args[0]) > 2)),
    Hint(
        "each hand has a bet of its own. Settle them one by one, and add up all the results.",
        both(_two_wins_pay_as_one, every_miss(lambda miss: abs(miss.got) <= 1)),
    ),
    Hint(
        "every `if` is tried, so a hand can fit two rows and be counted twice. With `elif`, only one branch runs.",
        both(_only_separate_ifs, every_miss(lambda miss: _busts(miss) or _dealer_bust(miss))),
    ),
    Hint("settle each hand of this case on paper, by the table's rows from the top, and compare."),
]
