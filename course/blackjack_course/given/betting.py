"""Lesson 10's experiments, which run on the student's own functions."""

import random
from collections.abc import Callable, Mapping
from itertools import pairwise, product
from typing import TYPE_CHECKING, Any

import matplotlib.pyplot as plt

from blackjack_course import engine
from blackjack_course.confidence import Z_95
from blackjack_course.game import Rules, play_round, shuffled_shoe

if TYPE_CHECKING:
    from blackjack_course.engine import Bankrolls, CountEdge

TICKETS = [(0, 1), (0, -1), (0, -1)]
AUDIT_ROUNDS = 8
AUDIT_BANKROLL = 255
AUDIT_LIMIT = 200
PLOTTED_COUNTS = range(-5, 7)


def audit(
    system: Callable[..., float], play_bankroll: Callable[..., Any], risk_of_ruin: Callable[..., float]
) -> None:
    """Print how the system does over every possible evening of the ticket game."""
    evenings = product(TICKETS, repeat=AUDIT_ROUNDS)
    paths = [play_bankroll(system, AUDIT_BANKROLL, AUDIT_LIMIT, list(evening)) for evening in evenings]
    ahead = sum(path[-1] > path[0] for path in paths)
    lost = sum(path[0] - path[-1] for path in paths)
    bet = sum(abs(after - before) for path in paths for before, after in pairwise(path))
    per_unit = f"loss per unit bet {lost / bet:.4f}" if bet else "nothing was bet"
    print(
        f"{system.__name__:12} ahead {ahead / len(paths):5.1%}   ruined {risk_of_ruin(paths):5.1%}   "
        f"mean loss {lost / len(paths):5.2f}   {per_unit}"
    )


def plot_edge_by_count(by_count: Mapping[int, "CountEdge"]) -> None:
    """Draw the house edge at each true count, and print how often the count is good."""
    counts = [count for count in PLOTTED_COUNTS if count in by_count]
    edges = [100 * by_count[count].house_edge for count in counts]
    margins = [100 * Z_95 * by_count[count].standard_error for count in counts]
    plt.errorbar(counts, edges, yerr=margins, fmt="o", capsize=3)
    plt.axhline(0, color="grey")
    plt.xticks(counts)
    plt.title("House edge by true count, with 95% intervals")
    plt.xlabel("True count, rounded down")
    plt.ylabel("House edge (%)")
    plt.show()

    good = sum(run.rounds for count, run in by_count.items() if count >= 2)
    played = sum(run.rounds for run in by_count.values())
    print(f"Rounds at a true count of 2 or more: {good / played:.0%}")


def deal_evening(
    counter_class: Callable[[int], Any], table: Rules, *, length: int, seed: int
) -> list[tuple[float, float]]:
    """The true count before each round of textbook play, as this kind of counter sees it, and the result."""
    rng, chart, counter = random.Random(seed), engine.textbook(table), counter_class(table.decks)
    full_shoe = 52 * table.decks
    behind_cut_card = full_shoe * (1 - (table.penetration or 0))
    shoe: list[str] = []
    rounds = []
    for _ in range(length):
        if len(shoe) <= behind_cut_card:
            shoe = shuffled_shoe(table.decks, rng)
            counter.shuffle()
        true_count = counter.true_count()
        game = play_round(shoe, chart, table)
        for cards in [game.dealer, *(hand.cards for hand in game.hands)]:
            for card in cards:
                counter.see(card)
        rounds.append((true_count, game.net))
    return rounds


def show_crowd(name: str, crowd: "Bankrolls") -> None:
    """Print one line on how these players did."""
    start = crowd.paths[0][0]
    print(
        f"{name:10} edge {crowd.house_edge:+.2%} ± {Z_95 * crowd.standard_error:.2%}   "
        f"mean bankroll {crowd.final.mean():5.1f}   ahead {(crowd.final > start).mean():3.0%}   "
        f"ruined {crowd.ruin:3.0%}"
    )
