"""Strategies by decks, simulated beside exact."""

import random
from collections.abc import Mapping
from typing import Any

from blackjack_course.engine.comparison import DECKS
from blackjack_course.engine.strategies import Strategy
from blackjack_course.widgets.shared.controls import checkbox, steps
from blackjack_course.widgets.shared.jobs import Job
from blackjack_course.widgets.shared.view import STARTING, View, controls, show
from blackjack_course.widgets.strategy_comparison.lineup import labelled, line_up
from blackjack_course.widgets.strategy_comparison.model import draw, round_choices, run_comparison


def strategy_comparison(strategies: Mapping[str, Strategy] | None = None, *, seed: int | None = None) -> None:
    """Compare `strategies`, a dict of label to function, name, chart or chart file, over 1 to 8 decks.

    Without any, it compares basic, aggressive and conservative. The same `seed` deals the same cards.
    """
    lineup, rng = line_up(labelled(strategies)), random.Random(seed)
    rounds = steps("Rounds", round_choices(), 10_000, "{:,}".format)
    split = checkbox("Split pairs", False)
    context: dict[str, Any] = {"comparison": None, "only": "", "notices": lineup.notices, "decks": DECKS}
    view = View("strategy_comparison/view.html", lambda: context | {"draw": draw})

    def play() -> Job[None]:
        context["comparison"] = yield from run_comparison(
            lineup.strategies, rounds=rounds.value, split=split.value, seed=rng.getrandbits(32)
        )

    def run() -> None:
        total = rounds.value * len(DECKS) * len(lineup.strategies)
        view.start(f"Playing {total:,} rounds…" if context["comparison"] else STARTING, play())

    view.on("again", run)
    view.on("only", lambda label="": context.update(only=label))
    view.watch(rounds, split, then=run)
    question = "How many rounds does it take to rank the strategies? And to see what the decks do?"
    view.act(run)
    show(
        "strategy_comparison",
        "Strategies by decks",
        question,
        controls(rounds, split),
        view,
        answers=list(labelled(strategies).values()),
    )
