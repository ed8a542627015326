"""`blackjack check`."""

import json
import os
import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from blackjack_course import mode
from blackjack_course.errors import InputError
from blackjack_course.files.text import read_text

CELL_SECONDS = 120
LARGEST_FILE = 50_000_000


def check(
    notebook: Annotated[Path, typer.Argument(help="A lesson's .ipynb file.")],
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the result as JSON, and nothing else.")
    ] = False,
) -> None:
    """Run a lesson from the top with its checks, and say what is left to do. The file is not changed.

    The exit status is 1 if a check fails. The JSON has `points` and `max_points`; `exercises`, with each
    exercise's status; and `lines`, with the line that each hint names, or null.
    """
    import nbformat

    from blackjack_course.checks.authoring.checker import METADATA_KEY, WARM_UP_KEY
    from blackjack_course.checks.diagnosis.verdict import Verdict
    from blackjack_course.checks.notebook.progress import Progress
    from blackjack_course.checks.notebook.saved_notebook import TEST_SUFFIX, SavedNotebook

    path = _find(notebook)
    content = _read(path)
    try:
        saved = SavedNotebook.of(content).completed()
    except (ValueError, TypeError, AttributeError) as error:
        raise InputError(
            f"In {path}, a cell's nbgrader metadata is damaged ({error}). "
            "Copy your answers into a fresh copy of the lesson."
        ) from error
    if saved.checks:
        last = f"from {saved.checks} import check\ncheck.check_the_rest({list(saved.points)}, globals())"
        content.cells.append(nbformat.v4.new_code_cell(last))

    statuses = dict.fromkeys(saved.points, "crashed")
    verdicts: dict[str, Verdict] = {}
    warm_ups: dict[str, str] = {}
    remarks: list[str] = []
    for cell in _run(content, path.parent).cells:
        outputs = cell.get("outputs", [])
        errors = [output for output in outputs if output.output_type == "error"]
        label = cell.metadata.get("nbgrader", {})
        if label.get("grade") and not label.get("solution"):
            statuses[label.grade_id.removesuffix(TEST_SUFFIX)] = _status_of_test(errors)
        for metadata in (output.get("metadata", {}) for output in outputs):
            if found := metadata.get(METADATA_KEY):
                verdicts[found["name"]] = Verdict(**found)
            elif found := metadata.get(WARM_UP_KEY):
                warm_ups[found["name"]] = found["status"]
        remarks += filter(None, (_remark(cell.source, error) for error in errors))
    statuses |= {name: verdict.status for name, verdict in verdicts.items()}
    if not statuses:
        raise InputError(f"{path} has no checks. Name one of the course's lessons.")

    progress = Progress(saved, statuses, warm_ups, verdicts)
    left = [name for name, status in statuses.items() if status != "passed"]
    if as_json:
        lines = {name: (verdicts[name].line or None) if name in verdicts else None for name in statuses}
        result = {"points": progress.points, "max_points": progress.max_points, "exercises": statuses}
        print(json.dumps(result | {"lines": lines}))
        print(*remarks, sep="\n", end="\n" if remarks else "", file=sys.stderr)
    else:
        failures = [str(verdict) for verdict in verdicts.values() if verdict.status != "passed"]
        print(*(f"{text}\n" for text in (*remarks, *failures)), progress, sep="\n")
        if to_do := left + ["the written answer"] * bool(progress.blank):
            print(f"Left to do: {', '.join(to_do)}.")
        if left:
            print(f'For help, run check.hint("{left[0]}") in the notebook.')
    raise typer.Exit(1 if left else 0)


def _status_of_test(errors: list[Any]) -> str:
    """For an ordinary nbgrader test, which has no verdict of ours."""
    names = {"NotImplementedError": "untried", "AssertionError": "wrong"}
    return names.get(errors[0].ename, "crashed") if errors else "passed"


def _remark(source: str, error: Any) -> str:
    if error.ename == "StdinNotImplementedError":
        return f"The cell `{_start(source)}…` waits for someone to type, so the rest of it was skipped."
    if error.ename in ("CheckFailed", "NotImplementedError"):
        return ""
    return f"⚠ The cell `{_start(source)}…` stopped with {error.ename}: {_start(error.evalue)}"


def _start(text: str) -> str:
    return text.strip().partition("\n")[0][:120]


def _find(notebook: Path) -> Path:
    """A terminal in JupyterLab may open above the lesson's folder, so a bare name is looked for below."""
    if notebook.exists() or len(notebook.parts) > 1:
        return notebook
    found = sorted(folder / notebook for folder in Path().glob("[!.]*/") if (folder / notebook).is_file())
    if len(found) > 1:
        raise InputError(f"There are several of that name. Say which: {', '.join(map(str, found))}.")
    return found[0] if found else notebook


def _read(path: Path) -> Any:
    import nbformat

    if path.stat().st_size > LARGEST_FILE:
        raise InputError(
            f"{path} is larger than {LARGEST_FILE // 10**6} MB. Clear its outputs and save it again."
        )
    try:
        return nbformat.reads(read_text(path), as_version=4)
    except Exception as error:
        raise InputError(
            f"{path} is not a whole notebook. Name a lesson's .ipynb file, as JupyterLab saved it."
        ) from error


def _run(notebook: Any, folder: Path) -> Any:
    from jupyter_client.kernelspec import KernelSpecManager
    from jupyter_client.manager import AsyncKernelManager
    from nbclient import NotebookClient
    from nbclient.exceptions import DeadKernelError

    # Without kernel folders to search, "python3" means this very Python, which has the course installed.
    manager = AsyncKernelManager(kernel_name="python3", kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(
        notebook,
        km=manager,
        allow_errors=True,
        timeout=CELL_SECONDS,
        interrupt_on_timeout=True,
        extra_arguments=["--IPKernelApp.log_level=ERROR"],
    )
    try:
        return client.execute(cwd=str(folder), env=os.environ | {mode.VARIABLE: "validate"}, cleanup_kc=True)
    except DeadKernelError as error:
        raise InputError(
            "A cell ended Python before the lesson was through. Look for exit() or quit()."
        ) from error
