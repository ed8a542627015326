"""How the house edge moves with the Hi-Lo true count."""

from dataclasses import dataclass
from typing import Any

from blackjack_course.engine.simulator.simulation_options import SimulationOptions
from blackjack_course.engine.simulator.table import TRUE_COUNTS, nets
from blackjack_course.engine.simulator.tally import edge_and_error, tally_rounds
from blackjack_course.engine.strategies import Strategy
from blackjack_course.game.rules import Rules

__all__ = ["CountEdge", "edge_by_true_count"]


@dataclass(frozen=True, kw_only=True)
class CountEdge:
    """The rounds that began at one true count. The standard error of a single round is NaN."""

    rounds: int
    house_edge: float
    standard_error: float


def edge_by_true_count(
    strategy: Strategy, rules: Rules, *, rounds: int = 10_000_000, **table_options: Any
) -> dict[int, CountEdge]:
    """The edge at each true count that came up, lowest count first.

    The true count is the running count per deck left, rounded down, when the bet is placed. Give the
    rules a `penetration`: a shoe that is shuffled before every round always stands at 0. The other options
    are those of `simulate`: `seed`, `seats` and so on.
    """
    tally = tally_rounds(SimulationOptions(strategy, rules, rounds, **table_options))
    edges = {}
    for true_count, outcomes in zip(TRUE_COUNTS, tally.outcomes, strict=True):
        if seen := int(outcomes.sum()):
            edge, error = edge_and_error(nets(rules), outcomes, outcomes, seen)
            edges[true_count] = CountEdge(rounds=seen, house_edge=edge, standard_error=error)
    return edges
