"""The rubric of a written answer: a list of items with points, in the MARK SCHEME region of its cell."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import lru_cache

BEGIN, END = "BEGIN MARK SCHEME", "END MARK SCHEME"
# Each has a number key.
MOST_ITEMS = 9
# An item that keeps this much of its text has been reworded. With less, it is another item.
SAME_ITEM = 0.8
# How far a sum of items can be out when each is rounded to two decimal places.
ROUNDING = 0.05
EXAMPLE = "- 4 points: Says why."
_REGION = re.compile(rf"^[^\n]*{BEGIN}[^\n]*\n(.*?)^[^\n]*{END}[^\n]*$", re.MULTILINE | re.DOTALL)
_BULLET = re.compile(r"(?:[-*+]|\d+[.)])\s+")
_ITEM = re.compile(r"(\d+(?:[.,]\d+)?)\s*(?:points?|pts?)?\s*:\s*(\S.*)", re.IGNORECASE)


@dataclass(frozen=True)
class Item:
    """`points` are as the rubric has them, and give the item's share of the cell's points.

    `met` is for a marked answer, which keeps its own copy of the items.
    """

    text: str
    points: float
    met: bool = False


Items = tuple[Item, ...]


@dataclass(frozen=True)
class Rubric:
    """`notes` are the region's other lines, for markers only. `fault` says why it cannot be used, if it cannot.

    `scaling` is a sentence for the instructor, if the items do not add up to the cell's points.
    """

    items: Items = ()
    notes: str = ""
    fault: str = ""
    scaling: str = ""


def without_rubric(text: str) -> str:
    return _REGION.sub("", text).rstrip() if _REGION.search(text) else text


def read_rubric(text: str, points: float, *, is_code: bool = False) -> Rubric:
    """From the text of a cell that is worth `points`. In a code cell, the lines are comments."""
    regions = _REGION.findall(text)
    if not len(regions) == text.count(BEGIN) == text.count(END):
        return Rubric(fault=f"needs a line with {BEGIN} above it, and one with {END} below it")
    lines = "".join(regions).splitlines()
    entries, notes = _entries([re.sub(r"^\s*#+ ?", "", line) for line in lines] if is_code else lines)
    parsed = [_ITEM.fullmatch(entry) for entry in entries]
    if not any(parsed):
        # A mark scheme in free text, as nbgrader has them.
        return Rubric(notes="\n".join(lines).strip())
    if None in parsed:
        entry = entries[parsed.index(None)]
        return Rubric(fault=f"has an item without points, {entry[:40]!r}. Write each as {EXAMPLE!r}")
    items = tuple(Item(found[2], float(found[1].replace(",", "."))) for found in parsed if found)
    return Rubric(items, "\n".join(notes).strip(), _fault(items), _scaling(items, points))


def _entries(lines: Sequence[str]) -> tuple[list[str], list[str]]:
    """The list's entries, each on one line, and the other lines. As in Markdown, an empty line ends an entry."""
    entries, others, in_entry = list[str](), list[str](), False
    for line in (" ".join(line.split()) for line in lines):
        if bullet := _BULLET.match(line):
            entries.append(line[bullet.end() :])
        elif in_entry and line:
            entries[-1] += f" {line}"
        else:
            others.append(line)
        in_entry = bool(bullet or (in_entry and line))
    return entries, others


def _fault(items: Items) -> str:
    if len(items) > MOST_ITEMS:
        return f"has {len(items)} items. Join some, so that there are at most {MOST_ITEMS}"
    if len(set(_texts(items))) < len(items):
        return "has two items with the same words. Change one"
    if not all(item.points for item in items):
        return "has an item of 0 points. Give it points, or remove it"
    return ""


def _scaling(items: Items, points: float) -> str:
    if abs(total(items) - points) <= ROUNDING:
        return ""
    return (
        f"The rubric's items add up to {total(items):g} points, so they are scaled to the cell's {points:g}."
    )


def total(items: Items) -> float:
    return sum(item.points for item in items)


def score(items: Items, points: float) -> float:
    """What the met items earn in a cell that is worth `points`."""
    return round(points * sum(item.points for item in items if item.met) / total(items), 6)


def scaled(items: Items, points: float) -> Items:
    """As people are shown them in a cell that is worth `points`: each keeps its share, to two decimal places."""
    return tuple(replace(item, points=round(points * item.points / total(items), 2)) for item in items)


def ticked(items: Items, places: Collection[int]) -> Items:
    return tuple(replace(item, met=place in places) for place, item in enumerate(items))


def met_places(items: Items) -> set[int]:
    return {place for place, item in enumerate(items) if item.met}


# A class has few patterns of ticks, and the marking page asks about each answer at every key.
@lru_cache(maxsize=1024)
def carry_over(marked: Items, rubric: Items) -> tuple[Items, bool]:
    """The rubric with the ticks that an earlier version of it got, and whether every item was in that version."""
    pairs = _same_items(_texts(marked), _texts(rubric))
    return ticked(rubric, [new for new, old in pairs.items() if marked[old].met]), len(pairs) == len(rubric)


def _texts(items: Items) -> tuple[str, ...]:
    return tuple(item.text.casefold() for item in items)


@lru_cache(maxsize=32)
def _same_items(before: tuple[str, ...], after: tuple[str, ...]) -> dict[int, int]:
    """For each place in `after`, the item's place in `before`. Only unchanged text may choose among near twins."""
    pairs = {new: before.index(text) for new, text in enumerate(after) if text in before}
    near = [
        (new, old)
        for new, text in enumerate(after)
        for old, earlier in enumerate(before)
        if new not in pairs
        and earlier not in after
        and SequenceMatcher(None, earlier, text, autojunk=False).ratio() >= SAME_ITEM
    ]
    news, olds = [new for new, _ in near], [old for _, old in near]
    return pairs | {new: old for new, old in near if news.count(new) == olds.count(old) == 1}
