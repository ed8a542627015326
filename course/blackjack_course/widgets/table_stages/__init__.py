"""The table of a thousand dealer hands, stage by stage."""

import random
from collections.abc import Callable
from typing import Any

import ipywidgets

from blackjack_course.widgets.shared.view import View, controls, show
from blackjack_course.widgets.table_stages.model import ROWS, Stages


def table_stages(
    card_values: Callable[..., Any],
    running_sums: Callable[..., Any],
    best_totals: Callable[..., Any],
    reached_totals: Callable[..., Any],
    final_results: Callable[..., Any],
    *,
    seed: int | None = None,
) -> None:
    """Show what each function makes of right inputs, and follow any one hand through all five."""
    functions = [card_values, running_sums, best_totals, reached_totals, final_results]
    stages = Stages(functions, random.Random(seed))
    row = ipywidgets.IntSlider(stages.next_wrong_row(-1), 0, ROWS - 1, description="Row")
    view = View("table_stages/view.html", lambda: {"stages": stages, "row": row.value})

    def go_to(index: str | int) -> None:
        row.value = int(index)

    view.watch(row)
    view.on("stage", stages.choose)
    view.on("row", go_to)
    view.on("wrong", lambda: go_to(stages.next_wrong_row(row.value)))
    question = "Follow one hand down the stages. Where does an ace change the total?"
    show("table_stages", "The table, stage by stage", question, controls(row), view, answers=functions)
