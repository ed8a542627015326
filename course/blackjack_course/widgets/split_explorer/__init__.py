"""Lesson 08's pairs: the exact value of each play, beside the student's rule and their playing of the split."""

import random
from collections.abc import Callable
from typing import Any

import ipywidgets

from blackjack_course.game import UPCARDS
from blackjack_course.widgets.shared.student import StudentCodeError
from blackjack_course.widgets.shared.view import View, controls, show
from blackjack_course.widgets.shared.wording import upcard_name
from blackjack_course.widgets.split_explorer import model


def split_explorer(
    should_split: Callable[[int, int], bool] | None = None,
    play_split: Callable[..., list[list[str]]] | None = None,
    settle_split: Callable[[list[list[str]], list[str]], float] | None = None,
    *,
    seed: int | None = None,
) -> None:
    """Choose a pair and an upcard. Each function that is given is put to work; the same `seed` deals the same cards."""
    rng = random.Random(seed)
    ranks = [(upcard_name(value), value) for value in UPCARDS]
    pair = ipywidgets.Dropdown(
        options=[(f"{rank}, {rank}", value) for rank, value in ranks], value=8, description="Pair"
    )
    upcard = ipywidgets.Dropdown(options=ranks, value=6, description="Upcard")
    state: dict[str, Any] = {"ready": False, "rule": None, "rule_notice": None, "split": None}

    def context() -> dict[str, Any]:
        return state | {
            "cell": (pair.value, upcard.value),
            "model": model,
            "numbers": UPCARDS,
            "on_students_code": play_split is not None or settle_split is not None,
        }

    def prepare() -> None:
        with view.working("Working out the exact values…"):
            model.values(pair.value, upcard.value)
            try:
                state["rule"] = None if should_split is None else model.pair_table(should_split)
            except StudentCodeError as error:
                state["rule_notice"] = error.notice
        state["ready"] = True

    def clear() -> None:
        state["split"] = None

    def deal() -> None:
        clear()
        state["split"] = model.deal_split((pair.value, upcard.value), rng, play_split, settle_split)

    def choose(cell: str) -> None:
        pair.value, upcard.value = map(int, cell.split())

    view = View("split_explorer/view.html", context)
    view.on("deal", deal)
    view.on("choose", choose)
    view.watch(pair, upcard, then=clear)
    view.act(prepare)
    show(
        "split_explorer",
        "Split explorer",
        "When do two hands beat one?",
        controls(pair, upcard),
        view,
        answers=[should_split, play_split, settle_split],
    )
