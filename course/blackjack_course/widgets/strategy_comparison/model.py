"""Strategies by decks: simulated edges with their intervals, beside the exact ones."""

import random
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import combinations, product

from markupsafe import Markup

from blackjack_course import engine
from blackjack_course.engine.comparison import DECKS
from blackjack_course.engine.simulator import compiling
from blackjack_course.engine.strategies import Strategy
from blackjack_course.game import Rules
from blackjack_course.widgets.shared.intervals import pooled_edge
from blackjack_course.widgets.shared.jobs import Job, pieces
from blackjack_course.widgets.shared.plot import Axis, Intervals, Mark, Points, percent_number, plot


def round_choices() -> list[int]:
    return [10**power for power in range(3, 7 if compiling.BACKEND == "NumPy" else 9)]


def _rounds_at_once() -> int:
    """What the simulator plays in a moment."""
    return 250_000 if compiling.BACKEND == "NumPy" else 20_000_000


@dataclass(frozen=True)
class Estimate:
    """`margin` is how far the 95% interval reaches to each side of `edge`."""

    edge: float
    margin: float
    exact: float

    @property
    def misses(self) -> bool:
        return abs(self.edge - self.exact) > self.margin

    def apart_from(self, other: "Estimate") -> bool:
        return abs(self.edge - other.edge) > self.margin + other.margin


@dataclass(frozen=True)
class Comparison:
    """`estimates` has one estimate for each of `DECKS` under each label."""

    rounds: int
    estimates: dict[str, list[Estimate]]

    @property
    def cells(self) -> list[Estimate]:
        return [estimate for row in self.estimates.values() for estimate in row]

    def shoes_ranked(self) -> int:
        """For how many of the shoes no two strategies' intervals overlap."""
        columns = zip(*self.estimates.values(), strict=True)
        return sum(all(a.apart_from(b) for a, b in combinations(column, 2)) for column in columns)

    def deck_effects_seen(self) -> int:
        """For how many strategies the intervals of the smallest shoe and the largest do not overlap."""
        return sum(row[0].apart_from(row[-1]) for row in self.estimates.values())


def run_comparison(
    strategies: Mapping[str, Strategy], *, rounds: int, split: bool, seed: int
) -> Job[Comparison]:
    rng, done = random.Random(seed), 0
    estimates: dict[str, list[Estimate]] = {label: [] for label in strategies}
    for label, decks in product(strategies, DECKS):
        rules, runs = Rules(decks=decks), []
        chart = engine.as_chart(strategies[label], rules, split=split)
        for size, own_seed in pieces(rounds, _rounds_at_once(), rng.getrandbits(32)):
            run = engine.simulate(chart, rules, rounds=size, seed=own_seed)
            runs.append((size, run.house_edge, run.standard_error))
            done += size
            yield done, rounds * len(strategies) * len(DECKS)
        estimates[label].append(Estimate(*pooled_edge(runs), engine.house_edge(chart, rules)))
    return Comparison(rounds, estimates)


def draw(comparison: Comparison, only: str = "") -> Markup:
    """All the strategies, or `only` one, whose scale then shows what the decks do."""
    shown = [
        (series, *item) for series, item in enumerate(comparison.estimates.items()) if only in ("", item[0])
    ]
    gap = min(0.22, 0.8 / len(shown))
    intervals: list[Mark] = []
    places, exact = [], []
    for slot, (series, label, row) in enumerate(shown):
        x = [deck + gap * (slot - (len(shown) - 1) / 2) for deck in range(len(DECKS))]
        low, high = ([one.edge + side * one.margin for one in row] for side in (-1, 1))
        intervals.append(Intervals(x, low, high, [one.edge for one in row], label, series))
        places += x
        exact += [one.exact for one in row]
    return plot(
        f"House edge after {comparison.rounds:,} rounds each, with 95% intervals",
        Axis("Decks in the shoe", categories=[str(decks) for decks in DECKS]),
        Axis("House edge (% of the bet)", percent_number),
        [*intervals, Points(places, exact, "exact", "ink")],
        summary="The table below holds the same figures.",
        height=280,
    )
