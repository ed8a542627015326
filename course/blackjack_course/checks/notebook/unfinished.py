"""Lets an unfinished notebook run to its end.

A cell that fails for want of an answer says which answer it is waiting for. Any other error is shown as usual.
Either way Jupyter is told that the cell ran, so that Run All goes on to the next. Only an interrupt stops it.
"""

import functools
import re
import sys
import traceback
from collections.abc import Callable, Collection
from types import TracebackType
from typing import Any

from blackjack_course.checks.diagnosis.verdict import MARKS, Verdict
from blackjack_course.checks.notebook.cell_runs import Namespace, current_cell, names_needed, staleness
from blackjack_course.checks.notebook.display import display
from blackjack_course.checks.notebook.help import show_usage
from blackjack_course.checks.notebook.progress import state_of
from blackjack_course.checks.running.crashes import describe_crash, is_students
from blackjack_course.checks.running.own_code import own_code

# Gives the verdicts on those of the names that are the lesson's answers, in the lesson's order.
Judge = Callable[[Collection[str], Namespace], list[Verdict]]
_ASKS_FOR_HELP = re.compile(r"\s*check\s*\.\s*hint\b\W*(\w*)\W*", re.IGNORECASE)


@functools.cache
def continue_after_errors(shell: Any, judge: Judge) -> None:
    """Cached, so that an IPython shell is only asked once."""

    def show_error(shell: Any, kind: type, error: Exception, stack: TracebackType, **options: Any) -> None:
        # IPython's %tb and %debug look here.
        sys.last_type, sys.last_value, sys.last_traceback = type(error), error, stack
        if not _explain(error, shell.user_ns, judge):
            shell.showtraceback()

    def report_success(result: Any) -> None:
        if result and isinstance(result.error_before_exec or result.error_in_exec, Exception | SystemExit):
            result.error_before_exec = result.error_in_exec = None
            _show_held_traceback(shell)

    shell.set_custom_exc((Exception,), show_error)
    shell.events.register("post_run_cell", report_success)


def _show_held_traceback(shell: Any) -> None:
    """JupyterLite's kernel holds a traceback until the cell ends, and then sends it as the cell's failure."""
    if isinstance(held := getattr(shell, "_last_traceback", None), dict):
        text = "\n".join(held["traceback"])
        shell.display_pub.publish({"application/vnd.jupyter.stderr": text, "text/plain": text})
        shell._last_traceback = None


def _explain(error: Exception, namespace: Namespace, judge: Judge) -> bool:
    """False if we have nothing better to show than the traceback."""
    cell = current_cell(namespace)
    if asked := _ASKS_FOR_HELP.fullmatch(cell):
        show_usage(f'Write it like this, with the quotes: `check.hint("{asked[1] or "name"}")`')
        return True
    missing = (error.name or "") if isinstance(error, NameError) else ""
    verdicts = judge(_names_behind({missing, *names_needed(cell)} - {""}, namespace), namespace)
    awaited = [each for each in verdicts if each.status not in ("passed", "blocked")]
    if placeholder := _placeholder_in(error):
        _show_waiting(awaited or [Verdict(placeholder, "untried", "not written yet")])
    elif missing and staleness(missing, namespace):
        _show_waiting(awaited or [Verdict(missing, "crashed", "")])
    elif awaited:
        _show_waiting(awaited, "" if missing in (each.name for each in awaited) else describe_crash(error))
    else:
        return False
    return True


def _names_behind(names: set[str], namespace: Namespace) -> set[str]:
    """With the names that they need in turn, as functions or because their own cells could not finish."""
    found: set[str] = set()
    queue = list(names)
    while queue:
        if (name := queue.pop()) not in found:
            found.add(name)
            queue += own_code(namespace.get(name)).names_read()
            if stale := staleness(name, namespace):
                queue += names_needed(stale.text)
    return found


def _placeholder_in(error: Exception) -> str:
    """What is still unwritten, if the error came from a placeholder line."""
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    if not (isinstance(error, NotImplementedError) and is_students(frames[-1])):
        return ""
    code = frames[-1].f_code
    return "its own code" if code.co_name.startswith("<") else code.co_qualname


def _show_waiting(awaited: list[Verdict], crash: str = "") -> None:
    *others, last = (each.name for each in awaited)
    names = f"{', '.join(others)} and {last}" if others else last
    lines = [f"{MARKS[each.status]} {each.name}: {state_of(each)}" for each in awaited]
    footer = f"Finish {'those' if others else 'that'}, and then run this cell again."
    if crash:
        lines.append(f"The cell stopped with {crash}")
        footer += " To see the whole error, run `%tb` in a new cell."
    note = Verdict("This cell is waiting", "blocked", f"it needs {names}", "\n".join(lines))
    display(f"{note}\n  {footer.replace('`', '')}", "verdict", note, footer)
