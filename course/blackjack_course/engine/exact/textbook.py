"""The best chart for some rules, found by improving every cell until none changes."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from blackjack_course.engine.exact.chances import Chances, chances
from blackjack_course.engine.exact.hands import Floats, Ints, full_shoe
from blackjack_course.engine.exact.positions import (
    CODE_NUMBERS,
    DOUBLE,
    FIRST_LEGAL,
    HIT,
    NO_PLAY,
    SPLIT,
    STAND,
    SURRENDER,
    Positions,
    chart_plays,
    code_numbers,
    legal_bits,
    pair_plays,
)
from blackjack_course.engine.exact.values import best_plays, chosen, payback
from blackjack_course.game.chart import PAIR_CODES, TOTAL_CODES, TOTAL_ROWS, Chart
from blackjack_course.game.named import named_chart
from blackjack_course.game.rules import DEFAULT_RULES, Rules, check_rules

_TOTALS = len(TOTAL_ROWS)
_TIE_BREAK = 1e-9


def textbook(rules: Rules = DEFAULT_RULES) -> Chart:
    """The chart with soft hands, doubles, splits and surrender that no change of one cell improves."""
    check_rules(rules)
    return _textbook(replace(rules, payout=DEFAULT_RULES.payout, penetration=None))


@lru_cache(maxsize=128)
def _textbook(rules: Rules) -> Chart:
    table = chances(full_shoe(rules.decks), rules.hit_soft_17, rules.max_hands)
    legal = legal_bits(table.where, rules)
    codes = code_numbers(named_chart("advisor", split=True), rules)
    tried = set()
    while codes.tobytes() not in tried:
        tried.add(codes.tobytes())
        plays = chart_plays(codes, table.where, legal)
        paid = payback(table, plays)
        codes[:_TOTALS] = _best_totals(table.where, legal, paid, _uses(codes, table.where, legal, plays))
        codes[_TOTALS:] = _best_pairs(table, legal, paid, codes)
    return Chart(tuple(tuple(PAIR_CODES[code] for code in row) for row in codes))


def _uses(codes: Ints, where: Positions, legal: Ints, plays: Ints) -> Floats:
    """[position, upcard]: in how many orders of cards the player gets there and looks up the total."""
    ways = np.zeros((len(plays) + 1, 10))
    ways[where.deals] = where.deal_orderings[:, None]
    for branch in where.branches:
        ways[branch.starts] = plays[where.pairs[branch.card]] == SPLIT
    for level in where.levels:
        onward = ways[level] * (plays[level] == HIT)
        moving = onward.any(axis=1)
        if not moving.any():
            break
        onward = onward[moving]
        for children in where.children[level[moving]].T:
            ways[children] += onward
    ways[where.pairs] *= pair_plays(codes, where, legal) == NO_PLAY
    return ways[:-1] * where.free[:, None]


def _best_totals(where: Positions, legal: Ints, paid: Floats, uses: Floats) -> Ints:
    """For each total and upcard, the code that pays most over all the positions that use it."""
    # A cell, or a second choice, that play never reaches must still hold sensible advice. So each
    # two-card hand counts a little in any case: once as it is, and once with only hit and stand open.
    used, deals = np.flatnonzero(uses.any(axis=1)), where.deals[where.free[where.deals]]
    at = np.concatenate([used, deals, deals])
    open_plays = np.concatenate([legal[used], legal[deals], np.full(len(deals), 1 << HIT | 1 << STAND)])
    weight = np.vstack([uses[used], np.full((2 * len(deals), 10), _TIE_BREAK)])
    cells = (where.row[at, None] * 10 + np.arange(10)).ravel()
    scores = [
        np.bincount(cells, (weight * paid[FIRST_LEGAL[CODE_NUMBERS[code], open_plays], at]).ravel())
        for code in TOTAL_CODES
    ]
    # Of equal scores the first wins, so H is never written as an Rh that the rules do not allow.
    return np.array([CODE_NUMBERS[code] for code in TOTAL_CODES])[np.argmax(scores, axis=0)].reshape(-1, 10)


def _best_pairs(table: Chances, legal: Ints, paid: Floats, codes: Ints) -> Ints:
    """Split where that pays most. Otherwise play the total, unless this one pair does better."""
    pairs = table.where.pairs[:10]
    by_total = FIRST_LEGAL[codes[table.where.row[pairs]], legal[pairs, None]]
    own, everywhere = paid[:, pairs], np.arange(10)
    best = best_plays(own, legal[pairs])
    second = best_plays(own, legal[pairs] & ~(1 << SURRENDER))
    rather_hit = own[HIT] > own[STAND]
    choices = (
        (best == SPLIT, "P"),
        ((best == SURRENDER) & (second == SPLIT), "Rp"),
        (chosen(own, by_total, everywhere) >= chosen(own, best, everywhere), "-"),
        ((best == SURRENDER) & rather_hit, "Rh"),
        (best == SURRENDER, "Rs"),
        ((best == DOUBLE) & rather_hit, "Dh"),
        (best == DOUBLE, "Ds"),
        (rather_hit, "H"),
    )
    return np.select(
        [when for when, _ in choices], [CODE_NUMBERS[code] for _, code in choices], CODE_NUMBERS["S"]
    )
