"""Lines up the cells of three notebooks: the owner's, the edition that it came from, and the new edition."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from blackjack_course.editions.notebook import Cell
from blackjack_course.editions.record import Fingerprint

# What shows two cells to be the same cell, from the surest sign down. Editors drop ids, and people copy cells.
_SIGNS: tuple[Callable[[Fingerprint], Hashable], ...] = (
    lambda each: each.id and (each.id, each.grade_id, each.text),
    lambda each: each.id and (each.id, each.grade_id),
    lambda each: each.grade_id,
    lambda each: each.id,
)


@dataclass(frozen=True)
class Row:
    """One cell, in each of the three notebooks that has it."""

    mine: Cell | None
    base: Fingerprint | None
    new: Cell | None


def align(mine: Sequence[Cell], base: Sequence[Fingerprint], new: Sequence[Cell]) -> list[Row]:
    """The rows are in the new edition's order. A cell that the owner added or moved follows the same cell as before."""
    own, latest = (dict(enumerate(map(Fingerprint.of, cells))) for cells in (mine, new))
    old = dict(enumerate(base))
    base_of_mine = _pair(own, old, lambda each: each.text)
    # Two questions can have the same blank answer, and an answer must never move to another question.
    base_of_new = _pair(latest, old, lambda each: not each.grade_id and each.text)
    new_of_base = {b: n for n, b in base_of_new.items()}
    new_of_mine = {m: new_of_base[b] for m, b in base_of_mine.items() if b in new_of_base}
    taken = set(new_of_mine.values())
    new_of_mine |= _pair(
        {m: each for m, each in own.items() if m not in base_of_mine},
        {n: each for n, each in latest.items() if n not in taken},
        lambda each: each.text,
    )

    in_place = _in_order(base_of_mine) | _in_order(
        {m: n for m, n in new_of_mine.items() if m not in base_of_mine}
    )
    rows: dict[int, list[Row]] = defaultdict(list)
    place = -1
    for m, cell in enumerate(mine):
        n = new_of_mine.get(m)
        if n is not None and m in in_place:
            place = n
        b = base_of_mine.get(m)
        rows[place].append(Row(cell, None if b is None else base[b], None if n is None else new[n]))
    for n in latest.keys() - new_of_mine.values():
        rows[n].append(Row(None, base[base_of_new[n]] if n in base_of_new else None, new[n]))
    return [row for place in sorted(rows) for row in rows[place]]


def _pair(
    left: Mapping[int, Fingerprint],
    right: Mapping[int, Fingerprint],
    last_sign: Callable[[Fingerprint], Hashable],
) -> dict[int, int]:
    """For each cell on the left that has one, its partner on the right."""
    pairs: dict[int, int] = {}
    for sign in (*_SIGNS, last_sign):
        taken = set(pairs.values())
        free: dict[Hashable, deque[int]] = defaultdict(deque)
        for index, each in right.items():
            if index not in taken and sign(each):
                free[sign(each)].append(index)
        for index, each in left.items():
            if index not in pairs and free[sign(each)]:
                pairs[index] = free[sign(each)].popleft()
    return pairs


def _in_order(pairs: Mapping[int, int]) -> set[int]:
    """The cells on the left that have kept their partners' order. The others were moved."""
    left = sorted(pairs)
    matcher = SequenceMatcher(None, [pairs[index] for index in left], sorted(pairs.values()), autojunk=False)
    return {
        index for block in matcher.get_matching_blocks() for index in left[block.a : block.a + block.size]
    }
