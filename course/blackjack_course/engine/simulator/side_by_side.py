"""The simulator without Numba. NumPy plays a round from each of many shoes at once.

It reads the same `table.TABLE` record as the compiled loops, and fills in the same tallies. Each shoe asks
for its random numbers in the order that they would, so the tests hold the two together card for card.
"""

from typing import Any

import numpy as np

from blackjack_course.engine.simulator.hands import ACE, AFTER
from blackjack_course.engine.simulator.shoes import Chances, Shoes, chances_from
from blackjack_course.engine.simulator.table import (
    DOUBLE,
    FIRST_CHART,
    HIT,
    LATER_CHART,
    MAX_COUNT,
    NATURAL,
    OTHER_SEATS,
    PLAYS,
    SPLIT,
    STAND,
    SURRENDER,
    TIE,
)

# Enough to outweigh the cost of a call to NumPy, while the shoes still fit in the processor's cache.
MOST_SHOES = 8192
HANDS, WIDTH = AFTER.shape

# Finished hands, at most one for each shoe: the lanes, the totals, and the stakes in half bets.
Finished = tuple[np.ndarray, np.ndarray, np.ndarray]


def play_rounds(table: Any, rounds: int) -> None:
    """Flat bets from an endless bankroll."""
    tables = Tables(table, min(rounds, MOST_SHOES), chances_from(table))
    before_switch = min(max(int(table["switch_after"]), 0), rounds)
    most_in_a_shoe = int(table["cut"]) // (2 * tables.seats + 2) + 1
    for chart, left in ((FIRST_CHART, before_switch), (LATER_CHART, rounds - before_switch)):
        while left:
            # Start only as many shoes as can be played to the end, or their first rounds would weigh too much.
            lanes = np.arange(min(max(left // most_in_a_shoe, 1), MOST_SHOES))
            tables.shoes.shuffle(lanes)
            while len(lanes) and left:
                true_counts = MAX_COUNT + tables.shoes.true_counts(lanes)
                outcomes = tables.play_round(lanes, chart, np.full(len(lanes), np.inf))
                _tally(table["outcomes"], true_counts * (NATURAL + 1) + outcomes)
                left -= len(lanes)
                lanes = lanes[~tables.shoes.finished(lanes)]


def play_evenings(table: Any, rounds: int, finals: np.ndarray, paths: np.ndarray, marks: np.ndarray) -> None:
    """As `loops.play_evenings`, with a shoe for each player."""
    tables = Tables(table, len(finals), chances_from(table))
    finals[:] = paths[:] = table["bankroll"]
    progression, lanes = np.ones(len(finals)), np.arange(len(finals))
    for played in range(rounds):
        lanes = lanes[finals[lanes] >= 1]
        if not len(lanes):
            paths[:, marks > played] = finals[: len(paths), None]
            break
        tables.shoes.shuffle(lanes[tables.shoes.finished(lanes)])
        money, true_counts = finals[lanes], MAX_COUNT + tables.shoes.true_counts(lanes)
        wanted = np.minimum(table["bets"][true_counts] * progression[lanes], table["table_limit"])
        bets = np.minimum(wanted, np.floor(money))
        chart = FIRST_CHART if played < table["switch_after"] else LATER_CHART
        outcomes = tables.play_round(lanes, chart, money / bets - 1)
        _tally(table["outcomes"], true_counts * (NATURAL + 1) + outcomes)
        _tally(table["wagered"], outcomes, bets)
        _tally(table["wagered_squares"], outcomes, bets * bets)
        finals[lanes] = np.floor((money + bets * table["nets"][outcomes]) * 1e6 + 0.5) / 1e6
        if table["after_loss"] != 1:
            following = np.where(outcomes < TIE, bets * table["after_loss"], 1.0)
            progression[lanes] = np.where(outcomes == TIE, progression[lanes], following)
        paths[:, marks == played + 1] = finals[: len(paths), None]


class Tables:
    """One table many times over, each with its own shoe."""

    def __init__(self, table: Any, count: int, chances: Chances) -> None:
        self.table, self.shoes, self.seats = table, Shoes(table, count, chances), int(table["seats"])
        # Flat, and in NumPy's own type of index, which makes a look-up several times faster.
        self.after, self.total, self.paired = (
            table[name].astype(np.intp).ravel() for name in ("after", "total", "paired")
        )
        self.plays = table["plays"].astype(np.intp).reshape(3, -1)
        self.dealer_hits = table["dealer_hits"].astype(bool)
        # The round so far, by lane. `held` counts the seat's hands, and `spare` the bets that it can still afford.
        self.hand, self.upcard, self.held, self.play = np.zeros((4, count), np.intp)
        self.spare = np.zeros(count)

    def play_round(self, lanes: np.ndarray, chart: int, spare: np.ndarray) -> np.ndarray:
        """Play a round in each lane, tally the scores, and return the outcomes for the last seat."""
        shoes, seats = self.shoes, self.seats
        shoes.begin_round(lanes)
        opening = [shoes.draw(lanes) for _ in range(2 * seats + 2)]
        self.upcard[lanes] = opening[seats]
        dealer = self.after[opening[seats] * WIDTH + opening[-1]]
        dealer_natural = self.total[dealer] == 21
        standing = np.zeros(len(self.hand), bool)
        for seat in range(seats):
            ours = seat == seats - 1
            self.hand[lanes] = hand = self.after[opening[seat] * WIDTH + opening[seats + 1 + seat]]
            self.spare[lanes] = spare if ours else np.inf
            natural = self.total[hand] == 21
            finished = self._play_seat(lanes[~(natural | dealer_natural)], chart if ours else OTHER_SEATS)
            for holders, totals, stakes in finished:
                standing[holders] |= (totals <= 21) & (stakes != 1)
        drawing = np.flatnonzero(standing[lanes] & self.dealer_hits[dealer])
        while len(drawing):
            dealer[drawing] = drawn = self.after[dealer[drawing] * WIDTH + shoes.draw(lanes[drawing])]
            drawing = drawing[self.dealer_hits[drawn]]
        _tally(self.table["dealer_scores"], self.total[dealer])
        _tally(self.table["player_scores"], self.total[hand[natural | dealer_natural]])
        outcomes = self._settle(lanes, self.total[dealer], finished)
        outcomes[natural & ~dealer_natural] = NATURAL
        outcomes[dealer_natural & ~natural] = TIE - 2
        return outcomes

    def _settle(self, lanes: np.ndarray, scores: np.ndarray, finished: list[Finished]) -> np.ndarray:
        to_beat, outcomes = np.zeros(len(self.hand), np.intp), np.full(len(self.hand), TIE)
        to_beat[lanes] = scores * (scores <= 21)
        for holders, totals, stakes in finished:
            _tally(self.table["player_scores"], totals)
            lost = (totals > 21) | (stakes == 1)
            outcomes[holders] += stakes * np.where(lost, -1, np.sign(totals - to_beat[holders]))
        return outcomes[lanes]

    def _play_seat(self, lanes: np.ndarray, chart: int) -> list[Finished]:
        """Play every first hand, then every second hand that a split made, and so on."""
        finished: list[Finished] = []
        paired = self.paired[self.hand]
        self.held[lanes] = 1
        while len(lanes):
            if finished:
                self._deal(lanes, paired[lanes])
            self._decide_and_split(lanes, chart, paired, after_split=bool(finished))
            plays = self.play[lanes]
            doubling = lanes[plays == DOUBLE]
            self.spare[doubling] -= 1
            self._deal(doubling, self.hand[doubling])
            hitting = lanes[plays == HIT]
            while len(hitting):
                self._deal(hitting, self.hand[hitting])
                hitting = hitting[self._choose(hitting, chart, HIT | STAND) == HIT]
            stakes = 2 + 2 * (plays == DOUBLE) - (plays == SURRENDER)
            finished.append((lanes, self.total[self.hand[lanes]], stakes))
            lanes = lanes[self.held[lanes] > len(finished)]
        return finished

    def _decide_and_split(self, lanes: np.ndarray, chart: int, paired: np.ndarray, after_split: bool) -> None:
        """Leave in `play` each hand's choice on two cards, once all splitting is done."""
        while len(lanes):
            if after_split:
                self.play[lanes] = STAND
                lanes = lanes[paired[lanes] != ACE]
            offered = int(self.table["split_plays" if after_split else "first_plays"])
            may_split = (self.paired[self.hand[lanes]] > 0) & (self.held[lanes] < self.table["max_hands"])
            legal = np.where(self.spare[lanes] < 1, offered & ~DOUBLE, offered | SPLIT * may_split)
            self.play[lanes] = plays = self._choose(lanes, chart, legal)
            lanes, after_split = lanes[plays == SPLIT], True
            self.held[lanes] += 1
            self.spare[lanes] -= 1
            self._deal(lanes, paired[lanes])

    def _deal(self, lanes: np.ndarray, hands: np.ndarray) -> None:
        if len(lanes):
            self.hand[lanes] = self.after[hands * WIDTH + self.shoes.draw(lanes)]

    def _choose(self, lanes: np.ndarray, chart: int, legal: np.ndarray | int) -> np.ndarray:
        hands = self.hand[lanes]
        plays = self.plays[chart][((legal >> 2) * HANDS + hands) * WIDTH + self.upcard[lanes]]
        if chart != OTHER_SEATS and self.table["slip_rate"]:
            others = legal & ~plays
            deciding = np.flatnonzero(self.total[hands] < 21)
            slipping = deciding[self.shoes.chances(lanes[deciding]) < self.table["slip_rate"]]
            while len(slipping):
                plays[slipping] = 1 << (self.shoes.chances(lanes[slipping]) * len(PLAYS)).astype(np.intp)
                slipping = slipping[plays[slipping] & others[slipping] == 0]
        return plays


def _tally(counts: np.ndarray, places: np.ndarray, weights: np.ndarray | None = None) -> None:
    counts += np.bincount(places, weights, minlength=counts.size).reshape(counts.shape)
