"""Visible checks for lesson 08."""

from functools import partial

from blackjack_course.checks import Case, Checker
from blackjack_course.checks.authoring.evidence import boolean_in_other_words
from blackjack_course.checks.authoring.known_results import either, times
from blackjack_course.checks.running.barring import OUTSIDE_A_TEST
from blackjack_course.checks.splits import hints
from blackjack_course.checks.splits.planted_bugs import BUGS
from blackjack_course.checks.splits.played_splits import PLAY_SPLIT_HINTS, played
from blackjack_course.checks.splits.suites import RIGHT, TEST_SPLITS_HINTS, hunt, judge_hunt

check = Checker(__package__)

THE_GAME = ["checks.splits.planted_bugs"]
DEALING = "checks.splits.planted_bugs.scripted_round"


@check.exercise(
    "should_split", hints=hints.SHOULD_SPLIT, near=either(hints.one_short, boolean_in_other_words(split=True))
)
def _should_split() -> list[Case]:
    splits: dict[int, tuple[int, ...]] = dict.fromkeys((2, 3, 6, 7), (2, 4, 6, 7))
    splits |= {8: (2, 7, 10, 11), 9: (2, 3, 4, 5, 6, 8, 9), 11: (2, 6, 10, 11)}
    keeps = dict.fromkeys((2, 3, 6, 7), (8, 11)) | dict.fromkeys((4, 5, 10), (2, 6, 11)) | {9: (7, 10, 11)}
    return [
        Case((value, upcard), split)
        for table, split in ((splits, True), (keeps, False))
        for value, upcards in table.items()
        for upcard in upcards
    ]


@check.exercise("can_split", forbid=THE_GAME, hints=hints.CAN_SPLIT, near=boolean_in_other_words())
def _can_split() -> list[Case]:
    allowed = [("8 8", 1), ("K 10", 1), ("J Q", 2), ("A A", 1), ("8 8", 2), ("8 8", 3)]
    refused = [("8 9", 1), ("A K", 1), ("8 8", 4), ("K Q", 4), ("A A", 2), ("A A", 3)]
    refused += [("4 4 2", 1), ("3 3 3", 1), ("2 5 5", 2), ("A A 5", 1)]
    return [
        Case((cards.split(), hands), answer)
        for cases, answer in ((allowed, True), (refused, False))
        for cards, hands in cases
    ]


@check.exercise("play_split", forbid=THE_GAME, hints=PLAY_SPLIT_HINTS)
def _play_split() -> list[Case]:
    scripts = [
        ("8 8", 6, "10 9 4 5", "basic", "8 10", "8 9"),
        ("K 10", 5, "9 3 4 5", "basic", "K 9", "10 3"),
        ("8 8", 10, "3 9 2 7 6 K", "basic", "8 3 9", "8 2 7"),
        ("2 2", 7, "3 4 K 5 2 9 6 10", "basic", "2 3 4 K", "2 5 2 9"),
        ("7 7", 7, "8 K 10 4 5 6", "basic", "7 8 K", "7 10"),
        ("6 6", 2, "A 9 3 4 5 K", "mimic", "6 A", "6 9 3"),
        ("2 2", 10, "A 5 9 9 9 4", "mimic", "2 A 5", "2 9 9"),
        ("K Q", 6, "J 5 9 4 9 8", "always_hit", "K J 5", "Q 9 4"),
        ("A A", 10, "2 5 9 8 K 7 6", "basic", "A 2", "A 5"),
        ("A A", 7, "A K 9 8 7", "basic", "A A", "A K"),
        ("9 9", 4, "2 K 8 7 5 6 Q 10", "always_hit", "9 2 K", "9 8 7"),
        ("Q Q", 9, "A 5 6 K 7 8 9 10 J", "always_hit", "Q A", "Q 5 6"),
    ]
    return [
        played(pair.split(), upcard, shoe.split(), strategy, [first.split(), second.split()])
        for pair, upcard, shoe, strategy, first, second in scripts
    ]


@check.exercise(
    "settle_split", forbid=THE_GAME, hints=hints.SETTLE_SPLIT, near=either(times(-1), hints.not_added_up)
)
def _settle_split() -> list[Case]:
    rounds = [
        ("8 10, 8 A", "10 7", 2),
        ("8 10, 8 9", "10 9", -2),
        ("8 A, 8 9", "10 8", 0),
        ("8 10, 8 A", "10 8", 1),
        ("8 A, 8 10", "10 8", 1),
        ("8 5, 8 10", "6 10 9", 2),
        ("8 6 K, 8 10", "10 7", 0),
        ("8 4 K, 8 10", "10 7", 0),
        ("8 10, 8 6 K", "10 4 8", 0),
        ("8 7 K, 8 10", "10 4 8", 0),
        ("A K, A 9", "10 8", 2),
        ("A K, A 9", "10 5 6", -1),
        ("8 3 K, 8 9", "10 K", 0),
        ("8 10, 8 9", "10 5 6", -2),
        ("8 10, 8 K, 8 A", "10 7", 3),
        ("8 10, 8 K, 8 9, 8 6", "10 9", -4),
    ]
    return [
        Case(([hand.split() for hand in hands.split(",")], dealer.split()), net)
        for hands, dealer, net in rounds
    ]


@check.exercise(
    "TestSplits",
    seconds=6,
    hints=TEST_SPLITS_HINTS,
    forbid=[*THE_GAME, "checks.splits.suites", DEALING + OUTSIDE_A_TEST],
    allow=[DEALING],
)
def _test_splits() -> list[Case]:
    return [Case((), partial(judge_hunt, bug), probe=hunt, says="TestSplits") for bug in [RIGHT, *BUGS]]
