"""Reference answers and hidden cases for lesson 08."""

import random
from collections.abc import Sequence
from functools import partial
from itertools import product
from typing import Any

from blackjack_course.checks import Case, Group, Problem
from blackjack_course.checks.diagnosis.judging import Plan, examine
from blackjack_course.checks.diagnosis.score import Score
from blackjack_course.checks.splits import check
from blackjack_course.checks.splits.exercises import played, shoe_left
from blackjack_course.checks.splits.planted_bugs import BUGS
from blackjack_course.checks.splits.probes import STANDS_FROM, first_run, replay
from blackjack_course.checks.splits.suites import (
    RIGHT,
    cannot_be_judged,
    findings,
    problem_with,
    versions_for,
)
from blackjack_course.game import RANKS, UPCARDS, card_value, hand_total, is_natural
from blackjack_reference.scoring import Grader

SUITE = "TestSplits"
FALSE_ALARM_COST = 2


def bug_groups(run: dict[str, Any]) -> list[Group]:
    """A group for each bug. The suite is sent only each version's outcomes, unlabelled and shuffled."""
    versions = versions_for(run["scripts"])
    args = ([outcomes for _, outcomes in versions],)

    def judge(version: str, runs: list[Any]) -> Problem | None:
        return problem_with(version, findings(versions, runs, run["failures"]))

    def cases(version: str) -> list[Case]:
        return [Case(args, partial(judge, version), probe=replay, says=SUITE)]

    return [
        Group("passing on the right game", cases(RIGHT), penalty=FALSE_ALARM_COST),
        *(Group(f'the bug "{bug}"', cases(bug)) for bug in BUGS),
    ]


class SplitsGrader(Grader):
    """The hidden cases for a class of tests depend on the rounds that it deals, so it is first run to find them."""

    def score(
        self, name: str, answer: Any, points: float, add: Sequence[Group] = (), drop: Sequence[str] = ()
    ) -> Score:
        if name != SUITE:
            return super().score(name, answer, points, add, drop)
        groups: list[Group] = []

        def judge(run: dict[str, Any]) -> Problem | None:
            if problem := cannot_be_judged(run):
                return problem
            try:
                groups.extend(bug_groups(run))
            except RecursionError as error:
                raise ValueError("The scripts are nested too deeply.") from error
            return None

        plan = Plan([Case((), judge, probe=first_run, says=SUITE)])
        verdict, passed = examine(check.exercises[name], plan, answer)
        if not passed:
            return Score(0.0, points, verdict)
        # A grader of its own, since these groups hold for this one answer.
        this_answer = Grader(check)
        this_answer.hidden(name)(lambda: groups)
        return this_answer.score(name, answer, points, add, drop)


grade = SplitsGrader(check)


def should_split(value: int, upcard: int) -> bool:
    if value == 9:
        return upcard <= 9 and upcard != 7
    return value in (8, 11) or (value in (2, 3, 6, 7) and upcard <= 7)


def can_split(cards: list[str], hands: int) -> bool:
    is_pair = len(cards) == 2 and card_value(cards[0]) == card_value(cards[1])
    return is_pair and hands < (2 if cards[0] == "A" else 4)


def play_split(pair: list[str], upcard: int, shoe: list[str], strategy: str) -> list[list[str]]:
    cards, stop = iter(shoe), min(21, STANDS_FROM[strategy][upcard >= 7])
    hands = [[card] for card in pair]
    for hand in hands:
        hand.append(next(cards))
        while hand[0] != "A" and hand_total(hand) < stop:
            hand.append(next(cards))
    return hands


def settle_split(hands: list[list[str]], dealer: list[str]) -> int:
    to_beat = hand_total(dealer) if hand_total(dealer) <= 21 else 0
    return sum(
        -1 if total > 21 else (total > to_beat) - (total < to_beat) for total in map(hand_total, hands)
    )


@grade.hidden("should_split")
def _should_split() -> list[Group]:
    def cases(*values: int) -> list[Case]:
        return [Case(cell, should_split(*cell)) for cell in product(values, UPCARDS)]

    return [
        Group("pairs of 2s and 3s", cases(2, 3)),
        Group("pairs of 6s and 7s", cases(6, 7)),
        Group("pairs of 9s", cases(9)),
        Group("pairs of aces and 8s", cases(11, 8), weight=0.5),
        Group("pairs of 4s, 5s and tens", cases(4, 5, 10), weight=0.5),
    ]


@grade.hidden("can_split")
def _can_split() -> list[Group]:
    def cases(hands: list[list[str]], *counts: int) -> list[Case]:
        return [Case((cards, count), can_split(cards, count)) for cards in hands for count in counts]

    pairs = [[rank, rank] for rank in RANKS[:-1]]
    after_hits = [list(cards) for cards in product("236A", repeat=3)] + [
        ["2", "2", "2", "2"],
        ["4", "4", "K"],
    ]
    first_two = [list(cards) for cards in product(RANKS, repeat=2) if cards != ("A", "A")]
    return [
        Group("any first two cards", cases(first_two, 1)),
        Group("hands that have taken a hit", cases(after_hits, 1, 2)),
        Group("the limit of four hands", cases(pairs, 2, 3, 4)),
        Group("splitting aces only once", cases([["A", "A"]], 1, 2, 3, 4)),
    ]


@grade.hidden("play_split")
def _play_split() -> list[Group]:
    rng = random.Random(8)

    def splits(ranks: Sequence[str], strategies: Sequence[str], hits: bool, count: int = 20) -> list[Case]:
        cases: list[Case] = []
        while len(cases) < count:
            rank, upcard, strategy = rng.choice(ranks), rng.choice(UPCARDS), rng.choice(strategies)
            pair = rng.sample(["10", "J", "Q", "K"], 2) if card_value(rank) == 10 else [rank, rank]
            shoe = rng.choices(RANKS, k=30)
            hands = play_split(pair, upcard, shoe, strategy)
            used = sum(map(len, hands)) - 2
            if (used > 2) == hits:
                cases.append(played(pair, upcard, shoe[: used + 10], strategy, hands))
        return cases

    standing = splits(RANKS[:-1], ["basic", "mimic"], hits=False)
    hitting = splits(RANKS[:-1], ["basic", "mimic"], hits=True, count=40)
    aces = splits(["A"], ["basic", "mimic", "always_hit"], hits=False)
    to_21 = splits(RANKS[:-1], ["always_hit"], hits=True)
    some = (standing + hitting + aces + to_21)[::4]
    return [
        Group("hands that stand at once", standing, weight=2),
        Group("hands that take more cards", hitting, weight=8),
        Group("split aces", aces, weight=3),
        Group("stopping at 21", to_21, weight=4),
        Group("taking the cards out of the shoe", list(map(shoe_left, some)), weight=3),
    ]


@grade.hidden("settle_split")
def _settle_split() -> list[Group]:
    rng = random.Random(8)

    def drawn(first: str, stop: int) -> list[str]:
        cards = [first, rng.choice(RANKS)]
        while hand_total(cards) < stop:
            cards.append(rng.choice(RANKS))
        return cards

    # Chance seldom brings a bust dealer with no hand left standing.
    both_bust = [([["8", "6", "K"], ["8", "4", "K"]], ["10", low, "9"]) for low in "356"]
    kinds = {"bust hands": [Case(each, settle_split(*each)) for each in both_bust]}
    for _ in range(900):
        rank, dealer = rng.choice(["7", "8", "9", "K", "A"]), drawn(rng.choice(RANKS), 17)
        count, stop = (2, 0) if rank == "A" else (rng.choice([2, 2, 3, 4]), rng.choice([12, 17]))
        hands = [drawn(rank, stop) for _ in range(count)]
        totals = list(map(hand_total, hands))
        features = {
            "bust hands": max(totals) > 21,
            "a bust dealer": min(totals) <= 21 < hand_total(dealer),
            "21 on two cards": any(map(is_natural, hands)),
            "other totals of 21": 21 in (*totals, hand_total(dealer)) and not any(map(is_natural, hands)),
            "ties": any(hand_total(hand) == hand_total(dealer) < 21 for hand in hands),
            "three or four hands": count > 2,
        }
        # One feature a round, so that one slip costs one group.
        found = [name for name, present in features.items() if present] or ["simple wins and losses"]
        if len(found) > 1 or is_natural(dealer):
            continue
        kinds.setdefault(found[0], []).append(Case((hands, dealer), settle_split(hands, dealer)))
    return [Group(kind, cases[:60]) for kind, cases in sorted(kinds.items())]
