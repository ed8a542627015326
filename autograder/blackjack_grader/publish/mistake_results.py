"""In a process of its own: runs each wrong answer on its exercise's test cell, and notes what it gave."""

from contextlib import suppress
from typing import Any

from blackjack_course.checks.diagnosis import mistakes
from blackjack_grader.publish.model_notebook import ModelNotebook, serve_request
from blackjack_grader.sandbox import statements


def results(cells: list[tuple[str, list[str] | None]]) -> list[list[str] | str]:
    """A test cell comes with its wrong answers. For each: the digests of the runs that it fails, or its error."""
    notebook, found = ModelNotebook(), list[list[str] | str]()
    for source, codes in cells:
        if codes is None:
            notebook.pass_over(source)
            continue
        test = notebook.prepare(source, " ".join([source, *codes]).translate(_SPACES).split())
        for code in codes:
            before = dict(notebook.names)
            found.append(_results_of(code, test, notebook.names))
            notebook.names.clear()
            notebook.names.update(before)
    return found


_SPACES = {code: " " for code in range(128) if not (chr(code).isalnum() or chr(code) == "_")}


def _results_of(code: str, test: list[statements.Statement], names: dict[str, Any]) -> list[str] | str:
    file = f"<mistake {hash(code)}>"
    statements.remember(code, file)
    try:
        exec(compile(code, file, "exec"), names)
    except Exception as error:
        return f"{type(error).__name__}: {error}"
    with mistakes.recording() as digests:
        for statement in test:
            with suppress(AssertionError):
                exec(statement.code, names)
    return digests


if __name__ == "__main__":
    serve_request(results)
