"""Where everything is on an answer sheet, in points from its top left corner.

Sheets that were printed by one release are read by the next, so these figures must not change. They are the same
in A4, in Letter and in large print.
"""

import re
from dataclasses import dataclass
from math import ceil

WIDTH, HEIGHT = 520, 720
MOST_QUESTIONS, MOST_PAPERS = 60, 2000
CODE_SIZE = 63
CORNERS = ((0, 0), (WIDTH - CODE_SIZE, 0), (WIDTH - CODE_SIZE, HEIGHT - CODE_SIZE), (0, HEIGHT - CODE_SIZE))
# The code on every page that is not an answer sheet, so that whole papers can be scanned.
OTHER_PAGE = "BJPAGE"
BLOCK = 5
_TOP, _ROOM, _LETTERS = 150, 496, 14
_CODE = re.compile(r"BJ([0-9A-F]{8})(\d{4})([0-3])")


@dataclass(frozen=True)
class Code:
    """What one of a sheet's four QR codes says."""

    exam: str
    paper: int
    corner: int

    def __str__(self) -> str:
        return f"BJ{self.exam}{self.paper:04}{self.corner}"

    @classmethod
    def parse(cls, text: str) -> "Code | None":
        found = _CODE.fullmatch(text)
        return cls(found[1], int(found[2]), int(found[3])) if found else None


@dataclass(frozen=True)
class Grid:
    """`box` is the side of a box, and `across` and `down` are the steps between boxes.

    `rows` has the centre of each question's first box. Letters stand above every block of five rows.
    """

    box: int
    across: int
    down: int
    rows: tuple[tuple[int, int], ...]

    def centre(self, place: int, choice: int) -> tuple[int, int]:
        x, y = self.rows[place]
        return x + choice * self.across, y


def grid(count: int) -> Grid:
    columns, across = (2, 40) if count <= 30 else (3, 27)
    blocks = ceil(count / columns / BLOCK)
    down = min(40, (_ROOM // blocks - _LETTERS) // BLOCK)
    rows = []
    for place in range(count):
        column, row = divmod(place, blocks * BLOCK)
        x = column * (WIDTH // columns) + 32 + across // 2
        rows.append((x, _TOP + (row // BLOCK + 1) * _LETTERS + row * down + down // 2))
    return Grid(min(22, int(0.64 * min(across, down))), across, down, tuple(rows))
