"""Reference answers and hidden cases for lesson 01."""

from blackjack_course.checks import Case, Group
from blackjack_course.checks.advisor import check
from blackjack_course.checks.advisor.talks import conversation
from blackjack_reference.scoring import Grader

grade = Grader(check)

UPCARDS = range(2, 12)


def zone(total: int) -> str:
    return "Safe" if total <= 11 else "Stiff" if total <= 16 else "Strong" if total <= 21 else "Bust"


def advise(total: int, upcard: int) -> str:
    if total == 12:
        return "Stand" if 4 <= upcard <= 6 else "Hit"
    return "Hit" if total <= 11 or (total <= 16 and upcard >= 7) else "Stand"


@grade.hidden("card_value")
def _card_value() -> list[Group]:
    numbers = [Case((str(value),), value) for value in range(2, 11)]
    faces = [Case((rank,), 10) for rank in "JQK"]
    return [
        Group("number cards", numbers, weight=2),
        Group("jack, queen and king", faces, weight=2),
        Group("the ace", [Case(("A",), 11)]),
    ]


@grade.hidden("zone")
def _zone() -> list[Group]:
    # Each group holds one of the draft's bugs, so an unchanged copy earns nothing.
    return [
        Group("totals up to 18", [Case((total,), zone(total)) for total in range(4, 19)]),
        Group("totals from 19", [Case((total,), zone(total)) for total in range(19, 31)]),
    ]


@grade.hidden("advise")
def _advise() -> list[Group]:
    def against_every_upcard(*totals: int) -> list[Case]:
        return [Case((total, upcard), advise(total, upcard)) for total in totals for upcard in UPCARDS]

    return [
        Group("totals of 10 or less", against_every_upcard(*range(4, 11)), weight=0.5),
        Group("a total of 11", against_every_upcard(11), weight=0.5),
        Group("a total of 12 against each upcard", against_every_upcard(12)),
        Group("totals of 13 to 15 against each upcard", against_every_upcard(13, 14, 15)),
        Group("a total of 16 against each upcard", against_every_upcard(16)),
        Group("a total of 17", against_every_upcard(17), weight=0.5),
        Group("totals of 18 or more", against_every_upcard(*range(18, 22)), weight=0.5),
    ]


@grade.hidden("is_valid")
def _is_valid() -> list[Group]:
    def cases(texts: list[str], valid: bool, low: int = 4, high: int = 21) -> list[Case]:
        return [Case((text, low, high), valid) for text in texts]

    ranges = [(2, 11), (4, 21), (0, 5), (10, 21), (18, 120)]
    numbers = [
        Case((str(number), low, high), low <= number <= high)
        for low, high in ranges
        for number in [7, *range(25), 100, 120, 121]
    ]
    junk = ["ten", "K", "", " ", "12.5", "12a", "a12", "1 2", "-8", "?"]
    # The spaces keep away from the limits, so that a slip there costs only the first group.
    return [
        Group("numbers in and out of range", numbers),
        Group("text that is not a whole number", cases(junk, False)),
        Group("spaces at the ends", cases([" 8", "9 ", "  10  "], True) + cases([" 30 "], False)),
    ]


@grade.hidden("run_advisor")
def _run_advisor() -> list[Group]:
    def valid(upcard: int, total: int) -> Case:
        return conversation(str(upcard), str(total), advise(total, upcard))

    hands = [(upcard, total) for upcard in (2, 3, 9, 10, 11) for total in (4, 9, 14, 15, 21)]
    bad_upcards = [conversation(text, "14", None) for text in ("0", "1", "12", "100", "queen", "", "7.5")]
    bad_totals = [conversation("8", text, None) for text in ("0", "3", "22", "100", "many", "", "14.5")]
    return [
        Group("valid answers", [valid(*hand) for hand in hands], weight=2),
        Group("an upcard that is not valid", bad_upcards),
        Group("a total that is not valid", bad_totals),
    ]
