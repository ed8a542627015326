"""Plays a run on the loop that suits it, and adds up what happened."""

import time
from dataclasses import dataclass
from functools import partial
from importlib import import_module
from math import sqrt
from types import ModuleType

import numpy as np

from blackjack_course.engine.simulator import compiling
from blackjack_course.engine.simulator.blocks import Block, Play, play_blocks
from blackjack_course.engine.simulator.simulation_options import SimulationOptions
from blackjack_course.engine.simulator.table import MAX_COUNT, TALLIES


@dataclass(frozen=True, eq=False)
class Tally:
    outcomes: np.ndarray  # rounds by true count and outcome
    player_scores: np.ndarray
    dealer_scores: np.ndarray
    wagered: np.ndarray  # by outcome
    wagered_squares: np.ndarray
    seconds: float


def tally_rounds(options: SimulationOptions) -> Tally:
    has_own_loop = options.plain and compiling.BACKEND != "NumPy"
    play = partial(play_plain if has_own_loop else play_general, options)
    return tally_blocks(options, play, options.rounds, cost=options.seats)


def tally_blocks(options: SimulationOptions, play: Play, total: int, *, cost: int) -> Tally:
    """Play `total` rounds or players, and add up the tables that `play` returns."""
    # An empty block compiles the loop, or loads it, before the clock starts.
    empty = play(Block(options.seed, 0, 0))
    sums = {name: empty[name][0] for name in TALLIES}
    started = time.perf_counter()
    for table in play_blocks(play, total, cost, options.seed, options.threads, options.progress):
        for name in sums:
            sums[name] += table[name][0]
    return Tally(**sums, seconds=time.perf_counter() - started)


def available_loops() -> ModuleType:
    modules = {"Numba": ".loops", "JavaScript": ".javascript.loops", "NumPy": ".vectorized.loops"}
    return import_module(modules[compiling.BACKEND], __package__)


def play_general(options: SimulationOptions, block: Block) -> np.ndarray:
    table = options.table_for(block)
    table["switch_after"] -= block.start
    available_loops().play_rounds(table[0], options.automata, block.size)
    return table


def play_plain(options: SimulationOptions, block: Block) -> np.ndarray:
    """Rounds from a full shoe are independent, so those that split can all be finished afterwards."""
    loops, table, automaton = available_loops(), options.table_for(block), options.automata[0]
    visits = np.zeros(automaton.moves.shape[1], np.int32)
    loops.run_automaton(table[0], automaton.moves, automaton.first_ending, block.size, visits)
    first_split = automaton.first_ending + len(automaton.settled)
    if len(automaton.openings):  # A chart that never splits is spared the compiling.
        loops.play_openings(table[0], automaton.openings, visits[first_split:])
    tallies = table["outcomes"][0, MAX_COUNT], table["player_scores"][0], table["dealer_scores"][0]
    for tally, column in zip(tallies, automaton.settled.T[:3], strict=True):
        np.add.at(tally, column, visits[automaton.first_ending : first_split].astype(np.int64))
    return table


def edge_and_error(
    nets: np.ndarray, bets: np.ndarray, squares: np.ndarray, rounds: int
) -> tuple[float, float]:
    """Loss per unit bet and its standard error, from the sums of bets and of squared bets by outcome.

    With flat bets both sums count rounds, and this is the usual standard error of a mean.
    """
    edge = 0.0 - float(bets @ nets / bets.sum())
    if rounds < 2:
        return edge, float("nan")
    return edge, sqrt(squares @ (nets + edge) ** 2 * rounds / (rounds - 1)) / float(bets.sum())
