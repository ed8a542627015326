"""Makes one student of two in the gradebook. It can be run again after a crash."""

from collections.abc import Collection
from contextlib import suppress

from nbgrader import api

from blackjack_grader.gradebook.points import is_by_hand


def is_marked(submission: api.SubmittedAssignment) -> bool:
    """Has it any score, extra credit or comment? One that was made to hold an extension has none."""
    return any(
        any(grade.auto_score is not None or is_by_hand(grade) for grade in notebook.grades)
        or any(comment.manual_comment for comment in notebook.comments)
        for notebook in submission.notebooks
    )


def merge_students(book: api.Gradebook, old: str, new: str, staying: Collection[str]) -> None:
    """Where both have marks for a lesson, those of `old` count, but for the lessons in `staying`."""
    for submission in book.db.query(api.SubmittedAssignment).filter_by(student_id=old).all():
        lesson, kept = submission.assignment.name, submission
        with suppress(api.MissingEntry):
            other = book.find_submission(lesson, new)
            choices = [other, submission] if lesson in staying else [submission, other]
            kept, dropped = sorted(choices, key=lambda one: not is_marked(one))
            _fill_in(kept, dropped)
            book.remove_submission(lesson, dropped.student_id)
        kept.student_id = new
        book.db.commit()
    with suppress(api.MissingEntry):
        book.remove_student(old)


def _fill_in(kept: api.SubmittedAssignment, dropped: api.SubmittedAssignment) -> None:
    """What a person gave to the other work is kept and flagged, as it is after a resubmission."""
    kept.extension = max(filter(None, (kept.extension, dropped.extension)), default=None)
    grades = {grade.cell_id: grade for notebook in dropped.notebooks for grade in notebook.grades}
    comments = {comment.cell_id: comment for notebook in dropped.notebooks for comment in notebook.comments}
    for notebook in kept.notebooks:
        for grade in notebook.grades:
            if (given := grades.get(grade.cell_id)) and is_by_hand(given) and not is_by_hand(grade):
                grade.manual_score, grade.extra_credit = given.manual_score, given.extra_credit
                grade.needs_manual_grade = True
        for comment in notebook.comments:
            if not comment.manual_comment and comment.cell_id in comments:
                comment.manual_comment = comments[comment.cell_id].manual_comment
