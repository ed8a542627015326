"""The help that `check.hint` gives, a step at a time."""

import linecache
import re
import tomllib
from collections.abc import Mapping, Sequence
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from types import FrameType

from blackjack_course.checks.notebook.display import display
from blackjack_course.errors import InputError
from blackjack_course.files.text import read_text

FILE = "help.toml"
STEPS = {"nudge": "A nudge.", "plan": "A plan.", "skeleton": "A skeleton: fill in each ___."}


def load_help(package: str | None) -> dict[str, dict[str, str]]:
    """For each exercise, the text of each step: from the package's help.toml, and from one beside the notebook."""
    return (read_help(files(package) / FILE) if package else {}) | read_help(Path(FILE))


def read_help(path: Traversable) -> dict[str, dict[str, str]]:
    try:
        written = tomllib.loads(read_text(path)) if path.is_file() else {}
    except ValueError as error:
        raise InputError(f"{path} cannot be read: {error}. Write it in TOML.") from error
    for name, steps in written.items():
        if not isinstance(steps, dict) or not all(
            step in STEPS and type(steps[step]) is str for step in steps
        ):
            raise InputError(f"In {path}, [{name}] may hold only the texts {', '.join(STEPS)}.")
    return written


def name_meant(given: object, names: Sequence[str], caller: FrameType) -> str:
    """The one of `names` that a student means, in spite of capitals, or of missing quotes. Else what was given."""
    # Without quotes we are given the answer itself, and only the student's line says what it is called.
    line = linecache.getline(caller.f_code.co_filename, caller.f_lineno)
    written = [getattr(given, "__name__", given), *re.findall(r"\(\s*(\w+)", line)]
    texts = [text for text in written if isinstance(text, str)]
    exact = (text for text in texts if text in names)
    alike = (name for text in texts for name in names if _letters(name) == _letters(text))
    return next(exact, None) or next(alike, None) or (texts[0] if texts else repr(given))


def _letters(name: str) -> str:
    return re.sub(r"[\W_]", "", name).casefold()


def show_help(name: str, texts: Mapping[str, str], times_asked: int) -> None:
    """Show one more of an exercise's steps for each time that the student has asked."""
    steps = [
        (title, texts[step].strip("\n"), step == "skeleton") for step, title in STEPS.items() if step in texts
    ]
    shown = steps[:times_asked]
    more = f"Run this cell again for more help with {name}."
    footer = more if shown != steps else f"That is all the help for {name}."
    display("\n".join([*(f"{title}\n{text}" for title, text, _ in shown), footer]), "help", shown, footer)


def show_usage(text: str) -> None:
    """One line, in place of a traceback, for a request that we cannot follow."""
    display(text.replace("`", ""), "help", [("", text, False)], "")
