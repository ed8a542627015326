"""The mistakes that lesson 01's checks can name, each with its evidence."""

import re

from blackjack_course.checks import Hint, Miss
from blackjack_course.checks.authoring.evidence import Test, always, raised, range_ends, wrote

RANGE_IS_SHORT = "a range stops before its second number, so that number itself is left out."
TEXT_IS_NO_NUMBER = (
    "typed text is compared letter by letter, not by size. Turn it into a number before comparing."
)
OTHER_WORDS = {"hit": "Hit", "h": "Hit", "stand": "Stand", "stay": "Stand", "stick": "Stand", "s": "Stand"}
LOW_UPCARDS, HIGH_UPCARDS = {2, 3, 4, 5, 6}, {7, 8, 9, 10, 11}


def _wrong_at(miss: Miss, *args: object) -> bool:
    return any(other.args == args for other in miss.everything)


def _is_number_card(miss: Miss) -> bool:
    return bool(miss.args[0].isdigit())


_wants_two_ranks = wrote(r"""(\w+) *== *["']\w+["']\)? +and +\(?\1 *==""")

CARD_VALUE = [
    Hint(
        'no rank is "J" `and` "Q" at once, so that condition is never true. Join the comparisons with `or`.',
        lambda miss: raised("ValueError", "int()")(miss) and _wants_two_ranks(miss),
    ),
    Hint(
        "int() only understands digits, so deal with every letter first. Does a condition match this very rank?",
        raised("ValueError", "int()"),
    ),
    Hint(
        'a rank is text, so compare it with text, such as "7", or turn it into a number first.',
        raised("TypeError", "'str'", "'int'"),
    ),
    Hint(
        "the number cards get the value of a face card or an ace, so one of your conditions is true for them "
        "too. Each side of `or` must be a whole comparison.",
        lambda miss: (
            miss.got in (10, 11)
            and {one.args[0] for one in miss.everything if one.got == miss.got} >= set("2345")
            and wrote(r"\bor\b")(miss)
        ),
    ),
    Hint(
        "in this lesson an ace is always worth 11.", lambda miss: miss.args == ("A",) and miss.got in (1, 10)
    ),
    Hint(
        "jack, queen and king are all worth the same as a ten.",
        lambda miss: miss.args[0] in ("J", "Q", "K") and miss.got in (11, 12, 13),
    ),
    Hint(
        'the rank "10" has two characters, and both of them count.',
        lambda miss: miss.args == ("10",) and miss.got in (0, 1),
    ),
    Hint(
        "every number card is off by the same amount. It is worth just the number that its rank spells.",
        lambda miss: (
            len(miss.everything) > 3
            and always(
                lambda one: _is_number_card(one) and one.got - one.expected == miss.got - miss.expected
            )(miss)
        ),
    ),
    Hint(
        "there are three kinds of rank: the ace, the faces and the numbers. Which branch does this one take?"
    ),
]


def zone_range_is_short(miss: Miss) -> bool:
    return miss.args[0] in range_ends(miss) & {11, 16, 21, 30}


def _only_here(total: int, neighbour: int) -> Test:
    """This total is wrong, and the next one in its zone is right."""
    return lambda miss: miss.args == (total,) and not _wrong_at(miss, neighbour)


def _whole_zone_is_wrong(miss: Miss) -> bool:
    zones = ((4, 10, 11), (12, 14, 16), (17, 19, 21), (22, 23, 30))
    return any(all(_wrong_at(miss, total) for total in totals) for totals in zones)


def _asks_for_one_total(miss: Miss) -> bool:
    """The code compares with `==` at one end of this total's zone, and only that end comes out right."""
    ends = {"Safe": [11], "Stiff": [12, 16], "Strong": [17, 21], "Bust": [22]}[miss.expected]
    inside = {"Safe": 5, "Stiff": 14, "Strong": 19, "Bust": 29}[miss.expected]
    return _wrong_at(miss, inside) and any(
        wrote(rf"== *{end}\b")(miss) and not _wrong_at(miss, end) for end in ends
    )


ZONE = [
    Hint(RANGE_IS_SHORT, zone_range_is_short),
    Hint(
        'the four words are "Safe", "Stiff", "Strong" and "Bust", spelled just like that.',
        lambda miss: str(miss.got).strip().title() not in ("Safe", "Stiff", "Strong", "Bust", "None"),
    ),
    Hint("`==` is true for one total only, but a zone holds several. Use `<=` or `>=`.", _asks_for_one_total),
    Hint("11 is the last safe total. Does your condition include it?", _only_here(11, 10)),
    Hint("12 is the first stiff total. Which of your conditions takes it?", _only_here(12, 13)),
    Hint("16 is the last stiff total. Does your condition include it?", _only_here(16, 15)),
    Hint("17 is the first strong total. Which of your conditions takes it?", _only_here(17, 18)),
    Hint("21 is the best total there is, not a bust. Is it included?", _only_here(21, 20)),
    Hint("22 is already a bust. Which of your conditions takes it?", _only_here(22, 23)),
    Hint(
        "one condition takes the totals of another zone too. The first true branch wins, so look at their "
        "order, at which way each `<` points, and for an `or` that should be `and`.",
        _whole_zone_is_wrong,
    ),
    Hint("hold each condition against the table: `<` leaves its number out, and `<=` takes it in."),
]


def _upcards(miss: Miss, *totals: int) -> set[int]:
    """The upcards against which the advice for these totals is wrong."""
    return {other.args[1] for other in miss.everything if other.args[0] in totals}


def _twelve(*patterns: set[int]) -> Test:
    return lambda miss: miss.args[0] == 12 and _upcards(miss, 12) in patterns


def _stiff(*patterns: set[int]) -> Test:
    return lambda miss: 13 <= miss.args[0] <= 16 and _upcards(miss, 13, 14, 15) in patterns


def _only_total(total: int, neighbour: int) -> Test:
    return lambda miss: miss.args[0] == total and not _upcards(miss, neighbour)


def advise_range_is_short(miss: Miss) -> bool:
    total, upcard = miss.args
    ends = range_ends(miss)
    return total in ends & {11, 16, 21} or (12 <= total <= 16 and upcard in ends & {3, 6, 11})


def advice_in_another_form(miss: Miss) -> bool:
    words = re.findall("[a-z]+", str(miss.got).lower())
    meant = {OTHER_WORDS[word] for word in words if word in OTHER_WORDS}
    return (not miss.error and meant == {miss.expected}) or advise_range_is_short(miss)


ADVISE = [
    Hint(
        'the only two answers are "Hit" and "Stand".',
        lambda miss: str(miss.got).strip().title() not in ("Hit", "Stand", "None"),
    ),
    Hint(
        "keep the def line as it was given: the total comes first, and the upcard second.",
        wrote(r"def advise\(\s*upcard"),
    ),
    Hint(
        "the upcard arrives as a number, and a number never equals text in quotes.",
        lambda miss: 12 <= miss.args[0] <= 16 and wrote(r"""upcard\s*(==|in)\s*[(\[]?["'](\d|A)""")(miss),
    ),
    Hint(RANGE_IS_SHORT, advise_range_is_short),
    Hint(
        '"Hit" and "Stand" have changed places. To hit is to take a card.',
        lambda miss: _wrong_at(miss, 4, 5) and _wrong_at(miss, 21, 10) and len(_upcards(miss, 12)) == 10,
    ),
    Hint("11 is still a safe total: no card can bust it.", _only_total(11, 10)),
    Hint(
        "low totals take the branch for 13 to 16. The first true branch wins, so a wide condition must not "
        "come before a narrow one.",
        lambda miss: miss.args[0] <= 11 and _upcards(miss, *range(4, 12)) == LOW_UPCARDS,
    ),
    Hint(
        "the dealer's ace arrives as 11, not 1. It is a high card.",
        lambda miss: 12 <= miss.args[0] <= 16 and always(lambda one: one.args[1] == 11)(miss),
    ),
    Hint(
        "12 stands whatever the dealer shows. Either it never reaches its own branch, or the condition there "
        "is true for every upcard, as one with a wrong `or` is.",
        _twelve({2, 3} | HIGH_UPCARDS),
    ),
    Hint(
        "12 hits whatever the dealer shows. Either an earlier branch takes it, or its condition can never be "
        "true: no upcard is 4 `and` 5 at once.",
        _twelve({4, 5, 6}),
    ),
    Hint("12 has a row of its own, but here it is played like 13 to 16.", _twelve({2, 3})),
    Hint("12 stands against all three of 4, 5 and 6.", _twelve({4}, {5}, {6}, {4, 6}, {5, 6}, {4, 5})),
    Hint("12 stands only against 4, 5 and 6.", _twelve({3}, {7}, {3, 7}, HIGH_UPCARDS)),
    Hint("the two answers for 12 have changed places.", _twelve(LOW_UPCARDS | HIGH_UPCARDS)),
    Hint('"13 to 16" includes 13: `>` leaves its number out.', _only_total(13, 14)),
    Hint('"13 to 16" includes 16: `<` leaves its number out.', _only_total(16, 15)),
    Hint('"7 or higher" includes 7, and does not include 6.', _stiff({6}, {7})),
    Hint(
        "the two answers for 13 to 16 have changed places: a high upcard is the reason to hit.",
        _stiff(LOW_UPCARDS | HIGH_UPCARDS, LOW_UPCARDS | HIGH_UPCARDS - {7}),
    ),
    Hint(
        "13 to 16 get one answer whatever the dealer shows. They need a second question, about the upcard.",
        _stiff(LOW_UPCARDS, HIGH_UPCARDS),
    ),
    Hint(
        '"7 or higher" means every one of 7, 8, 9, 10 and 11. One comparison covers them all.',
        lambda miss: 13 <= miss.args[0] <= 16 and set() < _upcards(miss, 13, 14, 15) < HIGH_UPCARDS,
    ),
    Hint('"17 or more" includes 17 itself, whatever the dealer shows.', _only_total(17, 18)),
    Hint(
        "17 and more take the branch for 13 to 16. That branch needs an upper limit too, "
        "joined to the lower one with `and`, not `or`.",
        lambda miss: miss.args[0] >= 17 and _upcards(miss, *range(17, 22)) == HIGH_UPCARDS,
    ),
    Hint("find this total's row in the table, then follow it through your code: the first true branch wins."),
]


def _at_an_end(miss: Miss) -> bool:
    return int(miss.args[0]) in miss.args[1:]


def _compares_text(miss: Miss) -> bool:
    text, low, high = miss.args
    return bool(miss.got == (str(low) <= text.strip() <= str(high)))


def _accepts(miss: Miss) -> bool:
    return bool(miss.got is True and miss.args[0].strip().isdigit())


IS_VALID = [
    Hint(
        "int() crashes on text that is not a whole number, so ask whether it is one first.",
        raised("ValueError", "int()"),
    ),
    Hint(TEXT_IS_NO_NUMBER, raised("TypeError", "not supported between", "'str'", "'int'")),
    Hint(
        "strip and isdigit belong to text. Use them before the text becomes a number.",
        raised("AttributeError", "'int' object"),
    ),
    Hint(
        "the answer is one of the two Booleans, True or False.",
        lambda miss: miss.got not in (True, False, None),
    ),
    Hint(
        "spaces at the ends are fine, but they are not digits. Take them off first, and keep the result.",
        lambda miss: (
            miss.expected and miss.args[0] != miss.args[0].strip() and not _wrong_at(miss, "7", 2, 11)
        ),
    ),
    Hint(TEXT_IS_NO_NUMBER, lambda miss: wrote(r"\bstr\(")(miss) and _compares_text(miss)),
    Hint(
        RANGE_IS_SHORT, lambda miss: wrote(r"range\(low, *high\)")(miss) and int(miss.args[0]) == miss.args[2]
    ),
    Hint(
        "`low` and `high` are themselves allowed.",
        lambda miss: (
            _at_an_end(miss) and not _wrong_at(miss, "7", 2, 11) and not _wrong_at(miss, "15", 4, 21)
        ),
    ),
    Hint(
        "the limits arrive as `low` and `high`. Use those, and not the numbers from the examples.",
        always(lambda miss: miss.args[1:] != (2, 11) and miss.got == (2 <= int(miss.args[0]) <= 11)),
    ),
    Hint(
        "the number must pass both tests at once: not below `low`, and not above `high`.",
        lambda miss: _accepts(miss) and (_wrong_at(miss, "0", 2, 11) or _wrong_at(miss, "100", 10, 21)),
    ),
    Hint(
        "only the spaces at the ends may go. With one in the middle, the text is not a whole number.",
        always(lambda miss: miss.got is True and " " in miss.args[0].strip()),
    ),
    Hint(
        "even a number in the middle of the range is refused. Does the test for digits need a `not`, "
        "and does each comparison point the right way?",
        lambda miss: miss.got is False and _wrong_at(miss, "7", 2, 11) and _wrong_at(miss, "15", 4, 21),
        general=True,
    ),
    Hint(
        "only digits make a whole number. Anything else is not valid.",
        lambda miss: miss.got is True and not miss.args[0].strip().isdigit(),
    ),
    Hint("follow this text through your code: spaces off, then digits only, then both limits."),
]
