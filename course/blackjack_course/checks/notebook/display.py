"""Shows verdicts, help and progress in a notebook, or as plain text elsewhere."""

import functools
from importlib.resources import files
from typing import Any

from blackjack_course.checks.diagnosis.verdict import MARKS
from blackjack_course.checks.notebook.markup import with_code


@functools.cache
def _macros() -> Any:
    import jinja2

    environment = jinja2.Environment(autoescape=True)
    environment.filters["with_code"] = with_code
    text = (files(__package__) / "display.html").read_text("utf-8")
    return environment.from_string(text, {"marks": MARKS}).module


def as_html(macro: str, *values: Any) -> str:
    return str(getattr(_macros(), macro)(*values))


def display(text: str, macro: str, *values: Any, metadata: dict[str, Any] | None = None) -> None:
    from IPython import display, get_ipython

    if get_ipython() is None:
        print(text)
        return
    display.display({"text/plain": text, "text/html": as_html(macro, *values)}, metadata=metadata, raw=True)
