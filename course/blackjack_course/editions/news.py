"""Says in words what a merge did."""

import re
from collections.abc import Iterable, Iterator, Sequence

from blackjack_course.editions.merge import Step
from blackjack_course.editions.notebook import Cell, grade_id, label, text

_HEADING = re.compile(r"^#+ +(.+)", re.MULTILINE)
_FENCED = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)


def describe_changes(steps: Sequence[Step]) -> str:
    """One or two sentences on what was taken from the new edition, or "" if nothing that shows was."""
    shown = [(step, section) for step, section in with_sections(steps) if "text" in step.taken]
    counts = {
        "changed": sum(bool(step.row.mine and step.row.new) for step, _ in shown),
        "added": sum(not step.row.mine for step, _ in shown),
        "removed": sum(not step.row.new for step, _ in shown),
    }
    sentences = []
    if what := [f"{counted(count, 'cell')} {verb}" for verb, count in counts.items() if count]:
        sections = _short_list(f"“{section}”" for _, section in shown if section)
        sentences.append(", ".join(what) + (f", under {sections}." if sections else "."))
    if points := _short_list(filter(None, map(_points, steps)), most=5):
        sentences.append(f"Points: {points}.")
    return " ".join(sentences)


def with_sections(steps: Sequence[Step]) -> Iterator[tuple[Step, str]]:
    """Each step, with the heading that its cell stands under."""
    section = ""
    for step in steps:
        cell = step.cell or step.row.new
        is_prose = cell and cell["cell_type"] == "markdown"
        headings = _HEADING.findall(_FENCED.sub("", text(cell))) if cell and is_prose else []
        titles = [re.sub(r"[`*]", "", heading).strip()[:60] for heading in headings] or [section]
        yield step, titles[0]
        section = titles[-1]


def _points(step: Step) -> str:
    mine, new = step.row.mine, step.row.new
    # An editor that dropped a cell's label has not changed its points.
    if "grading" not in step.taken or (mine and not label(mine)) or _worth(mine) == _worth(new):
        return ""
    name = grade_id(new or mine or {}).removesuffix("_test")
    if not new:
        return f"{name} was removed"
    return f"{name} is {'now' if mine else 'new, and'} worth {_worth(new):g}"


def _worth(cell: Cell | None) -> float:
    points = label(cell or {}).get("points")
    return points if isinstance(points, int | float) else 0


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def _short_list(items: Iterable[str], most: int = 2) -> str:
    distinct = list(dict.fromkeys(items))
    more = f" and {len(distinct) - most} more" if len(distinct) > most else ""
    return ", ".join(distinct[:most]) + more
