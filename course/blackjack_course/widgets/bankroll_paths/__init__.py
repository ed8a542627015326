"""Bankroll paths for betting systems and counting, with the chance of ruin."""

import random
from collections import deque

import ipywidgets

from blackjack_course.engine.strategies import check_rules
from blackjack_course.errors import InputError
from blackjack_course.game import Rules
from blackjack_course.widgets.bankroll_paths.model import (
    SYSTEMS,
    Plan,
    Summary,
    draw,
    round_choices,
    simulate_plan,
)
from blackjack_course.widgets.shared.controls import dropdown, steps
from blackjack_course.widgets.shared.jobs import Job
from blackjack_course.widgets.shared.plot import percent_number
from blackjack_course.widgets.shared.view import STARTING, View, controls, show

_CUT_CARD = Rules(penetration=0.75)
_STRATEGIES = ("textbook", "basic", "aggressive", "conservative", "mimic")
_RUNS_KEPT = 5


def bankroll_paths(*, betting: str = "flat", rules: Rules = _CUT_CARD, seed: int | None = None) -> None:
    """Follow many players who bet "flat", "martingale" or "count". The same `seed` deals the same cards."""
    check_rules(rules)
    if str(betting) not in SYSTEMS:
        raise InputError(f"betting is {betting!r:.40}: give flat, martingale or count.")
    rng, inputs = random.Random(seed), _inputs()
    # The seed stays while the controls move, so that going back to a setting gives its figures again.
    cards = rng.getrandbits(32)
    runs: deque[Summary] = deque(maxlen=_RUNS_KEPT)
    context = {"runs": runs, "systems": SYSTEMS, "rules": rules, "draw": draw, "round_choices": round_choices}
    view = View("bankroll_paths/view.html", lambda: context | {"betting": betting})

    def play(plan: Plan) -> Job[None]:
        summary = yield from simulate_plan(plan, rules, seed=cards)
        if summary in runs:
            runs.remove(summary)
        runs.appendleft(summary)

    def run() -> None:
        plan = Plan(betting=betting, **{name: control.value for name, control in inputs.items()})
        view.start(f"{plan.players:,} players are playing…" if runs else STARTING, play(plan))

    def bet(system: str) -> None:
        nonlocal betting
        betting = system
        run()

    def deal_again() -> None:
        nonlocal cards
        cards = rng.getrandbits(32)
        run()

    view.on("betting", bet)
    view.on("again", deal_again)
    inputs["seats"].observe(lambda change: _offer_rounds(inputs["rounds"], change.new), names="value")
    view.watch(*inputs.values(), then=run)
    question = "Can a way of betting turn a losing game into a winning one?"
    view.act(run)
    show("bankroll_paths", "Bankroll paths", question, controls(*inputs.values()), view)


def _offer_rounds(control: ipywidgets.Dropdown, seats: int) -> None:
    chosen, choices = control.value, round_choices(seats)
    control.options = [(f"{rounds:,}", rounds) for rounds in choices]
    control.value = min(chosen, choices[-1])


def _inputs() -> dict[str, ipywidgets.ValueWidget]:
    commas = "{:,}".format
    return {
        "bankroll": dropdown("Bankroll", (20, 50, 100, 200, 500, 1000), Plan.bankroll, commas),
        "table_limit": dropdown("Table limit", (10, 50, 100, 500, 1000), Plan.table_limit, commas),
        "rounds": dropdown("Rounds", round_choices(Plan.seats), Plan.rounds, commas),
        "players": dropdown("Players", (1000, 10_000), Plan.players, commas),
        "strategy": dropdown("Strategy", _STRATEGIES, Plan.strategy),
        "switch_to": dropdown("Second half", ("", *_STRATEGIES), "", lambda name: name or "the same"),
        "seats": steps("Seats", range(1, 8), Plan.seats),
        "slip_rate": steps(
            "Slip rate", (0.0, 0.001, 0.002, 0.005, 0.01, 0.02, 0.05, 0.1), 0.0, percent_number
        ),
    }
