"""Follows a page of the manual from the top, as a reader would.

Each `sh` block runs line by line. Each `python` block runs too, and a comment after an expression must be the
start of its value. An HTML comment above a block, which readers do not see, changes that:

    <!-- not run: REASON -->                 The commands are only checked against the command line's flags.
    <!-- save as: PATH -->                   The block is saved as this file. `add to: PATH` appends it.
    <!-- cell: NOTEBOOK ID [POINTS] -->      It becomes an answer cell, or with points a test cell.
    <!-- last call of: NOTEBOOK ID -->       It replaces the call of `grade` in this cell.
    <!-- output -->                          The last command printed each of its lines.

`<!-- by hand: NAME -->` stands for a step that is no command. It calls this function of `support.by_hand`.
"""

import ast
import os
import re
import shlex
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace

import nbformat
from markdown_it import MarkdownIt

from blackjack_course.files.saving import save
from support import by_hand
from support.authoring import answer_cell, grading_cell, write_lesson
from support.commands import blackjack
from support.grading import command
from support.instructor import teach
from support.paths import ROOT

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]


@dataclass(frozen=True)
class Step:
    """A block of code with the comment above it, or a step by hand."""

    action: str
    argument: str = ""
    language: str = ""
    text: str = ""

    @property
    def commands(self):
        lines = self.text.splitlines() if self.language == "sh" else []
        return [shlex.split(line, comments=True) for line in lines]


def steps(page):
    found, action, argument = [], "run", ""
    for token in MarkdownIt().parse(page.read_text("utf-8")):
        if token.type == "fence":
            found.append(Step(action, argument, token.info, token.content))
        action, argument = "run", ""
        if token.type == "html_block" and (comment := re.match(r"<!-- (.+?)(?:: (.+))? -->", token.content)):
            if comment[1] == "by hand":
                found.append(Step(comment[1], comment[2]))
            else:
                action, argument = comment[1], comment[2] or ""
    return found


def follow(page, folder):
    """Returns the folder in which the reader ends."""
    printed, names = "", {}
    with chdir(folder):
        for step in steps(page):
            match step.action:
                case "run" if step.language == "python":
                    _run_python(step.text, names)
                case "run":
                    for words in step.commands:
                        printed = _run_command(*words)
                case "output":
                    for line in step.text.splitlines():
                        assert " ".join(line.split()) in " ".join(printed.split()), printed
                case "save as":
                    save(Path(step.argument), step.text)
                case "add to":
                    save(Path(step.argument), Path(step.argument).read_text("utf-8") + step.text)
                case "cell":
                    _add_cell(step.text, *step.argument.split())
                case "last call of":
                    _replace_call(step.text, *step.argument.split())
                case "by hand":
                    getattr(by_hand, step.argument)()
                case other:
                    assert other == "not run", f"{page.name} has the unknown comment {other!r}"
        return Path.cwd()


def _run_command(program, *arguments):
    """Our own two programs run in this process, which saves a second for each command."""
    if program == "cd":
        os.chdir(*arguments)
        return ""
    if program == "blackjack-teach":
        return teach(SimpleNamespace(root=Path.cwd()), "", *arguments).out
    if program == "blackjack":
        done = blackjack("", *arguments)
        assert done.status == 0, done.err
        return done.out
    return command(program, *arguments, cwd=Path.cwd()).stdout


def _run_python(code, names):
    for statement in ast.parse(code).body:
        if shown := code.splitlines()[statement.lineno - 1].partition("# ")[2]:
            assert repr(eval(ast.unparse(statement), names)).startswith(shown.removesuffix("..."))
        else:
            exec(ast.unparse(statement), names)


def _add_cell(code, path, name, points=None):
    cell = grading_cell(name, code, float(points)) if points else answer_cell(name, code)
    if not Path(path).exists():
        write_lesson(Path(path), [])
    notebook = nbformat.read(path, 4)
    notebook.cells.append(cell)
    nbformat.write(notebook, path)


def _replace_call(code, path, name):
    notebook = nbformat.read(path, 4)
    (cell,) = (cell for cell in notebook.cells if cell.id == name)
    cell.source, count = re.subn(r"^grade\(.*", code.strip(), cell.source, flags=re.MULTILINE)
    assert count == 1
    nbformat.write(notebook, path)
