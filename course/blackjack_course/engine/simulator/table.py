"""The record that the compiled loops work on: rules, charts, a shoe and the tallies, all in one piece."""

from functools import lru_cache
from math import ceil

import numpy as np

from blackjack_course.engine.simulator import hands
from blackjack_course.game.cards import card_value
from blackjack_course.game.chart import Chart
from blackjack_course.game.rules import MAX_DECKS, MAX_HANDS, Rules

# Plays are numbered so that a set of legal plays is a sum of bits.
HIT, STAND, DOUBLE, SPLIT, SURRENDER = 1, 2, 4, 8, 16
PLAYS = {"Hit": HIT, "Stand": STAND, "Double": DOUBLE, "Split": SPLIT, "Surrender": SURRENDER}

# A round's outcome is TIE plus its net result in half bets, or NATURAL, whose worth depends on the rules.
TIE = 4 * MAX_HANDS
NATURAL = 2 * TIE + 1

# The running count cannot exceed the number of cards left, so a true count stays within a deck's size.
MAX_COUNT = 52
TRUE_COUNTS = range(-MAX_COUNT, MAX_COUNT + 1)
HI_LO = (0, -1, 1, 1, 1, 1, 1, 0, 0, 0, -1)

FIRST_CHART, LATER_CHART, OTHER_SEATS = range(3)
SCORES = 32
TALLIES = ("outcomes", "player_scores", "dealer_scores", "wagered", "wagered_squares")
# The most rounds that are dealt before their bets are paid. More would waste work when the money runs short.
MOST_AHEAD = 64

TABLE = np.dtype(
    [
        ("random", np.uint64, 4),
        # Set before play.
        ("shoe_size", np.int64),
        ("cut", np.int64),
        ("seats", np.int64),
        ("max_hands", np.int64),
        ("first_plays", np.int64),  # the plays open to two cards, splitting aside
        ("split_plays", np.int64),  # the same after a split
        ("switch_after", np.float64),
        ("slip_rate", np.float64),
        ("bankroll", np.float64),
        ("table_limit", np.float64),
        ("next_bet", np.float64, NATURAL + 1),  # by outcome: the next bet is this many times the last, or 1
        ("bets", np.float64, len(TRUE_COUNTS)),
        ("nets", np.float64, NATURAL + 1),
        ("hi_lo", np.int8, len(HI_LO)),
        ("after", np.uint8, hands.AFTER.shape),
        ("total", np.uint8, len(hands.TOTAL)),
        ("paired", np.uint8, len(hands.TOTAL)),
        ("dealer_hits", np.uint8, len(hands.TOTAL)),
        ("plays", np.uint8, (3, 8, *hands.AFTER.shape)),  # by chart, legal plays // 4, hand and upcard
        # Changed by play. The cards from `dealt` up to `end` are still in the shoe.
        ("shoe", np.uint8, 52 * MAX_DECKS),
        ("stamps", np.int32, (52 * MAX_DECKS, 2)),
        ("opening", np.uint8, 16),
        ("start", np.int64),  # where this round's cards begin
        ("start_count", np.int64),  # the running count there
        ("dealt", np.int64),
        ("end", np.int64),
        ("ran_out", np.int64),
        ("count", np.int64),
        ("hands", np.int64),
        ("totals", np.int64, MAX_HANDS),
        ("stakes", np.int64, MAX_HANDS),
        ("millionths", np.float64),  # the bankroll in whole millionths, so that payouts of 1.2 cannot drift
        ("progression", np.float64),  # what earlier losses multiply the next bet by
        # For each round that is dealt ahead, and the one after them. Then the shoe as it was before them.
        ("starts", np.int64, MOST_AHEAD + 1),
        ("start_counts", np.int64, MOST_AHEAD + 1),
        ("endings", np.uint64, MOST_AHEAD + 1),
        ("bankrolls", np.float64, MOST_AHEAD + 1),  # in millionths, before the round
        ("saved_shoe", np.uint8, 52 * MAX_DECKS),
        ("saved_random", np.uint64, 4),
        # Tallies. Only runs with flat bets need to fill in the scores, and only runs with money the wagers.
        ("outcomes", np.int64, (len(TRUE_COUNTS), NATURAL + 1)),
        ("player_scores", np.int64, SCORES),
        ("dealer_scores", np.int64, SCORES),
        ("wagered", np.float64, NATURAL + 1),
        ("wagered_squares", np.float64, NATURAL + 1),
    ],
    align=True,
)


def new_table(
    rules: Rules, charts: tuple[Chart, Chart, Chart], *, seats: int = 1, slip_rate: float = 0.0
) -> np.ndarray:
    """An array of one record, set for flat bets from an endless bankroll."""
    table = np.zeros(1, TABLE)
    shoe = hands.full_shoe(rules.decks)
    table["shoe"][0, : len(shoe)] = shoe
    settings = {
        "shoe_size": len(shoe),
        "cut": cut_position(rules, seats),
        "seats": seats,
        "max_hands": rules.max_hands,
        "first_plays": first_plays(rules),
        "split_plays": HIT | STAND | DOUBLE * rules.double_after_split,
        "slip_rate": slip_rate,
        "bankroll": np.inf,
        "table_limit": 1,
        "bets": 1,
        "nets": nets(rules),
        "hi_lo": HI_LO,
        "after": hands.AFTER,
        "total": hands.TOTAL,
        "paired": hands.PAIRED,
        "dealer_hits": hands.dealer_hits(rules.hit_soft_17),
        "plays": [play_table(chart, rules.double_after_split) for chart in charts],
    }
    for name, value in settings.items():
        table[name] = value
    return table


def first_plays(rules: Rules) -> int:
    return HIT | STAND | DOUBLE | SURRENDER * rules.surrender


def nets(rules: Rules) -> np.ndarray:
    """The net result of each outcome, in initial bets."""
    return np.append((np.arange(NATURAL) - TIE) / 2, rules.payout)


def cut_position(rules: Rules, seats: int) -> int:
    """Once this many cards are dealt, the shoe is shuffled before the next round."""
    if rules.penetration is None:
        return 0
    size = 52 * rules.decks
    # A round needs about 2.7 cards a hand, so with this reserve a shoe hardly ever runs out.
    reserve = 4 * (seats + 1) + 4
    return min(ceil(round(rules.penetration * size, 6)), size - reserve + 1)


@lru_cache(maxsize=64)
def play_table(chart: Chart, double_after_split: bool) -> np.ndarray:
    """The chart's play by legal plays // 4, hand and upcard. Hitting and standing are always legal."""
    table = np.full((8, *hands.AFTER.shape), STAND, np.uint8)
    legal_sets = [[play for play, bit in PLAYS.items() if bit & (4 * extra + 3)] for extra in range(8)]
    for hand, cards in enumerate(hands.EXAMPLE):
        if len(cards) < 2 or hands.TOTAL[hand] >= 21:
            continue
        for card, rank in hands.RANK.items():
            for extra, legal in enumerate(legal_sets):
                if hands.PAIRED[hand] or "Split" not in legal:
                    play = chart.choose(cards, card_value(rank), legal, double_after_split=double_after_split)
                    table[extra, hand, card] = PLAYS[play]
    return table
