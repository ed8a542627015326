"""Visible checks and hints for lesson 08."""

from collections.abc import Collection
from functools import partial
from typing import Any

from blackjack_course.checks import Case, Checker, Hint, Miss, Problem
from blackjack_course.checks.core.comparing import same, show
from blackjack_course.checks.splits.planted_bugs import BUGS, MOST_SCRIPTS
from blackjack_course.checks.splits.probes import hunt, split_hands
from blackjack_course.game import hand_total, is_natural

check = Checker()

THE_GAME = ["checks.splits.planted_bugs"]


@check.exercise(
    "should_split",
    hints=[
        Hint("aces arrive as 11, and are split whatever the dealer shows.", lambda miss: miss.args[0] == 11),
        Hint("8s are split whatever the dealer shows.", lambda miss: miss.args[0] == 8),
        Hint(
            "4s, 5s and tens are never split. A range such as 2 to 7 takes in the 4s and 5s too.",
            lambda miss: miss.args[0] in (4, 5, 10),
        ),
        Hint("the row for 9s has a gap at 7, and ends at 9.", lambda miss: miss.args[0] == 9),
        Hint('"2 to 7" includes both ends, and the dealer\'s ace is 11. `range` leaves out its last number.'),
    ],
)
def _should_split() -> list[Case]:
    splits = {
        2: (2, 7),
        3: (2, 7),
        6: (2, 7),
        7: (2, 7),
        8: (2, 7, 10, 11),
        9: (2, 3, 4, 5, 6, 8, 9),
        11: (2, 10, 11),
    }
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
        Hint(
            "a hand that has taken a hit cannot be split, even if it began as a pair. Count its cards.",
            lambda miss: len(miss.args[0]) > 2,
        ),
        Hint(
            "a pair is two cards of one value, and their ranks may differ.",
            lambda miss: miss.args[0][0] != miss.args[0][1],
        ),
        Hint(
            "aces may be split only once: that is, only while the player has a single hand.",
            lambda miss: miss.args[0] == ["A", "A"],
        ),
        Hint(
            "`hands` counts the hands before this split. Three may become four, but four may not become five."
        ),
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
    """A split that should end in these hands."""
    left = shoe[sum(map(len, hands)) - 2 :]

    def judge(got: dict[str, Any]) -> Problem | None:
        if not same(got["hands"], hands):
            text = f"returned {show(got['hands'])}; it should be {show(hands)}."
            return Problem(text, _misplayed(got["hands"], hands))
        if not same(got["shoe"], left):
            hint = "take each card out of the shoe itself, and only when a hand needs it."
            return Problem(f"left {show(got['shoe'])} in the shoe; it should leave {show(left)}.", hint)
        return None

    says = f"play_split({show(pair)}, {upcard}, {show(shoe)}, {strategy})"
    return Case((pair, upcard, shoe, strategy), judge, probe=split_hands, says=says)


def _misplayed(got: Any, hands: list[list[str]]) -> str:
    if not isinstance(got, list | tuple) or len(got) != 2 or not all(isinstance(hand, list) for hand in got):
        return "return a list of two hands, each a list of ranks, once both have been played."
    if [hand[:1] for hand in got] != [hand[:1] for hand in hands] or got[0] == got[1]:
        return "each card of the pair starts a new list of its own, in the order given."
    if min(map(len, got)) < 2:
        return "each hand gets a second card before the strategy is asked."
    if hands[0][0] == "A" and max(map(len, got)) > 2:
        return "split aces get one card each, whatever the strategy would like."
    if hands[0][0] != "A" and any(
        hand[-1] == "A" and len(hand) < len(right) for hand, right in zip(got, hands, strict=True)
    ):
        return "only a hand that starts from a split ace stops early. One that draws an ace plays on."
    if got[0][1] != hands[0][1]:
        return "deal from the front of the shoe: pop() with no number takes the last card."
    if len(hands[0]) > 2 and got[1][1] == hands[0][2] and len(got[0]) > 2:
        return "finish the first hand before the second gets its next card."
    if any(hand_total(hand[:size]) >= 21 for hand in got for size in range(2, len(hand))):
        return "a hand of 21 or more takes no card, whatever the strategy would like."
    return "ask the strategy again after every card, with the hand's new total and the upcard."


@check.exercise(
    "play_split",
    forbid=THE_GAME,
    hints=[
        Hint(
            "the shoe ran out, so a hand took too many cards. It must stop at 21 or more, even if the strategy hits.",
            lambda miss: "pop from empty" in miss.error,
        ),
        Hint(
            "the strategy takes two numbers: the hand's total, and then the upcard.",
            lambda miss: "TypeError" in miss.error and "'list' and 'int'" in miss.error,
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
    return [
        played(pair.split(), upcard, shoe.split(), strategy, [first.split(), second.split()])
        for pair, upcard, shoe, strategy, first, second in scripts
    ]


def _totals(miss: Miss) -> list[int]:
    return [hand_total(hand) for hand in miss.args[0]]


def _two_wins_pay_as_one(miss: Miss) -> bool:
    return any(
        len(other.args[0]) == other.expected == 2 and other.got in (1, -1) for other in miss.everything
    )


def _only_with_two_card_21(miss: Miss) -> bool:
    return all(any(map(is_natural, other.args[0])) for other in miss.everything)


@check.exercise(
    "settle_split",
    forbid=THE_GAME,
    hints=[
        Hint(
            "21 on two cards after a split is not a natural. It wins 1, and ties with the dealer's 21.",
            _only_with_two_card_21,
        ),
        Hint(
            "each hand has a bet of its own. Settle them one by one, and add up all the results.",
            _two_wins_pay_as_one,
        ),
        Hint("a bust hand has lost, whatever the dealer does later.", lambda miss: max(_totals(miss)) > 21),
        Hint(
            "when the dealer busts, every hand still standing wins.",
            lambda miss: hand_total(miss.args[1]) > 21,
        ),
        Hint("equal totals are a tie, worth 0.", lambda miss: hand_total(miss.args[1]) in _totals(miss)),
        Hint("there may be up to four hands.", lambda miss: len(miss.args[0]) > 2),
        Hint("hold each hand's total against the dealer's: higher wins 1, and lower loses 1."),
    ],
)
def _settle_split() -> list[Case]:
    rounds = [
        ("8 10, 8 A", "10 7", 2),
        ("8 10, 8 9", "10 9", -2),
        ("8 A, 8 9", "10 8", 0),
        ("8 10, 8 A", "10 8", 1),
        ("8 5, 8 10", "6 10 9", 2),
        ("8 6 K, 8 10", "10 7", 0),
        ("8 4 K, 8 10", "10 7", 0),
        ("8 10, 8 6 K", "10 4 8", 0),
        ("8 7 K, 8 10", "10 4 8", 0),
        ("A K, A 9", "10 8", 2),
        ("A K, A 9", "10 5 6", -1),
        ("8 3 K, 8 9", "10 K", 0),
        ("8 10, 8 K, 8 A", "10 7", 3),
        ("8 10, 8 K, 8 9, 8 6", "10 9", -4),
    ]
    return [
        Case(([hand.split() for hand in hands.split(",")], dealer.split()), net)
        for hands, dealer, net in rounds
    ]


_TO_CATCH = {
    "after a hit": "start with a small pair, hit once, and look at what is offered next.",
    "mixed tens": "every pair in your tests may be of one rank. Which pairs are not?",
    "fifth hand": "keep drawing the same value and splitting. The hand in play must be a pair when you look.",
    "aces": "split aces, give one a low card, and ask whether the round is over.",
    "natural": "one split hand must be an ace and a ten-value card, and the test must look at the net.",
    "as one": "while both hands end the same way, this bug pays the right amount. Make them differ.",
    "both bust": "the dealer only draws if a hand is still standing, so bust one hand and stand on the other.",
}


def on_the_right_game(run: dict[str, Any]) -> Problem | None:
    """A suite that cannot pass says nothing by failing."""
    if run["failure"]:
        hint = (
            "a test that fails on the right game is itself wrong. Print what its script gives, and compare."
        )
        return Problem(f"fails on the right game, so no bug counts as caught.\n{run['failure']}", hint)
    if not run["tests"]:
        hint = "the class inherits from unittest.TestCase, and each test's name starts with test."
        return Problem("holds no tests.", hint)
    if not run["scripts"]:
        return Problem(
            "never deals a round.", "call scripted_round inside each test, where the bugs are planted."
        )
    if len(run["scripts"]) > MOST_SCRIPTS:
        return Problem(
            f"deals more than {MOST_SCRIPTS} different rounds.", "a few well-chosen rounds will do."
        )
    return None


def slipped(bug: str, caught: Collection[str]) -> Problem | None:
    """Names every bug that slips through, if this one does."""
    if bug in caught:
        return None
    missed = "".join(f"\n- {text}" for other, text in BUGS.items() if other not in caught)
    return Problem(f"passes on the right game, but these bugs slip through:{missed}", _TO_CATCH[bug])


def _hunted(bug: str, run: dict[str, Any]) -> Problem | None:
    return on_the_right_game(run) or slipped(bug, run["caught"])


@check.exercise("TestSplits", seconds=6)
def _test_splits() -> list[Case]:
    return [Case((), partial(_hunted, bug), probe=hunt, says="TestSplits") for bug in BUGS]
