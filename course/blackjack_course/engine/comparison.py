"""Strategies by numbers of decks, simulated beside exact."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from blackjack_course.engine.simulation import simulate
from blackjack_course.engine.simulator import options
from blackjack_course.engine.simulator.blocks import Progress
from blackjack_course.engine.strategies import Strategy, as_chart, house_edge, strategy_name
from blackjack_course.errors import InputError
from blackjack_course.game.rules import DEFAULT_RULES, Rules, check_rules

if TYPE_CHECKING:
    import pandas as pd

__all__ = ["compare"]

STRATEGIES = ("basic", "aggressive", "conservative")
DECKS = (1, 2, 4, 6, 8)


def compare(
    strategies: Iterable[Strategy] | Mapping[str, Strategy] | Strategy = STRATEGIES,
    decks: Iterable[int] | int = DECKS,
    rules: Rules = DEFAULT_RULES,
    *,
    rounds: int = 1_000_000,
    seed: int | None = None,
    split: bool = False,
    threads: int | None = None,
    progress: Progress | None = None,
) -> "pd.DataFrame":
    """A row for each strategy and number of decks, each from `rounds` rounds on cards of its own.

    `strategies` may be a dict of label to strategy. `exact_house_edge` is for a shoe that is shuffled
    before every round, whatever the rules' penetration.
    """
    import pandas as pd

    rounds = options.whole(rounds, "rounds", 1, options.MAX_ROUNDS)
    seed, threads = options.chosen_seed(seed), options.thread_count(threads)
    check_rules(rules)
    counts = decks if isinstance(decks, Iterable) and not isinstance(decks, str) else [decks]
    shoes = dict.fromkeys(replace(rules, decks=count) for count in counts)
    # Every chart is read before any is played, so that a mistake in the last costs no waiting.
    cells = [
        (label, as_chart(strategy, shoe, split=split), shoe)
        for label, strategy in _labelled(strategies).items()
        for shoe in shoes
    ]
    if not cells:
        raise InputError("There is nothing to compare: give at least one strategy and one number of decks.")
    seeds = np.random.SeedSequence(seed).generate_state(len(cells), np.uint64).tolist()
    rows: list[dict[str, object]] = []

    def report(done: int, _: int) -> None:
        if progress:
            progress(len(rows) * rounds + done, len(cells) * rounds)

    for (label, chart, shoe), own_seed in zip(cells, seeds, strict=True):
        run = simulate(chart, shoe, rounds=rounds, seed=own_seed, threads=threads, progress=report)
        rows.append(
            {
                "strategy": label,
                "decks": shoe.decks,
                "rounds": run.rounds,
                "wins": run.wins,
                "losses": run.losses,
                "ties": run.ties,
                "house_edge": run.house_edge,
                "standard_error": run.standard_error,
                "exact_house_edge": house_edge(chart, replace(shoe, penetration=None)),
                **_score_columns("player", run.player_scores),
                **_score_columns("dealer", run.dealer_scores),
            }
        )
    return pd.DataFrame(rows)


def _score_columns(who: str, scores: dict[int, int]) -> dict[str, int]:
    busts = sum(count for score, count in scores.items() if score > 21)
    return {f"{who}_{score}": scores.get(score, 0) for score in range(4, 22)} | {f"{who}_bust": busts}


def _labelled(strategies: Iterable[Strategy] | Mapping[str, Strategy] | Strategy) -> dict[str, Strategy]:
    if isinstance(strategies, Mapping):
        return {str(label): strategy for label, strategy in strategies.items()}
    if isinstance(strategies, str) or not isinstance(strategies, Iterable):
        strategies = [strategies]
    labelled: dict[str, Strategy] = {}
    for strategy in strategies:
        label = name = _name(strategy)
        copies = 1
        # Labels become file names, and many file systems ignore case.
        while label.casefold() in map(str.casefold, labelled):
            copies += 1
            label = f"{name}-{copies}"
        labelled[label] = strategy
    return labelled


def _name(strategy: Strategy) -> str:
    if isinstance(strategy, str | os.PathLike):
        return strategy_name(strategy) or Path(strategy).stem
    return getattr(strategy, "__name__", "chart").strip("<>")
