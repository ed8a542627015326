"""The files that lie beside a lesson's notebook, and those of them that a worker gets."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from blackjack_course.files.text import read_text
from blackjack_grader.model.answers import Answer, answer_in, answers_of
from blackjack_grader.model.file_texts import UnsearchableFile
from blackjack_grader.model.named_files import files_named, matches

# The instructor's list of further files for students.
DECLARATION = "student-files.txt"
# The checks read these, although no cell names them.
FOR_THE_CHECKS = frozenset({"help.toml", "known_mistakes.json"})
_PRIVATE = (DECLARATION, "mistakes.toml")
# Grading should not wait for a search through a large data file.
_MOST_SEARCHED = 5_000_000


def files_under(path: Path) -> Iterator[Path]:
    """The file, or the folder's files, without what Python, editors and file managers leave behind."""
    if path.name.startswith(".") or path.name.endswith(("__pycache__", "~", "Thumbs.db")):
        return
    if path.is_dir():
        for child in sorted(path.iterdir()):
            yield from files_under(child)
    elif path.is_file():
        yield path


def files_beside(notebook: Path) -> dict[str, Path]:
    """By their paths from the lesson's folder, such as `data/hands.csv`."""
    paths = (path for entry in _entries(notebook) for path in files_under(entry))
    return {path.relative_to(notebook.parent).as_posix(): path for path in paths}


def code_and_prose(cells: Sequence[NotebookNode]) -> tuple[list[str], list[str]]:
    code = [cell.source for cell in cells if cell.cell_type == "code"]
    return code, [cell.source for cell in cells if cell.cell_type != "code"]


def with_dependencies(names: Collection[str], files: dict[str, Path]) -> set[str]:
    """A module may import another, or read a data file."""
    found, new = set[str](), set(names)
    while new:
        found |= new
        modules = [read_text(files[name]) for name in new if name.endswith(".py")]
        new = files_named(files, modules) - found
    return found


def files_of(notebook: Path) -> list[Path]:
    """What a worker gets: everything but stray copies of the answers, since a missing file would cost points."""
    if not (files := files_beside(notebook)):
        return _entries(notebook)
    source = nbformat.reads(read_text(notebook), as_version=4)
    used = with_dependencies(files_named(files, *code_and_prose(source.cells)), files) | FOR_THE_CHECKS
    needed, answers = {name.partition("/")[0] for name in used}, answers_of(notebook.stem, source)
    return [
        entry
        for entry in _entries(notebook)
        if entry.name in needed or not any(_holds_answers(path, answers) for path in files_under(entry))
    ]


def hidden_files(notebook: Path, source: Sequence[NotebookNode], seen: Sequence[NotebookNode]) -> list[str]:
    """Those that the `source` cells use, and that neither the `seen` cells use nor the declaration lists."""
    files, declaration = files_beside(notebook), notebook.with_name(DECLARATION)
    lines = read_text(declaration).splitlines() if declaration.is_file() else []
    listed = {
        name for name in files for line in lines if line.strip() and matches(line.strip().strip('"'), name)
    }
    used, given = (files_named(files, *code_and_prose(cells)) if files else set() for cells in (source, seen))
    return sorted(with_dependencies(used, files) - with_dependencies(given | listed, files))


def _entries(notebook: Path) -> list[Path]:
    beside = (path for path in sorted(notebook.parent.iterdir()) if path.exists() and path.suffix != ".ipynb")
    return [
        path
        for path in beside
        if not (path.name.startswith((".", "__")) or path.name.endswith("~") or path.name in _PRIVATE)
    ]


def _holds_answers(path: Path, answers: Sequence[Answer]) -> bool:
    try:
        return path.stat().st_size <= _MOST_SEARCHED and bool(
            answer_in(path.read_bytes(), answers, _MOST_SEARCHED)
        )
    except UnsearchableFile:
        return False
