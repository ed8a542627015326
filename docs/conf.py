"""Sphinx's settings for `make docs`. The source is the whole repository, so a link works here and on GitHub."""

import html
import re
import shutil
from importlib import import_module
from typing import Any

import typer.main
from sphinx.application import Sphinx

project = html_title = "Python through blackjack"
extensions = ["myst_parser", "sphinx.ext.autodoc"]
root_doc = "README"
include_patterns = [
    "README.md",
    "CHANGELOG.md",
    "CONTRIBUTING.md",
    "docs/*.md",
    "course/README.md",
    "tests/figures/README.md",
]
exclude_patterns = [".*", "*/*/*/*"]  # Sphinx would walk through .venv and every submission.

myst_heading_anchors = 3
myst_enable_extensions = ["html_image"]
default_role = "code"
smartquotes = False
add_module_names = False
autodoc_member_order = "bysource"
autodoc_preserve_defaults = True
autodoc_typehints = "none"

html_theme = "furo"
html_copy_source = html_show_copyright = html_use_index = html_domain_indices = False

PROGRAMS = {"blackjack": "blackjack_course.cli.main", "blackjack-teach": "blackjack_grader.cli.main"}


def setup(app: Sphinx) -> None:
    app.connect("source-read", fill_in)
    app.connect("build-finished", add_index)


def fill_in(app: Sphinx, page: str, source: list[str]) -> None:
    """Adds what GitHub cannot show: the sidebar, `<!-- commands: PROGRAM -->` and `<!-- api DIRECTIVES -->`."""
    text = re.sub(r"<!-- commands: (\S+) -->", lambda found: commands(found[1]), source[0])
    text = re.sub(r"<!-- api\n(.*?)-->", r"```{eval-rst}\n\1```", text, flags=re.DOTALL)
    source[0] = text + sidebar(text) if page == root_doc else text


def sidebar(readme: str) -> str:
    """Each row of the README's table of pages becomes a section."""
    sections = []
    for caption, links in re.findall(r"^\| (.+?) \| (\[.+) \|$", readme, flags=re.MULTILINE):
        pages = "\n".join(re.findall(r"\((\S+)\.md\)", links))
        sections.append(f"\n```{{toctree}}\n:hidden:\n:caption: {caption}\n\n{pages}\n```\n")
    return "".join(sections)


def commands(program: str) -> str:
    group: Any = typer.main.get_command(import_module(PROGRAMS[program]).app)
    lines = []
    for name, command in group.commands.items():
        lines += [f"### {name}", "", command.help, ""]
        for parameter in command.params:
            label, text = parameter.get_help_record(typer.Context(command))
            # Typer puts a Python type, such as <list[str]>, where the value has no name.
            is_option = parameter.param_type_name == "option"
            label = re.sub(r"<[^|]*>", "VALUE", label) if is_option else label.split()[0].upper()
            lines.append(f"- `{label}`: {html.escape(text, quote=False)}")
        lines.append("")
    return "\n".join(lines)


def add_index(app: Sphinx, error: Exception | None) -> None:
    if not error:
        shutil.copy(app.outdir / "README.html", app.outdir / "index.html")
