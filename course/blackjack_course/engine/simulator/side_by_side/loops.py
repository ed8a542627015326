"""The functions of the compiled `loops`, with the same arguments."""

from typing import Any

import numpy as np

from blackjack_course.engine.simulator.hands import CARDS
from blackjack_course.engine.simulator.side_by_side.shoes import Shoes, chances_from, pass_on
from blackjack_course.engine.simulator.side_by_side.tables import Tables, tally
from blackjack_course.engine.simulator.table import (
    FIRST_CHART,
    LATER_CHART,
    MAX_COUNT,
    NATURAL,
    TIE,
)

# Enough to outweigh the cost of a call to NumPy, while the shoes still fit in the processor's cache.
MOST_SHOES = 8192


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
                outcomes = tables.play_round(lanes, chart, np.inf)
                tally(table["outcomes"], true_counts * (NATURAL + 1) + outcomes)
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
        tally(table["outcomes"], true_counts * (NATURAL + 1) + outcomes)
        tally(table["wagered"], outcomes, bets)
        tally(table["wagered_squares"], outcomes, bets * bets)
        finals[lanes] = np.floor((money + bets * table["nets"][outcomes]) * 1e6 + 0.5) / 1e6
        if table["after_loss"] != 1:
            following = np.where(outcomes < TIE, bets * table["after_loss"], 1.0)
            progression[lanes] = np.where(outcomes == TIE, progression[lanes], following)
        paths[:, marks == played + 1] = finals[: len(paths), None]


def play_openings(table: Any, openings: np.ndarray, repeats: np.ndarray) -> None:
    """Play rounds from a full shoe whose first four cards are given, each opening `repeats` times."""
    openings, repeats, size = openings[repeats > 0], repeats[repeats > 0], int(table["shoe_size"])
    left = np.bincount(table["shoe"][:size])[1:] - (openings[:, :, None] == CARDS).sum(axis=1)
    rest = np.repeat(np.tile(np.array(CARDS, np.uint8), len(openings)), left.ravel())
    stacked = np.hstack([openings, rest.reshape(len(openings), size - 4)])
    chosen, chances = np.repeat(np.arange(len(openings)), repeats), chances_from(table)
    for start in range(0, len(chosen), MOST_SHOES):
        cards = stacked[chosen[start : start + MOST_SHOES]]
        tables, lanes = Tables(table, len(cards), chances), np.arange(len(cards))
        tables.shoes.cards = cards.ravel()
        tables.shoes.front += 4
        outcomes = tables.finish_round(lanes, list(cards[:, :4].T.astype(np.intp)), FIRST_CHART, np.inf)
        tally(table["outcomes"][MAX_COUNT], outcomes)


def run_automaton(table: Any, moves: np.ndarray, first_ending: int, rounds: int, visits: np.ndarray) -> None:
    """Deal `rounds` rounds, each from a full shoe, through `moves`, and count the visits to each ending."""
    shoes = Shoes(table, min(rounds, MOST_SHOES), chances_from(table))
    next_state, states = moves.astype(np.intp).ravel(), moves.shape[1]
    for start in range(0, rounds, MOST_SHOES):
        front = shoes.first[: rounds - start]
        state, left, endings = np.zeros(len(front), np.intp), shoes.size, []
        while len(front):
            state = next_state[shoes.pick(front, left, front) * states + state]
            front, left = front + 1, left - 1
            if len(ended := np.flatnonzero(state >= first_ending)):
                endings.append(state[ended])
                going_on = np.flatnonzero(state < first_ending)
                state, front = state[going_on], front[going_on]
        tally(visits, np.concatenate(endings))
    pass_on(table)
