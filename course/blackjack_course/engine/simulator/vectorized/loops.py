"""`play_rounds` and `play_bankrolls` of the compiled `loops`, with the same arguments."""

from typing import Any

import numpy as np

from blackjack_course.engine.simulator.automaton import Automata
from blackjack_course.engine.simulator.table import (
    FIRST_CHART,
    LATER_CHART,
    MAX_COUNT,
    NATURAL,
)
from blackjack_course.engine.simulator.vectorized.shoes import uniforms_from
from blackjack_course.engine.simulator.vectorized.tables import Tables, tally

# Enough to outweigh the cost of a call to NumPy, while the shoes still fit in the processor's cache.
MOST_SHOES = 8192


def play_rounds(table: Any, automata: Automata, rounds: int) -> None:
    """Flat bets from an endless bankroll."""
    tables = Tables(table, min(rounds, MOST_SHOES), uniforms_from(table))
    before_switch = min(max(int(table["switch_after"]), 0), rounds)
    most_in_a_shoe = int(table["cut"]) // (2 * tables.seats + 2) + 1
    for chart, left in ((FIRST_CHART, before_switch), (LATER_CHART, rounds - before_switch)):
        while left:
            # Start only as many shoes as can be played to the end, or their first rounds would weigh too much.
            lanes = np.arange(min(max(left // most_in_a_shoe, 1), MOST_SHOES))
            tables.shoes.shuffle(lanes)
            while len(lanes) and left:
                true_counts = MAX_COUNT + tables.shoes.true_counts(lanes)
                outcomes = tables.play_round(lanes, chart, np.inf)
                tally(table["outcomes"], true_counts * (NATURAL + 1) + outcomes)
                left -= len(lanes)
                lanes = lanes[~tables.shoes.finished(lanes)]


def play_bankrolls(
    table: Any,
    automata: Automata,
    rounds: int,
    finals: np.ndarray,
    paths: np.ndarray,
    path_rounds: np.ndarray,
) -> None:
    """As `loops.play_bankrolls`, with a shoe for each player."""
    tables = Tables(table, len(finals), uniforms_from(table))
    finals[:] = paths[:] = table["bankroll"]
    progression, lanes = np.ones(len(finals)), np.arange(len(finals))
    for played in range(rounds):
        lanes = lanes[finals[lanes] >= 1]
        if not len(lanes):
            paths[:, path_rounds > played] = finals[: len(paths), None]
            break
        tables.shoes.shuffle(lanes[tables.shoes.finished(lanes)])
        money, true_counts = finals[lanes], MAX_COUNT + tables.shoes.true_counts(lanes)
        wanted = np.minimum(table["bets"][true_counts] * progression[lanes], table["table_limit"])
        bets = np.minimum(wanted, np.floor(money))
        chart = FIRST_CHART if played < table["switch_after"] else LATER_CHART
        outcomes = tables.play_round(lanes, chart, money / bets - 1)
        tally(table["outcomes"], true_counts * (NATURAL + 1) + outcomes)
        tally(table["wagered"], outcomes, bets)
        tally(table["wagered_squares"], outcomes, bets * bets)
        won = np.floor(bets * table["nets"][outcomes] * 1e6 + 0.5)
        finals[lanes] = (np.floor(money * 1e6 + 0.5) + won) / 1e6
        progression[lanes] = np.maximum(1, bets * table["next_bet"][outcomes])
        paths[:, path_rounds == played + 1] = finals[: len(paths), None]
