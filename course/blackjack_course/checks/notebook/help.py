"""The help that `check.hint` gives, a step at a time."""

import tomllib
from collections.abc import Mapping
from importlib.resources import files

from blackjack_course.checks.notebook.display import display

STEPS = {"nudge": "A nudge.", "plan": "A plan.", "skeleton": "A skeleton: fill in each ___."}


def load_help(package: str | None) -> dict[str, dict[str, str]]:
    """For each exercise, the text of each step, from the package's help.toml."""
    path = files(package) / "help.toml" if package else None
    return tomllib.loads(path.read_text("utf-8")) if path and path.is_file() else {}


def show_help(texts: Mapping[str, str], times_asked: int) -> None:
    """Show one more of an exercise's steps for each time that the student has asked."""
    steps = [
        (title, texts[step].strip("\n"), step == "skeleton") for step, title in STEPS.items() if step in texts
    ]
    shown = steps[:times_asked]
    footer = "Run this cell again for more help." if shown != steps else "That is all the help for this one."
    display("\n".join([*(f"{title}\n{text}" for title, text, _ in shown), footer]), "help", shown, footer)
