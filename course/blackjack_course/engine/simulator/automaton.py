"""A chart and the rules as one finite automaton that reads the cards of a player who is alone.

A state is all that still matters of a round so far, and each card leads to the next state. An ending leads
on as the start does. Splits would need millions of states, so a round that splits ends here, and is handed
to the general loop with its first four cards.
"""

from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from blackjack_course.engine.simulator import hands
from blackjack_course.engine.simulator.table import (
    DOUBLE,
    HIT,
    NATURAL,
    SPLIT,
    SURRENDER,
    TIE,
    first_plays,
    play_table,
)
from blackjack_course.game.chart import Chart
from blackjack_course.game.rules import Rules

# A state is a function that takes the next card, and its other arguments; or a word for an ending.
State = tuple[Any, ...]
SETTLED, SPLITS = "settled", "splits"
# The columns of `Automaton.settled`.
OUTCOME, PLAYER_SCORE, DEALER_SCORE, DOUBLED = range(4)


class Automaton(NamedTuple):
    """States are numbered from the start, 0: first those in mid-round, then settled rounds, then splits."""

    moves: np.ndarray  # the next state, by card and state
    first_ending: int
    settled: np.ndarray  # a row for each settled ending
    openings: np.ndarray  # the first four cards of each ending that splits


# The automata of the player's first chart and later chart.
Automata = tuple[Automaton, Automaton]


@lru_cache(maxsize=64)
def build_automaton(chart: Chart, rules: Rules) -> Automaton:
    # States that lead to the same places share a row, which keeps `moves` in the processor's fastest cache.
    rows: dict[State, int] = {}
    endings: dict[State, int] = {}

    @cache
    def visit(state: State) -> int:
        """The state's row, or -1, -2 and so on for an ending."""
        take, *known = state
        if not callable(take):
            return endings.setdefault(state, -1 - len(endings))
        return rows.setdefault(tuple(visit(take(*known, card)) for card in hands.CARDS), len(rows))

    visit(_start(chart, rules))
    settled, splits = ([state for state in endings if state[0] == kind] for kind in (SETTLED, SPLITS))
    # The start got the last row, and must come first.
    order = [*reversed(rows.values()), *(endings[state] for state in settled + splits)]
    numbers = np.zeros(len(order), np.uint16)
    numbers[order] = range(len(order))
    moves = np.zeros((len(hands.CARDS) + 1, len(order)), np.uint16)
    moves[1:, : len(rows)] = numbers[np.array(list(reversed(rows)))].T
    moves[:, len(rows) :] = moves[:, :1]
    return Automaton(
        moves,
        len(rows),
        np.array([state[1:] for state in settled], np.uint8),
        np.array([state[1:] for state in splits], np.uint8).reshape(-1, 4),
    )


def _start(chart: Chart, rules: Rules) -> State:
    after, total, paired = hands.AFTER.tolist(), hands.TOTAL.tolist(), hands.PAIRED.tolist()
    dealer_hits = hands.dealer_hits(rules.hit_soft_17).tolist()
    plays = play_table(chart, rules.double_after_split).tolist()
    unsplit_plays = first_plays(rules)

    def first_card(card: int) -> State:
        return up_card, card

    def up_card(hand: int, card: int) -> State:
        return second_card, hand, card

    def second_card(hand: int, upcard: int, card: int) -> State:
        return hole_card, after[hand][card], upcard

    def hole_card(hand: int, upcard: int, card: int) -> State:
        dealer = after[upcard][card]
        if total[dealer] == 21:
            return SETTLED, TIE if total[hand] == 21 else TIE - 2, total[hand], 21, False
        if total[hand] == 21:
            return SETTLED, NATURAL, 21, total[dealer], False
        legal = unsplit_plays | SPLIT if paired[hand] and rules.max_hands > 1 else unsplit_plays
        play = plays[legal >> 2][hand][upcard]
        if play == SPLIT:
            return SPLITS, paired[hand], upcard, paired[hand], card
        if play == SURRENDER:
            return SETTLED, TIE - 1, total[hand], total[dealer], False
        if play == DOUBLE:
            return double_card, hand, dealer
        return (hit_card, hand, upcard, dealer) if play == HIT else stand(total[hand], 2, dealer)

    def hit_card(hand: int, upcard: int, dealer: int, card: int) -> State:
        hand = after[hand][card]
        if plays[0][hand][upcard] == HIT:
            return hit_card, hand, upcard, dealer
        return stand(total[hand], 2, dealer)

    def double_card(hand: int, dealer: int, card: int) -> State:
        return stand(total[after[hand][card]], 4, dealer)

    def dealer_card(score: int, stake: int, dealer: int, card: int) -> State:
        return stand(score, stake, after[dealer][card])

    def stand(score: int, stake: int, dealer: int) -> State:
        if score > 21:
            return SETTLED, TIE - stake, score, total[dealer], stake == 4
        if dealer_hits[dealer]:
            return dealer_card, score, stake, dealer
        to_beat = total[dealer] if total[dealer] <= 21 else 0
        outcome = TIE + stake * ((score > to_beat) - (score < to_beat))
        return SETTLED, outcome, score, total[dealer], stake == 4

    return (first_card,)
