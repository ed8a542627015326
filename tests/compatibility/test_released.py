"""What a release's manual and notebooks show keeps working. test_migration.py follows its page for authors."""

import ast
import inspect
import re
import shlex
from contextlib import suppress

import nbformat
import pytest
import typer.main
from traitlets.config import Config

from blackjack_course import checks, engine, game, widgets
from blackjack_course.cli.main import app as student_app
from blackjack_course.engine.simulator.simulation_options import SimulationOptions
from blackjack_course.engine.strategies import strategy_name
from blackjack_grader.cli.main import app as teacher_app
from blackjack_grader.publish.samples import solutions
from support.grading import LESSONS
from support.released import FIXTURES, NOTEBOOKS, PAGES, blocks, first_column, sections, spans

PROGRAMS = {
    "blackjack": typer.main.get_command(student_app),
    "blackjack-teach": typer.main.get_command(teacher_app),
}
FLAG = re.compile(r"(?<![\w-])--[a-z][a-z\d-]*")
# Of nbgrader and of the benchmarks.
OTHERS_FLAGS = {"--first-name", "--last-name", "--email", "--repeats", "--site"}
# This section is about the inside of the package.
FOR_CONTRIBUTORS = "Writing a widget"


def each(paths):
    assert paths
    return pytest.mark.parametrize("path", paths, ids=[f"{path.parts[-3]}-{path.stem}" for path in paths])


def pages(*names):
    return [page for page in PAGES if page.stem in names]


def flags(*commands):
    options = (parameter for command in commands for parameter in command.params)
    return {"--help", *(flag for option in options for flag in option.opts + option.secondary_opts)}


def commands_named(name=None):
    everything = (pair for program in PROGRAMS.values() for pair in program.commands.items())
    return [command for own_name, command in everything if name in (None, own_name)]


def test_the_manuals_command_lines_are_still_understood():
    lines = [line for page in PAGES for block in blocks(page, "sh") for line in block.splitlines()]
    typed = [shlex.split(part, comments=True) for line in lines for part in line.split("&&")]
    ours = [words for words in typed if words and words[0] in PROGRAMS]
    assert len(ours) > 40
    for program, name, *arguments in ours:
        PROGRAMS[program].commands[name].make_context(name, arguments)


@each(PAGES)
def test_the_commands_and_flags_in_the_manuals_text_are_still_there(path):
    for heading, text in sections(path):
        is_reference = path.stem == "commands" and "| Command |" in text
        for span in spans(text):
            first, *rest = span.split()
            if first in PROGRAMS and rest:
                commands = [PROGRAMS[first].commands[rest[0]]]
            elif first.startswith("--"):
                commands = commands_named(heading) or commands_named()
            elif commands_named(first) or (is_reference and span in first_column(text)):
                commands = commands_named(first)
            else:
                continue
            assert commands and flags(*commands) >= set(FLAG.findall(span)) - OTHERS_FLAGS, span


@each(pages("charts", "engine", "simulator", "widgets"))
def test_the_manuals_programs_run_and_give_what_their_comments_say(path, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # The examples' ten million rounds would show no more than these.
    code = "\n".join(blocks(path, "python")).replace("10_000_000", "1000")
    names = {"my_strategy": lambda total, upcard: "Stand"}
    assert code
    for statement in ast.parse(code).body:
        if shown := code.splitlines()[statement.lineno - 1].partition("# ")[2]:
            assert repr(eval(ast.unparse(statement), names)).startswith(shown.split("...")[0])
        else:
            exec(ast.unparse(statement), names)


def assert_imports_and_calls_fit(cells):
    """Each import of ours works, and each call of what it gives has arguments that are still taken."""
    nodes, names = [node for cell in cells for node in ast.walk(ast.parse(cell))], {}
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module.startswith("blackjack_"):
            exec(ast.unparse(node), names)
    assert names
    for node in nodes:
        match node:
            case ast.Call(ast.Name(name) | ast.Attribute(ast.Name(name)), arguments, keywords) if (
                name in names
            ):
                signature = inspect.signature(eval(ast.unparse(node.func), names))
                signature.bind_partial(*arguments, **{each.arg: None for each in keywords if each.arg})


@each([page for page in PAGES if blocks(page, "python")])
def test_the_manuals_imports_and_calls_still_fit(path):
    assert_imports_and_calls_fit(blocks(path, "python"))


def test_the_hubs_configuration_still_loads():
    config = Config()
    for path in FIXTURES.glob("release-*/manual/*nbgrader_config.py"):
        exec(path.read_text("utf-8"), {"get_config": lambda: config})
    assert config.ExchangeFactory.collect.__name__ == "CollectOwnWork"


def public_names():
    return {
        name: getattr(module, name) for module in (checks, widgets, game, engine) for name in module.__all__
    }


def words_of_the_api():
    """The public names, with their parameters and attributes."""
    dealt = game.Round(["5", "6", "6", "K"])
    words = {*public_names(), *dir(dealt)}
    # The simulator's functions pass their options on to `SimulationOptions`.
    for value in (*public_names().values(), SimulationOptions):
        with suppress(TypeError):
            words |= {*inspect.signature(value).parameters, *dir(value)}
    return words


@each(pages("authors", "charts", "engine", "simulator", "widgets"))
def test_what_the_manuals_tables_describe_is_still_there(path):
    names, words = public_names(), words_of_the_api()
    rows = [
        span for heading, text in sections(path) if heading != FOR_CONTRIBUTORS for span in first_column(text)
    ]
    assert rows
    for span in rows:
        if call := re.fullmatch(r"(\w+)\((.*)\)", span):
            # Without the values of the defaults, what is left is the names.
            listed = re.sub(r"\(.*?\)", "", call[2])
            positional = re.findall(r"(?:^|, )([a-z_]\w*)(?=,|$)", listed)
            signature = inspect.signature(names[call[1]])
            assert list(signature.parameters)[: len(positional)] == positional, span
            signature.bind_partial(**dict.fromkeys(re.findall(r"(\w+)=", listed)))
        elif re.fullmatch(r"\.?[a-z_\d]+|[A-Z]{3,}", span):
            assert span.removeprefix(".") in words or strategy_name(span)


@each(NOTEBOOKS)
def test_a_released_notebooks_imports_and_calls_still_fit(path):
    cells = nbformat.read(path, 4).cells
    assert_imports_and_calls_fit([cell.source for cell in cells if cell.cell_type == "code"])


def arguments(code):
    """Of each function and method that the code defines at its top."""
    top = ast.parse(code).body
    nodes = [node for each in top for node in (each.body if isinstance(each, ast.ClassDef) else [each])]
    return {node.name: ast.unparse(node.args) for node in nodes if isinstance(node, ast.FunctionDef)}


@each(NOTEBOOKS)
def test_released_exercises_keep_their_names_arguments_and_points(path):
    """A lesson may gain exercises."""
    (lesson,) = (lesson for lesson in LESSONS if lesson.notebook == path.stem)
    cells = {cell.metadata.get("nbgrader", {}).get("grade_id"): cell for cell in nbformat.read(path, 4).cells}
    labels = {name: cell.metadata.nbgrader for name, cell in cells.items() if name}
    points = {name: label.points for name, label in labels.items() if "points" in label}
    assert points and points.items() <= {slot.name: slot.points for slot in lesson.slots}.items()
    for name in (name.removesuffix("_test") for name in points if name.endswith("_test")):
        assert arguments(cells[name].source).items() <= arguments(solutions(lesson)[name]).items()
