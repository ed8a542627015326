"""What has changed since a submission was last graded: the work, the tests, or the score."""

from pathlib import Path

from blackjack_grader.gradebook.marks import LessonMarks, Marks
from blackjack_grader.grading import autograded
from blackjack_grader.intake.finding import digest
from blackjack_grader.model import results
from blackjack_grader.model.course import TIMESTAMP, Course
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.results import Result


def is_new_work(course: Course, lesson: Lesson, result: Result) -> bool:
    """Has the student handed in again? Ask before the new result is stored."""
    earlier = results.load(course.records(lesson), result.student)
    if earlier and earlier.submission_digest:
        return earlier.submission_digest != result.submission_digest
    graded = course.autograded(lesson, result.student).parent
    return _times_differ(course.submitted(lesson, result.student), graded)


def _times_differ(submitted: Path, graded: Path) -> bool:
    """For a record that has no digest. This is how nbgrader tells new work."""
    stamps = [place / TIMESTAMP for place in (submitted, graded)]
    return all(map(Path.is_file, stamps)) and stamps[0].read_bytes() != stamps[1].read_bytes()


def score_before(course: Course, lesson: Lesson, marks: LessonMarks, result: Result) -> float | None:
    """The autograded score that this same work had. Ask before the new result is stored."""
    if is_new_work(course, lesson, result):
        return None
    earlier = results.load(course.records(lesson), result.student)
    if earlier and earlier.status == "graded":
        return earlier.score
    # A fault of the grader replaces the record, but leaves the gradebook alone.
    stored = marks.read(result.student)
    if stored is None or (earlier and earlier.status == "unreadable"):
        return None
    return round(sum(stored.cells[test.name].auto or 0.0 for test in lesson.tests), 2)


def is_outdated(course: Course, result: Result, lesson: Lesson, tests: str) -> bool:
    if result.tests_digest:
        return result.tests_digest != tests
    # A record may have no digest, but the autograded notebook holds the cells as they were run.
    if (cells := _graded_cells(course, lesson, result.student)) is None:
        return any(test.exercise not in result.exercises for test in lesson.tests)
    return any(cells.get(test.name) != test.cell.source for test in lesson.tests) or any(
        slot.name not in cells for slot in lesson.slots if slot.role == "manual"
    )


def _graded_cells(course: Course, lesson: Lesson, student: str) -> dict[str, str] | None:
    """The text of the autograded notebook's cells, by grade id."""
    if not (notebook := autograded.read(course.autograded(lesson, student))):
        return None
    return {
        cell["metadata"].get("nbgrader", {}).get("grade_id", ""): "".join(cell["source"])
        for cell in notebook["cells"]
    }


def new_cells(course: Course, lesson: Lesson, student: str, marks: Marks) -> list[str]:
    """The cells that have no score because the lesson did not have them when the work was graded."""
    if not marks.unmarked:
        return []
    written = {slot.name for slot in lesson.slots if slot.role == "manual"}
    if cells := _graded_cells(course, lesson, student):
        written &= cells.keys()
    return [name for name in marks.unmarked if name not in written]


def has_changed(folder: Path, result: Result, graded: Path) -> bool:
    if result.submission_digest:
        try:
            return result.submission_digest != digest(folder)
        except OSError:
            return True
    return _times_differ(folder, graded)
