"""Plays many rounds at one unit a round, and reports how they went."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from blackjack_course.engine.simulator.simulation_options import SimulationOptions
from blackjack_course.engine.simulator.table import nets
from blackjack_course.engine.simulator.tally import edge_and_error, tally_rounds
from blackjack_course.engine.strategies import Strategy
from blackjack_course.game.rules import DEFAULT_RULES, Rules

__all__ = ["Simulation", "simulate"]


@dataclass(frozen=True, kw_only=True)
class Simulation:
    """A round is a win, a loss or a tie by the sign of its net result.

    `player_scores` counts hands by final total, so a split adds more than one. `dealer_scores` counts
    rounds; a total below 17 is one that the dealer had no need to draw to. `seconds` leaves out compiling.
    """

    rounds: int
    wins: int
    losses: int
    ties: int
    house_edge: float
    standard_error: float
    player_scores: dict[int, int] = field(repr=False)
    dealer_scores: dict[int, int] = field(repr=False)
    seed: int
    seconds: float = field(compare=False)


def simulate(
    strategy: Strategy, rules: Rules = DEFAULT_RULES, *, rounds: int = 1_000_000, **table_options: Any
) -> Simulation:
    """Play `strategy`, which is a name, a chart, a chart file or a function, for many rounds.

    The options are keywords. `split=True` adds the usual pair rules to a strategy that has none.
    The player has the last of `seats` seats; the rest play `others`, or else the same strategy. At each
    decision, with chance `slip_rate`, the player makes some other legal play. After `switch_after` rounds
    (half of them, if not given) the player changes to `switch_to`. `progress(done, total)` is called now
    and then. One `seed` gives one result, whatever the number of `threads`.
    """
    options = SimulationOptions(strategy, rules, rounds, **table_options)
    tally = tally_rounds(options)
    outcomes, net = tally.outcomes.sum(axis=0), nets(rules)
    edge, error = edge_and_error(net, outcomes, outcomes, options.rounds)
    return Simulation(
        rounds=options.rounds,
        wins=int(outcomes[net > 0].sum()),
        losses=int(outcomes[net < 0].sum()),
        ties=int(outcomes[net == 0].sum()),
        house_edge=edge,
        standard_error=error,
        player_scores=_seen(tally.player_scores),
        dealer_scores=_seen(tally.dealer_scores),
        seed=options.seed,
        seconds=tally.seconds,
    )


def _seen(counts: np.ndarray) -> dict[int, int]:
    return {score: count for score, count in enumerate(counts.tolist()) if count}
