"""When a cell's points change, what was given for it keeps its share of them."""

import math

from nbgrader import api
from sqlalchemy import Column, Float, MetaData, String, Table, delete, insert, select

# A mark out of 0 cannot show its share, so that waits here until the cell has points again.
SHARES = Table(
    "blackjack_share",
    MetaData(),
    Column("grade_id", String(32), primary_key=True),
    Column("manual_score", Float),
    Column("extra_credit", Float),
)


def rescale(book: api.Gradebook, cell: api.GradeCell | api.TaskCell, points: float) -> int:
    """Returns how many submissions have a score for the cell. Nothing is committed."""
    grades = book.db.query(api.Grade).filter_by(cell_id=cell.id).all()
    scored = [grade for grade in grades if grade.auto_score is not None or is_by_hand(grade)]
    if scored and not (cell.max_score and points):
        SHARES.create(book.db.connection(), checkfirst=True)
    for grade in scored:
        if not cell.max_score:
            _give_back_share(book, grade, points)
            continue
        if not points and is_by_hand(grade):
            shares = [_times(score, 1 / cell.max_score) for score in (grade.manual_score, grade.extra_credit)]
            book.db.execute(insert(SHARES).values((grade.id, *shares)))
        for column in ("auto_score", "manual_score", "extra_credit"):
            setattr(grade, column, _times(getattr(grade, column), points / cell.max_score))
    return len(scored)


def is_by_hand(grade: api.Grade) -> bool:
    return grade.manual_score is not None or bool(grade.extra_credit)


def _give_back_share(book: api.Gradebook, grade: api.Grade, points: float) -> None:
    share = book.db.execute(select(SHARES).filter_by(grade_id=grade.id)).first()
    book.db.execute(delete(SHARES).filter_by(grade_id=grade.id))
    # 0 out of 0 says nothing: without a share, the answer is graded or marked again.
    grade.auto_score = None
    grade.manual_score = _times(share.manual_score, points) if share else None
    if share and not grade.extra_credit:
        grade.extra_credit = _times(share.extra_credit, points)
    grade.needs_manual_grade = grade.needs_manual_grade or grade.manual_score is None


def _times(score: float | None, factor: float) -> float | None:
    """Not rounded, so that changing the points back gives the mark back; but 7.000000001 is 7."""
    if score is None:
        return None
    exact = score * factor
    return round(exact, 2) if math.isclose(exact, round(exact, 2)) else exact
