"""The commands, flags and files that the manual names exist, also where its examples cannot be run."""

import re

import pytest
import typer.main
from markdown_it import MarkdownIt

from blackjack_course.cli.main import app as student_app
from blackjack_grader.cli.main import app as teacher_app
from support.manual import PAGES, steps
from support.paths import ROOT

PROGRAMS = {
    "blackjack": typer.main.get_command(student_app),
    "blackjack-teach": typer.main.get_command(teacher_app),
}
COMMANDS = {name: command for program in PROGRAMS.values() for name, command in program.commands.items()}
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def flags_of(*commands):
    parameters = [parameter for command in commands for parameter in command.params]
    return {"--help"} | {flag for each in parameters for flag in each.opts + each.secondary_opts}


def quoted(page):
    """The words of each piece of code inside a sentence."""
    tokens = [
        child for token in MarkdownIt().parse(page.read_text("utf-8")) for child in token.children or ()
    ]
    return [token.content.split() for token in tokens if token.type == "code_inline"]


def commands(page):
    return [words for step in steps(page) for words in step.commands]


@each_page
def test_whole_commands_are_accepted(page):
    for program, name, *arguments in commands(page):
        if program in PROGRAMS:
            PROGRAMS[program].commands[name].make_context(name, arguments)


@each_page
def test_quoted_commands_have_their_flags(page):
    for words in quoted(page):
        flags = {word for word in words if word.startswith("--")}
        if words[0] in PROGRAMS and len(words) > 1 and words[1] not in flags:
            assert flags <= flags_of(PROGRAMS[words[0]].commands[words[1]]), words
        elif words[0] in COMMANDS:
            assert flags <= flags_of(COMMANDS[words[0]]), words
        elif words[0] in PROGRAMS or words[0] in flags:
            assert flags <= flags_of(*PROGRAMS.values(), *COMMANDS.values()), words


@each_page
def test_files_of_the_repository_and_targets_of_make_exist(page):
    targets = re.findall(r"^(\w+):", (ROOT / "Makefile").read_text(), re.MULTILINE)
    for words in quoted(page) + commands(page):
        assert words[0] != "make" or set(words[1:2]) <= set(targets), words
        for word in words:
            if re.fullmatch(r"(\.ci|\.github|autograder|benchmarks|course|docs|tests)/[a-z_./]*", word):
                assert (ROOT / word).exists(), word
