"""Notices when a widget shows the work of code that is no longer in the notebook."""

from collections.abc import Callable, Sequence
from types import CodeType
from typing import Any

from IPython import get_ipython

from blackjack_course.checks.notebook.cell_runs import (
    Namespace,
    code_of,
    current_cell,
    first_stale,
    start_recording,
)
from blackjack_course.widgets.shared.student import Notice

# By widget, cell and answers, so that a widget is forgotten when its cell is run again.
_watchers: dict[tuple[str, ...], Callable[[Any], None]] = {}


def watch_answers(widget: str, answers: Sequence[Any], tell: Callable[[Notice | None], None]) -> None:
    """Now and after every cell, `tell` why the widget is out of date, or None if it is not."""
    shell = get_ipython()
    functions = [(getattr(answer, "__name__", ""), answer) for answer in answers if callable(answer)]
    if shell is None or not functions:
        return
    start_recording(shell)
    namespace = shell.user_ns
    shown = [code_of(namespace.get(name, function)) for name, function in functions]

    def look(result: Any = None) -> None:
        notices = (_notice(*each, code, namespace) for each, code in zip(functions, shown, strict=True))
        tell(next(filter(None, notices), None))

    key = (widget, current_cell(namespace), *(name for name, _ in functions))
    if key in _watchers:
        shell.events.unregister("post_run_cell", _watchers[key])
    _watchers[key] = look
    shell.events.register("post_run_cell", look)
    look()


def _notice(name: str, function: Any, shown: list[CodeType], namespace: Namespace) -> Notice | None:
    if stale := first_stale(name, namespace.get(name, function), namespace):
        hint = f"First {stale.advice} Then run this widget's cell again."
        return Notice("crashed", f"The cell of {stale.name} {stale.fate}.", stale.reason, hint)
    if code_of(namespace.get(name, function)) != shown:
        return Notice(
            "info", f"Your {name} has changed.", hint="Run this widget's cell again to see the new one."
        )
    return None
