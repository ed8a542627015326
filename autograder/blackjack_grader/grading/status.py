"""Where each student stands in a lesson now: the last grading, the gradebook and submitted/, taken together."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from blackjack_grader.attempts.deciding import explain
from blackjack_grader.attempts.rule import Verdict
from blackjack_grader.attempts.settling import origin_of, settle
from blackjack_grader.deadlines.times import show_length
from blackjack_grader.gradebook.marks import LessonMarks, Marks, rubric_cautions
from blackjack_grader.gradebook.merging import is_marked
from blackjack_grader.grading.fingerprint import tests_digest
from blackjack_grader.grading.regrading import has_changed, is_outdated, new_cells
from blackjack_grader.grading.sharing import GROUP_WORK, authors, shared_result
from blackjack_grader.grading.variant_flags import variant_flags
from blackjack_grader.intake.delivery import Origin, read_origin
from blackjack_grader.intake.finding import digest
from blackjack_grader.model import results
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.names import formgrader_safe
from blackjack_grader.model.results import Result
from blackjack_grader.model.student import Student
from blackjack_grader.roster.roster import Roster

Status = Literal["graded", "unmarked", "unsettled", "ungraded", "unreadable", "error", "missing", "excused"]
MEANINGS: dict[Status, str] = {
    "error": "the grader had a fault",
    "unreadable": "no notebook could be read",
    "unsettled": "whose work it is, which attempt counts or when it came is in doubt",
    "ungraded": "the work, or an exercise, is new since the last grading",
    "unmarked": "an answer waits to be marked: see blackjack-teach mark",
    "missing": "nothing was handed in",
    "excused": "the lesson does not count for them",
}
TESTS_CHANGED = "The tests have changed since it was graded."
EXCUSED = "Excused."


@dataclass(frozen=True)
class StudentStatus:
    """There are `marks` only if the status is graded or unmarked, or if nothing but the time is unsettled.

    `cautions` are why a person should look. `shared_from` is the member of the student's group whose work counts,
    if that is somebody else.
    """

    student: Student
    status: Status
    result: Result | None = None
    marks: Marks | None = None
    origin: Origin | None = None
    notes: tuple[str, ...] = ()
    cautions: tuple[str, ...] = ()
    shared_from: Student | None = None

    @property
    def author(self) -> Student:
        """Under whose id the graded work is kept."""
        return self.shared_from or self.student

    @property
    def score(self) -> float | None:
        """So far, while an answer is unmarked; but a zero that may yet rise is no score."""
        if (
            self.marks is None
            or self.status == "unsettled"
            or (self.status == "unmarked" and not self.marks.total)
        ):
            return None
        return self.marks.total

    @property
    def late(self) -> str:
        if self.marks and self.marks.seconds_late:
            return show_length(self.marks.seconds_late)
        return "marked late" if self.origin and self.origin.late else ""


def full_marks(lesson: Lesson) -> float:
    """Written answers included."""
    return sum(slot.points for slot in lesson.slots)


def has_work(course: Course, lesson: Lesson) -> bool:
    return bool(course.submitters(lesson) or any(course.records(lesson).glob("*.json")))


def lost_lessons(roster: Roster) -> list[str]:
    """A warning for each lesson that has marks in the gradebook, but is not in source/."""
    present = {lesson.name for lesson in roster.course.lessons}
    return [
        f"{assignment.name} has been graded, but is not in source/, so it is left out. Put its folder back."
        for assignment in roster.book.assignments
        if assignment.name not in present and any(map(is_marked, assignment.submissions))
    ]


def to_regrade(course: Course, lesson: Lesson) -> int:
    """How many submissions were graded by other tests than the lesson has now."""
    found = [
        results.load(course.records(lesson), formgrader_safe(name)) for name in course.submitters(lesson)
    ]
    graded = [result for result in found if result and result.status == "graded"]
    tests = tests_digest(lesson, course.lessons) if graded else ""
    return sum(is_outdated(course, result, lesson, tests) for result in graded)


def remarks(origin: Origin | None, marks: Marks | None) -> list[str]:
    """What the download said of the work, and how late it is."""
    notes = list(origin.notes) if origin else []
    if origin and origin.late:
        notes.append(f"{origin.lms} marks it late.")
    if marks and marks.seconds_late:
        cost = f", which costs {marks.late_penalty:g} points" if marks.late_penalty else ""
        notes.append(f"Handed in {show_length(marks.seconds_late)} late{cost}.")
    return notes


def with_remarks(
    roster: Roster, lesson: Lesson, graded: Sequence[Result], verdicts: Mapping[str, Verdict]
) -> list[Result]:
    """Results of grading, with the remarks among their notes. Work that may not be the one to count has no score."""
    book = LessonMarks(roster.book, lesson, roster.course.config)
    dated = roster.book.find_assignment(lesson.name).duedate is not None
    shared = authors(roster.course, lesson, book.groups)
    flags = variant_flags(roster, lesson, book.groups, [one for one in graded if one.student not in shared])
    remarked = []
    for result in graded:
        student, author = (
            roster.students.get(id, Student(id))
            for id in (result.student, shared.get(result.student, result.student))
        )
        marks = book.read(author.id) if dated and result.status == "graded" else None
        notes = [_handed_in_by(author) if note == GROUP_WORK else note for note in result.notes]
        notes += flags.get(author.id, [])
        notes += remarks(read_origin(roster.course.submitted(lesson, roster.folder(author))), marks)
        if verdict := verdicts.get(author.id):
            notes += [*_attempt_note(verdict), *verdict.cautions]
            if verdict.doubt:
                notes.insert(0, explain(verdict, author.id, lesson, roster.students))
            if verdict.doubt not in ("", "time") and result.status != "error":
                result, notes = replace(result, status="unsettled", exercises={}), notes[:1]
        if author != student and _has_other_work(roster, lesson, student, author):
            notes.append(_not_counted(author))
        if book.groups.is_excused(lesson.name, student.id):
            notes.append(EXCUSED)
        remarked.append(replace(result, notes=tuple(notes)))
    return remarked


def statuses(roster: Roster, lesson: Lesson) -> list[StudentStatus]:
    """Everybody's, by name, with late penalties brought up to date."""
    course, verdicts = roster.course, settle(roster, lesson)
    book = LessonMarks(roster.book, lesson, course.config)
    tests = tests_digest(lesson, course.lessons) if has_work(course, lesson) else ""
    order = sorted(roster.students.values(), key=lambda one: one.sort_key)
    found = {one.id: _status(roster, lesson, one, book.settle(one.id), tests) for one in order}
    found |= {id: _with_verdict(roster, lesson, found[id], verdict) for id, verdict in verdicts.items()}
    book.commit()
    shared = authors(course, lesson, book.groups)
    counted = [one.result for id, one in found.items() if one.result and id not in shared]
    for id, flags in variant_flags(roster, lesson, book.groups, counted).items():
        found[id] = replace(found[id], cautions=(*found[id].cautions, *flags))
    for member, author in shared.items():
        if member in found:
            found[member] = _member_status(roster, lesson, found[member], found[author])
    return [
        StudentStatus(one.student, "excused", origin=one.origin, notes=(EXCUSED,))
        if book.groups.is_excused(lesson.name, id)
        else one
        for id, one in found.items()
    ]


def _with_verdict(roster: Roster, lesson: Lesson, one: StudentStatus, verdict: Verdict) -> StudentStatus:
    """The status of what was graded, held against the attempt that should count."""
    counted = verdict.counted
    origin = origin_of(counted) if counted else None
    is_current = counted and one.result and one.result.submission_digest in ("", counted.content)
    if verdict.doubt:
        why = explain(verdict, one.student.id, lesson, roster.students)
        if verdict.doubt in ("time", "best") and is_current and one.marks:
            # It can be marked meanwhile.
            return replace(one, status="unsettled", origin=origin, notes=(why, *one.notes))
        return StudentStatus(one.student, "unsettled", origin=origin, notes=(why,))
    if counted and (verdict.unscored or (one.result and not is_current)):
        return StudentStatus(one.student, "ungraded", origin=origin, notes=(_not_graded(lesson),))
    notes, cautions = (*one.notes, *_attempt_note(verdict)), (*one.cautions, *verdict.cautions)
    return replace(one, origin=origin or one.origin, notes=notes, cautions=cautions)


def _attempt_note(verdict: Verdict) -> list[str]:
    if verdict.doubt or not verdict.counted or len({one.content for one in verdict.attempts}) < 2:
        return []
    return [f"Of {len(verdict.attempts)} attempts, number {verdict.number(verdict.counted)} counts."]


def _not_graded(lesson: Lesson) -> str:
    return f"Not graded yet: run blackjack-teach grade {lesson.name}."


def _member_status(
    roster: Roster, lesson: Lesson, own: StudentStatus, author: StudentStatus
) -> StudentStatus:
    """A member's status, from that of the work that counts."""
    cautions = list(author.cautions)
    if _has_other_work(roster, lesson, own.student, author.student):
        cautions.append(_not_counted(author.student))
    if own.marks and own.marks.by_hand:
        cautions.append(
            f"Marks on their own copy do not count: the group's are those of {author.student.label}."
        )
    return replace(
        author,
        student=own.student,
        result=author.result and shared_result(author.result, own.student.id),
        origin=own.origin,
        notes=(_handed_in_by(author.student), *author.notes),
        cautions=tuple(cautions),
        shared_from=author.student,
    )


def _handed_in_by(author: Student) -> str:
    return f"The group's work, handed in by {author.label}."


def _not_counted(author: Student) -> str:
    return f"Their own work does not count, and differs from that of {author.label}, which does."


def _has_other_work(roster: Roster, lesson: Lesson, member: Student, author: Student) -> bool:
    own, counted = (roster.course.submitted(lesson, roster.folder(one)) for one in (member, author))
    try:
        return own.is_dir() and digest(own) != digest(counted)
    except OSError:
        return True


def _status(
    roster: Roster, lesson: Lesson, student: Student, marks: Marks | None, tests: str
) -> StudentStatus:
    course = roster.course
    folder = course.submitted(lesson, roster.folder(student))
    result, origin = results.load(course.records(lesson), student.id), read_origin(folder)
    notes, ungraded = tuple(remarks(origin, None)), StudentStatus(student, "ungraded", origin=origin)
    if not folder.is_dir() and not (result and result.status == "graded" and marks):
        return StudentStatus(student, "missing", notes=("Nothing was handed in.",))
    if (
        not result
        or (result.status == "graded" and not marks)
        or (folder.is_dir() and has_changed(folder, result, course.autograded(lesson, student.id).parent))
    ):
        return replace(ungraded, notes=(_not_graded(lesson), *notes))
    if result.status != "graded" or not marks:
        return StudentStatus(student, result.status, result, origin=origin, notes=(*result.notes, *notes))

    outdated = is_outdated(course, result, lesson, tests)
    if outdated and folder.is_dir() and (added := new_cells(course, lesson, student.id, marks)):
        todo = f"Not graded on {', '.join(added)} yet: run blackjack-teach grade {lesson.name}."
        return replace(ungraded, notes=(todo, *notes), cautions=(TESTS_CHANGED,))
    # Other tests give other scores, but they do not make it other work.
    if folder.is_dir() and not (marks.are_for(result) if outdated else marks.agree_with(result, lesson)):
        todo = f"The gradebook has the scores of another grading: run blackjack-teach grade {lesson.name}."
        return replace(ungraded, notes=(todo, *notes))

    cautions = []
    if again := [name for name, mark in marks.cells.items() if mark.is_for_earlier_work]:
        cautions.append(f"Handed in again since {', '.join(again)} was marked.")
    if above := [name for name, mark in marks.cells.items() if (mark.manual or 0) > mark.max_score]:
        cautions.append(f"The mark for {', '.join(above)} is above its points: correct it in Formgrader.")
    cautions += rubric_cautions(lesson, marks)
    if outdated:
        cautions.append(TESTS_CHANGED)
    if not folder.is_dir():
        cautions.append("The work is no longer in submitted/.")
    waiting = [f"Still to be marked: {', '.join(marks.unmarked)}."] if marks.unmarked else []
    notes = (*waiting, *remarks(origin, marks))
    status: Status = "unmarked" if waiting else "graded"
    return StudentStatus(student, status, result, marks, origin, notes, tuple(cautions))
