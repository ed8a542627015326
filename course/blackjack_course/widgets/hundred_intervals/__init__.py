"""What a 95% interval promises."""

import random
from collections.abc import Callable

from blackjack_course.widgets.hundred_intervals.model import RULES, SIZES, STRATEGY, Coverage
from blackjack_course.widgets.shared.view import View, show


def hundred_intervals(
    edge_interval: Callable[[list[float]], tuple[float, float]], *, seed: int | None = None
) -> None:
    """Draw `edge_interval(results)` for a hundred experiments, against the exact house edge."""
    from blackjack_course.engine import house_edge

    coverage = Coverage(edge_interval, house_edge(STRATEGY, RULES), random.Random(seed))
    view = View("hundred_intervals/view.html", lambda: {"coverage": coverage, "sizes": SIZES})

    def run(rounds: str = "") -> None:
        coverage.choose_size(int(rounds or coverage.rounds))
        view.start("Playing a hundred experiments…", coverage.run())

    view.on("run", run)
    view.act(run)
    show(
        "hundred_intervals",
        "A hundred intervals",
        "How many of your intervals miss the truth?",
        view,
        answers=[edge_interval],
    )
