"""A null distribution that fills in, shuffle by shuffle."""

import random
from collections.abc import Callable, Sequence
from typing import Any

from blackjack_course.widgets.null_distribution.model import NullDistribution
from blackjack_course.widgets.shared.view import View, show

BATCHES = (1, 10, 100, 1000)


def null_distribution(
    values: Sequence[Any], statistic: Callable[[list[Any]], float], *, seed: int | None = None
) -> None:
    """Draw `statistic` of random orders of `values`, beside its value for the order given."""
    null = NullDistribution(values, statistic, random.Random(seed))
    view = View("null_distribution/view.html", lambda: {"null": null, "batches": BATCHES})
    view.on("add", lambda count: view.start("Shuffling…", null.add(int(count))))
    view.on("clear", null.start_again)
    question = "How often does chance alone reach the observed value?"
    show("null_distribution", "A null distribution", question, view, answers=[statistic])
