"""Many players, each with a bankroll and a way of betting. Money is counted in minimum bets."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import isfinite
from numbers import Real
from typing import Any

import numpy as np

from blackjack_course.engine.simulator.blocks import Block
from blackjack_course.engine.simulator.options import number, whole
from blackjack_course.engine.simulator.simulation_options import SimulationOptions
from blackjack_course.engine.simulator.table import TRUE_COUNTS, nets
from blackjack_course.engine.simulator.tally import available_loops, edge_and_error, tally_blocks
from blackjack_course.engine.strategies import Strategy
from blackjack_course.errors import InputError
from blackjack_course.game.rules import DEFAULT_RULES, Rules

__all__ = ["Bankrolls", "simulate_bankrolls"]

MAX_PLAYERS = 1_000_000
MAX_ROUNDS_EACH = 10_000_000
MAX_MONEY = 10**9
PATH_PLAYERS, PATH_POINTS = 200, 501

# The bets at true counts of 1 or less, 2, 3, and so on; the last holds for all higher counts.
COUNT_BETS = (1, 2, 4, 6, 8, 10, 12)


@dataclass(frozen=True, kw_only=True, eq=False)
class Bankrolls:
    """`paths[player, point]` is a bankroll after `path_rounds[point]` rounds, for the first 200 players.

    `final` has every player's last bankroll, and `ruin` is the share left with less than one bet.
    `wagered` sums the initial bets of all `rounds_played`, and `house_edge` is the loss per unit of that.
    """

    paths: np.ndarray = field(repr=False)
    path_rounds: np.ndarray = field(repr=False)
    final: np.ndarray = field(repr=False)
    ruin: float
    rounds_played: int
    wagered: float
    house_edge: float
    standard_error: float
    seed: int
    seconds: float


def simulate_bankrolls(
    strategy: Strategy,
    rules: Rules = DEFAULT_RULES,
    *,
    betting: str | Callable[[int], float] = "flat",
    bankroll: float = 100,
    table_limit: float = 100,
    rounds: int = 1000,
    players: int = 1000,
    **table_options: Any,
) -> Bankrolls:
    """Each of `players` plays at a table of their own for `rounds` rounds, or until ruined.

    `betting` is "flat", "martingale", "count" or a function of the true count. A bet is cut to the table
    limit and to the money left, and nobody doubles or splits without the money for it. The other options
    are those of `simulate`: `seed`, `seats` and so on. `progress` counts players.
    """
    rounds = whole(rounds, "rounds", 1, MAX_ROUNDS_EACH)
    players = whole(players, "players", 1, MAX_PLAYERS)
    money = {
        "bankroll": number(bankroll, "bankroll", 1, MAX_MONEY),
        "table_limit": number(table_limit, "table_limit", 1, MAX_MONEY),
        **_betting(betting, nets(rules)),
    }
    options = SimulationOptions(strategy, rules, rounds, **table_options)
    for name, value in money.items():
        options.table[name] = value
    path_rounds = np.linspace(0, rounds, min(rounds + 1, PATH_POINTS)).round().astype(np.int64)
    final, paths = np.zeros(players), np.zeros((min(players, PATH_PLAYERS), len(path_rounds)))

    def play(block: Block) -> np.ndarray:
        table, theirs = options.table_for(block), slice(block.start, block.start + block.size)
        available_loops().play_bankrolls(
            table[0], options.automata, rounds, final[theirs], paths[theirs], path_rounds
        )
        return table

    tally = tally_blocks(options, play, players, cost=rounds * options.seats)
    paths[:, 0] = bankroll  # The loops round it to millionths.
    played = int(tally.outcomes.sum())
    edge, error = edge_and_error(nets(rules), tally.wagered, tally.wagered_squares, played)
    return Bankrolls(
        paths=paths,
        path_rounds=path_rounds,
        final=final,
        ruin=float(np.mean(final < 1)),
        rounds_played=played,
        wagered=float(tally.wagered.sum()),
        house_edge=edge,
        standard_error=error,
        seed=options.seed,
        seconds=tally.seconds,
    )


def _betting(betting: object, nets: np.ndarray) -> dict[str, Any]:
    """The table's settings for this way of betting."""
    if callable(betting):
        return {"bets": [_ask_bet(betting, true_count) for true_count in TRUE_COUNTS]}
    systems: dict[str, dict[str, Any]] = {
        "flat": {},
        "martingale": {"next_bet": np.select([nets < 0, nets == 0], [2, 1])},
        "count": {"bets": np.take(COUNT_BETS, np.array(TRUE_COUNTS) - 1, mode="clip")},
    }
    name = betting.strip().lower() if isinstance(betting, str) else None
    if name not in systems:
        raise InputError(f"betting (--betting) is {betting!r:.40}: give flat, martingale or count.")
    return systems[name]


def _ask_bet(betting: Callable[[int], Any], true_count: int) -> float:
    bet: Any = betting(true_count)
    if not isinstance(bet, Real) or not isfinite(bet) or bet < 1:
        raise InputError(
            f"{getattr(betting, '__name__', 'The betting function')} returned {bet!r:.40} at a true count "
            f"of {true_count}: it must return a number of minimum bets, 1 or more."
        )
    return float(bet)
