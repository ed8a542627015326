"""The student's strategy as a chart, with its mistakes priced in money."""

from collections.abc import Callable

from blackjack_course.game import UPCARDS, Chart
from blackjack_course.widgets.decision_grid.model import Grid
from blackjack_course.widgets.shared.student import RERUN
from blackjack_course.widgets.shared.view import CALCULATING, View, show


def decision_grid(strategy: Callable[..., str], *, intended: str | Chart = "advisor") -> None:
    """Draw `strategy(total, upcard)` or `strategy(total, upcard, soft)`, and mark where `intended` differs.

    The exact cost of the differences, per $100 bet, is worked out on request.
    """
    grid = Grid(strategy, intended)
    view = View("decision_grid/view.html", lambda: {"grid": grid, "upcards": UPCARDS, "rerun": RERUN})

    view.on("price", lambda: view.start(CALCULATING, grid.price()))
    view.on("choose", grid.choose)
    question = f"Every answer that {grid.student.name} gives. Does it match {grid.intended_name}?"
    show("decision_grid", "The whole decision grid", question, view, answers=[strategy])
