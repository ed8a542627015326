"""Visible checks for lesson 08."""

from functools import partial
from typing import Any

from blackjack_course.checks import Case, Checker, Hint
from blackjack_course.checks.authoring.evidence import raised
from blackjack_course.checks.running.comparing import same, show
from blackjack_course.checks.running.forbidden_calls import OUTSIDE_A_TEST
from blackjack_course.checks.splits.planted_bugs import BUGS
from blackjack_course.checks.splits.probes import shoe_after_split, split_hands
from blackjack_course.checks.splits.suites import (
    RIGHT,
    TEST_SPLITS_HINTS,
    judge_planted_bug,
    run_on_planted_bugs,
)

check = Checker(__package__)

THE_GAME = ["checks.splits.planted_bugs"]
DEALING = "checks.splits.planted_bugs.scripted_round"


@check.exercise(
    "should_split",
    hints=[Hint("find this pair's row in the table, and follow the two numbers through your code.")],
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


@check.exercise(
    "can_split",
    forbid=THE_GAME,
    hints=[
        Hint("`hands` is already a number: how many hands the player holds.", raised("'int' has no len")),
        Hint(
            "a hand may hold more than two cards. Count them before you unpack them.",
            raised("too many values"),
        ),
        Hint(
            "J, Q, K and A are not digits, so `int` cannot read them. Use `card_value`.", raised("for int()")
        ),
        Hint("take the three rules one at a time. Does each of them say no when it should, and only then?"),
    ],
)
def _can_split() -> list[Case]:
    allowed = [("8 8", 1), ("K 10", 1), ("J Q", 2), ("A A", 1), ("8 8", 2), ("8 8", 3)]
    refused = [("8 9", 1), ("A K", 1), ("8 8", 4), ("K Q", 4), ("A A", 2), ("A A", 3)]
    refused += [("4 4 2", 1), ("3 3 3", 1), ("2 5 5", 2), ("A A 5", 1)]
    return [
        Case((cards.split(), hands), answer)
        for cases, answer in ((allowed, True), (refused, False))
        for cards, hands in cases
    ]


def played(pair: list[str], upcard: int, shoe: list[str], strategy: str, hands: list[list[str]]) -> Case:
    says = f"play_split({show(pair)}, {upcard}, {show(shoe)}, {strategy})"
    return Case((pair, upcard, shoe, strategy), hands, probe=split_hands, says=says)


def shoe_left(split: Case) -> Case:
    """The shoe must lack the cards of the answer's own hands, whether or not those hands are right."""

    def judge(got: dict[str, Any]) -> str | None:
        drawn = sum(map(len, got["hands"])) - 2
        if drawn < 2:
            return "did not deal a second card to each hand."
        left = split.args[2][drawn:]
        return (
            None
            if same(got["shoe"], left)
            else f"left {show(got['shoe'])} in the shoe; it should leave {show(left)}."
        )

    return Case(split.args, judge, probe=shoe_after_split, says=split.says)


@check.exercise(
    "play_split",
    forbid=THE_GAME,
    hints=[
        Hint(
            '`list(card)` and `hand += card` take the text "10" apart. Use `[card]` and `append`.',
            raised("'1' is not a card"),
        ),
        Hint(
            "the shoe ran out. A hand stops at 21 or more, so work out its total after every card.",
            raised("pop from empty"),
        ),
        Hint(
            "deal this case by hand, one card at a time, and find the first card on which your hands differ."
        ),
    ],
)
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
    splits = [
        played(pair.split(), upcard, shoe.split(), strategy, [first.split(), second.split()])
        for pair, upcard, shoe, strategy, first, second in scripts
    ]
    return [*splits, *map(shoe_left, splits)]


@check.exercise(
    "settle_split",
    forbid=THE_GAME,
    hints=[
        Hint(
            "a hand is a list of ranks, and so is `dealer`. Compare their totals.",
            raised("'list'", "not supported"),
        ),
        Hint("settle each hand of this case on paper, by the table's rows from the top, and compare."),
    ],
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
    # An edit that makes a test pass may only have weakened it.
    repair=False,
    hints=TEST_SPLITS_HINTS,
    forbid=[*THE_GAME, "checks.splits.suites", DEALING + OUTSIDE_A_TEST],
    allow=[DEALING],
)
def _test_splits() -> list[Case]:
    return [
        Case((), partial(judge_planted_bug, bug), probe=run_on_planted_bugs, says="TestSplits")
        for bug in [RIGHT, *BUGS]
    ]
