"""A round at each of many tables, in step."""

from typing import Any

import numpy as np

from blackjack_course.engine.simulator.hands import ACE, AFTER
from blackjack_course.engine.simulator.table import (
    DOUBLE,
    HIT,
    NATURAL,
    OTHER_SEATS,
    PLAYS,
    SPLIT,
    STAND,
    SURRENDER,
    TIE,
)
from blackjack_course.engine.simulator.vectorized.shoes import Shoes, Uniforms

HANDS, WIDTH = AFTER.shape

# Finished hands, at most one for each shoe: the lanes, the totals, and the stakes in half bets.
Finished = tuple[np.ndarray, np.ndarray, np.ndarray]


class Tables:
    """One table many times over, each with its own shoe."""

    def __init__(self, table: Any, count: int, uniforms: Uniforms) -> None:
        self.table, self.shoes, self.seats = table, Shoes(table, count, uniforms), int(table["seats"])
        # Flat, and in NumPy's own type of index, which makes a look-up several times faster.
        self.after, self.total, self.paired = (
            table[name].astype(np.intp).ravel() for name in ("after", "total", "paired")
        )
        self.plays = table["plays"].astype(np.intp).reshape(3, -1)
        self.dealer_hits = table["dealer_hits"].astype(bool)
        # The round so far, by lane: the seat's number of hands is `held`, and it can afford `spare_bets` more.
        self.hand, self.upcard, self.held, self.play = np.zeros((4, count), np.intp)
        self.spare_bets = np.zeros(count)

    def play_round(self, lanes: np.ndarray, chart: int, spare_bets: np.ndarray | float) -> np.ndarray:
        """Play a round in each lane, tally the scores, and return the outcomes for the last seat."""
        shoes, seats = self.shoes, self.seats
        opening = shoes.begin_round(lanes, 2 * seats + 2)
        self.upcard[lanes] = opening[seats]
        dealer = self.after[opening[seats] * WIDTH + opening[-1]]
        dealer_natural = self.total[dealer] == 21
        standing = np.zeros(len(self.hand), bool)
        for seat in range(seats):
            ours = seat == seats - 1
            self.hand[lanes] = hand = self.after[opening[seat] * WIDTH + opening[seats + 1 + seat]]
            self.spare_bets[lanes] = spare_bets if ours else np.inf
            natural = self.total[hand] == 21
            finished = self._play_seat(lanes[~(natural | dealer_natural)], chart if ours else OTHER_SEATS)
            for holders, totals, stakes in finished:
                standing[holders] |= (totals <= 21) & (stakes != 1)
        drawing = np.flatnonzero(standing[lanes] & self.dealer_hits[dealer])
        while len(drawing):
            dealer[drawing] = drawn = self.after[dealer[drawing] * WIDTH + shoes.draw(lanes[drawing])]
            drawing = drawing[self.dealer_hits[drawn]]
        tally(self.table["dealer_scores"], self.total[dealer])
        tally(self.table["player_scores"], self.total[hand[natural | dealer_natural]])
        outcomes = self._settle(lanes, self.total[dealer], finished)
        outcomes[natural & ~dealer_natural] = NATURAL
        outcomes[dealer_natural & ~natural] = TIE - 2
        return outcomes

    def _settle(self, lanes: np.ndarray, scores: np.ndarray, finished: list[Finished]) -> np.ndarray:
        to_beat, outcomes = np.zeros(len(self.hand), np.intp), np.full(len(self.hand), TIE)
        to_beat[lanes] = scores * (scores <= 21)
        for holders, totals, stakes in finished:
            tally(self.table["player_scores"], totals)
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
            self.spare_bets[doubling] -= 1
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
            legal = np.where(self.spare_bets[lanes] < 1, offered & ~DOUBLE, offered | SPLIT * may_split)
            self.play[lanes] = plays = self._choose(lanes, chart, legal)
            lanes, after_split = lanes[plays == SPLIT], True
            self.held[lanes] += 1
            self.spare_bets[lanes] -= 1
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
            slipping = deciding[self.shoes.uniforms(lanes[deciding]) < self.table["slip_rate"]]
            while len(slipping):
                plays[slipping] = 1 << (self.shoes.uniforms(lanes[slipping]) * len(PLAYS)).astype(np.intp)
                slipping = slipping[plays[slipping] & others[slipping] == 0]
        return plays


def tally(counts: np.ndarray, places: np.ndarray, weights: np.ndarray | None = None) -> None:
    counts += np.bincount(places, weights, minlength=counts.size).reshape(counts.shape)
