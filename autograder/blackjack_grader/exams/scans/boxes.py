"""Reads the boxes of a sheet that lies straight.

A row is read only if one box is plainly marked and the rest are plainly empty, or all are empty. Darkness runs from
0 for the paper around a box to 1 for black. The printed outlines show where the boxes really are.
"""

from collections.abc import Sequence
from functools import cache
from typing import Literal

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from PIL import Image, ImageFilter

from blackjack_grader.exams.exam import LETTERS
from blackjack_grader.exams.layout import Grid, grid
from blackjack_grader.exams.scans.locating import SCALE
from blackjack_grader.exams.sheets import Reading

Pixels = NDArray[np.floating]
# Dust, or the end of a neighbour's tick, matters only in a row that has no mark.
State = Literal["empty", "dust", "marked", "faint", "stray"]

# In pixels: how far a row may be from its place, and how far from an outline its blur is felt.
SEARCH, CLEARANCE = 4 * SCALE, 5
# In pixels: less ink than this is no writing.
SPECK = 5 * SCALE**2
# Darkness: the least that is taken for a trace of writing, and the least that makes a filled box a mark.
TRACE, FILLED = 0.055, 0.4
# The darkness that makes a stroke a mark. It is less where the outlines are pale or all the marks are light,
# and more among dark marks, where a light one may have been rubbed out.
STROKE, LIGHTEST_STROKE = 0.27, 0.16
FAINTEST_OUTLINE, MOST_GRAIN = 0.15, 0.16
DOUBTS = {"faint": "a mark is faint or erased", "stray": "a mark is not clearly in one box"}


def read_boxes(sheet: Image.Image, choices: Sequence[int]) -> list[Reading] | None:
    """`choices` has the number of boxes in each row. None if the boxes cannot be made out."""
    where = grid(len(choices))
    pixels = np.asarray(sheet.filter(ImageFilter.BoxBlur(1)), np.float32)
    rows = [_cells(pixels, where, place, count) for place, count in enumerate(choices)]
    edges = [_edges(cells, where) for cells in rows]
    outline = float(np.median(np.concatenate(edges)))
    is_found = [bool(some.min() > outline * 0.45) for some in edges]
    # Most boxes are empty, so the median box is the print alone.
    printed = np.median(np.concatenate(rows), axis=0)
    inks = [cells - printed for cells in rows]
    inside, _ = _zones(where)
    grain = 6 * float(np.median(np.concatenate(inks)[:, inside].std(axis=1)))
    # If the grid had slipped by a row or a column, a fifth of the rows or more would lack a box.
    if outline < FAINTEST_OUTLINE or grain > MOST_GRAIN or np.mean(is_found) < 0.85:
        return None
    trace = max(TRACE, grain)
    usual = float(np.median([row[:, inside].max() for row in inks]))
    stroke = min(STROKE, 0.45 * outline)
    if usual > LIGHTEST_STROKE:
        stroke = float(np.clip(stroke, 0.4 * usual, 0.6 * usual))
    stroke = max(stroke, LIGHTEST_STROKE, 1.5 * trace)
    return [
        _reading([_state(ink, where, trace, stroke) for ink in row])
        if found
        else Reading(doubt="a box cannot be made out")
        for row, found in zip(inks, is_found, strict=True)
    ]


def _cells(pixels: Pixels, where: Grid, place: int, count: int) -> Pixels:
    """The darkness of each box of a row with the space around it, centred on the outlines that are really there."""
    half_x, half_y, side = where.across * SCALE // 2, where.down * SCALE // 2, where.box * SCALE

    def cut(shift_x: int, shift_y: int, spare: int) -> Pixels:
        centres = [where.centre(place, choice) for choice in range(count)]
        corners = [
            (x * SCALE + shift_x - half_x - spare, y * SCALE + shift_y - half_y - spare) for x, y in centres
        ]
        return np.stack(
            [pixels[y : y + 2 * (half_y + spare), x : x + 2 * (half_x + spare)] for x, y in corners]
        )

    def shift(profile: Pixels, half: int) -> int:
        """An outline lies between two pixels, and a box has two in each direction."""
        first = half - side // 2
        lines = (first - 1, first, first + side - 1, first + side)
        return int(np.argmin(sum(profile[line : line + 2 * SEARCH + 1] for line in lines))) - SEARCH

    # The second brightest of the boxes has the outline, and none of the marks.
    typical = np.sort(cut(0, 0, SEARCH), axis=0)[-2]
    across = typical[SEARCH + half_y - side // 2 :][:side].mean(axis=0)
    down = typical[:, SEARCH + half_x - side // 2 :][:, :side].mean(axis=1)
    cells = cut(shift(across, half_x), shift(down, half_y), 0)
    paper = np.median(cells[:, _zones(where)[1]], axis=1)
    return 1 - cells / np.maximum(paper, 1)[:, None, None]


def _distances(where: Grid) -> tuple[Pixels, Pixels]:
    """Of each pixel of a cell from its centre, across as a row and down as a column, with their signs."""
    x, y = (np.arange(size * SCALE) - (size * SCALE - 1) / 2 for size in (where.across, where.down))
    return x[None, :], y[:, None]


@cache
def _zones(where: Grid) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """The pixels of a cell that are inside its box, and those that are outside, both clear of the outline."""
    x, y = _distances(where)
    beyond = np.maximum(abs(x), abs(y)) - where.box * SCALE / 2
    return beyond < -CLEARANCE, beyond > CLEARANCE


def _edges(cells: Pixels, where: Grid) -> Pixels:
    """The darkness of the four sides of each box."""
    side = where.box * SCALE
    top, left = (cells.shape[1] - side) // 2, (cells.shape[2] - side) // 2
    rows = [cells[:, y - 2 : y + 2, left : left + side].max(axis=1) for y in (top, top + side)]
    columns = [cells[:, top : top + side, x - 2 : x + 2].max(axis=2) for x in (left, left + side)]
    return np.median(np.stack([*rows, *columns], axis=1), axis=2)


def _state(ink: Pixels, where: Grid, trace: float, stroke: float) -> State:
    inside, outside = _zones(where)
    written = ink > trace
    if max((written & inside).sum(), (written & outside).sum()) < SPECK:
        return "empty"
    # Specks fade in a wider blur, and lines and smudges do not.
    wide = np.pad(ink, 3)
    for axis in (0, 1):
        wide = sliding_window_view(wide, 7, axis).mean(axis=-1)
    written &= wide > 0.8 * trace
    if (written & inside).sum() < SPECK:
        return "stray" if _is_surrounded(written & outside, where) else "dust"
    middle, peak = np.percentile(ink[inside], (15, 97))
    if peak < FILLED and peak - middle < stroke:
        return "faint"
    strong = (ink > peak / 2) & inside
    extent = min(strong.any(axis=0).sum(), strong.any(axis=1).sum()) / inside.any(axis=0).sum()
    # A dot, a dash, the tail of a neighbour's tick, or a line that is only passing through.
    is_passing = ((ink > peak / 2) & outside).sum() > 0.8 * strong.sum()
    return "stray" if extent < 0.4 or is_passing else "marked"


def _is_surrounded(written: NDArray[np.bool_], where: Grid) -> bool:
    """As by a circle round the box. The ends of the neighbours' ticks are on fewer sides."""
    x, y = _distances(where)
    quarters = [(written & (x * across > 0) & (y * down > 0)).sum() for across in (-1, 1) for down in (-1, 1)]
    return sorted(quarters)[1] >= SPECK


def _reading(states: Sequence[State]) -> Reading:
    if states.count("marked") > 1:
        return Reading(doubt="more than one box is marked")
    if doubtful := [state for state in states if state in DOUBTS]:
        return Reading(doubt=DOUBTS[doubtful[0]])
    if "marked" in states:
        return Reading(LETTERS[states.index("marked")])
    return Reading(doubt=DOUBTS["stray"] if "dust" in states else "")
