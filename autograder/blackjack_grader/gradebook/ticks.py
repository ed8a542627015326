"""Which items of its rubric a mark was given for. nbgrader has no column for that, so it has a table of ours.

Being in the gradebook, the ticks are saved with the mark, backed up with it, and follow it to another id. The mark
is what counts: ticks that do not add up to it, as after a change in Formgrader, are ignored.
"""

import json
import math
from dataclasses import astuple
from functools import lru_cache
from typing import Any

from nbgrader import api
from sqlalchemy import Column, MetaData, String, Table, Text, select, update

from blackjack_grader.model.rubric import Item, Items, Rubric, carry_over, score

TICKS = Table(
    "blackjack_ticks",
    MetaData(),
    Column("grade_id", String(32), primary_key=True),
    # JSON: each item's text, its points and whether it was met, as the rubric stood.
    Column("items", Text, key="ticked"),
    # For a mark from a workbook: a digest of its marker and of what they gave.
    Column("signature", String(32)),
)
GRADES = api.Grade.__table__
WITH_TICKS = GRADES.outerjoin(TICKS, TICKS.c.grade_id == GRADES.c.id)


def as_stored(items: Items) -> str:
    return json.dumps([astuple(item) for item in items], ensure_ascii=False)


@lru_cache(maxsize=1024)
def ticked_items(mark: float | None, max_score: float, stored: str | None) -> Items:
    """The stored items, if they give this mark."""
    items = tuple(Item(*fields) for fields in json.loads(stored or "[]"))
    if items and mark is not None and math.isclose(score(items, max_score), mark, abs_tol=1e-4):
        return items
    return ()


def follow_rubric(db: Any, cell_id: str, max_score: float, rubric: Rubric) -> int:
    """Works the ticked marks out again by an edited rubric, and returns how many moved. Nothing is committed.

    A mark stays as it is if the rubric has an item that its marker never saw.
    """
    if rubric.fault or not rubric.items:
        return 0
    query = select(GRADES.c.id, GRADES.c.manual_score, TICKS.c.ticked).select_from(WITH_TICKS)
    moved = 0
    for id, mark, stored in db.execute(query.where(GRADES.c.cell_id == cell_id)).all():
        before = ticked_items(mark, max_score, stored)
        after, is_whole = carry_over(before, rubric.items)
        if is_whole and after != before:
            new_mark = score(after, max_score)
            unchanged = update(GRADES).filter_by(id=id, manual_score=mark)
            if db.execute(unchanged.values(manual_score=new_mark)).rowcount:
                db.execute(update(TICKS).filter_by(grade_id=id).values(ticked=as_stored(after)))
                moved += not math.isclose(new_mark, mark, abs_tol=1e-4)
    return moved
