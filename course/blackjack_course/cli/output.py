"""How the commands show and save what they found."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from io import BytesIO
from math import isnan
from pathlib import Path
from typing import TYPE_CHECKING

from blackjack_course.confidence import Z_95
from blackjack_course.editions.news import counted
from blackjack_course.errors import InputError
from blackjack_course.files.saving import save
from blackjack_course.game.rules import DEFAULT_RULES, Rules

if TYPE_CHECKING:
    from matplotlib.figure import Figure

RESULTS = Path("blackjack-results")


def print_json(value: object) -> None:
    print(json.dumps(_without_nan(value), indent=2, allow_nan=False))


def _without_nan(value: object) -> object:
    """JSON has no NaN, which is the standard error of a single round."""
    if isinstance(value, dict):
        return {key: _without_nan(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_without_nan(item) for item in value]
    return None if isinstance(value, float) and isnan(value) else value


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    columns = [Column(heading, justify="right", overflow="fold") for heading in headings]
    columns[0].justify = "left"
    table = Table(*columns, box=box.SIMPLE_HEAD, pad_edge=False)
    for row in rows:
        table.add_row(*map(str, row))
    Console(markup=False, emoji=False, highlight=False).print(table)


def with_interval(edge: float, standard_error: float) -> str:
    """An edge, and how far its 95% interval reaches."""
    return f"{edge:.3%}" if isnan(standard_error) else f"{edge:.3%} ± {Z_95 * standard_error:.3%}"


def describe_dealer(rules: Rules) -> str:
    return f"dealer {'hits' if rules.hit_soft_17 else 'stands on'} soft 17"


def describe(rules: Rules, *, decks: bool = True) -> str:
    """The shoe, the dealer's rule, and every other rule that is not the usual one."""
    parts = {
        counted(rules.decks, "deck"): decks,
        describe_dealer(rules): True,
        f"a natural pays {rules.payout:g}": rules.payout != DEFAULT_RULES.payout,
        "no double after a split": not rules.double_after_split,
        f"at most {counted(rules.max_hands, 'hand')}": rules.max_hands != DEFAULT_RULES.max_hands,
        "late surrender": rules.surrender,
        f"cut card at {100 * (rules.penetration or 0):g}%": rules.penetration is not None,
    }
    return ", ".join(part for part, shown in parts.items() if shown)


@contextmanager
def progress_bar() -> Iterator[Callable[[int, int], None] | None]:
    """A callback that draws a bar on standard error, or None if that is not a terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task("Getting ready (the first run compiles)", total=None)
        yield lambda done, total: bar.update(task, description="Dealing", completed=done, total=total)


def check_folder(folder: Path, flag: str) -> None:
    """Refuse, before a long run and without making anything, a folder that could not be written to."""
    nearest = next(path for path in (folder.absolute(), *folder.absolute().parents) if path.exists())
    if not nearest.is_dir() or not os.access(nearest, os.W_OK):
        raise InputError(f"{nearest} is not a folder that you can write to: give another {flag}.")


def make_folder(folder: Path, flag: str) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(
            f"Cannot use {folder} as a folder ({error.strerror}): give another {flag}."
        ) from None


def save_figure(figure: "Figure", path: Path) -> Path:
    picture = BytesIO()
    figure.savefig(picture, format="png")
    return save(path, picture.getvalue())


def list_saved(paths: Iterable[Path]) -> None:
    for path in paths:
        print(f"Saved {path}")
