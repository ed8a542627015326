"""Puts the rule's verdicts into effect: submitted/ gets the attempt that counts, and the gradebook its time."""

from dataclasses import replace
from datetime import UTC
from pathlib import Path

from blackjack_course.files.saving import save
from blackjack_grader.attempts import store, terms, worksheets
from blackjack_grader.attempts.adopting import collect_attempts
from blackjack_grader.attempts.rule import Verdict, decide
from blackjack_grader.attempts.store import Attempt
from blackjack_grader.deadlines.due_dates import Deadlines, course_zone
from blackjack_grader.deadlines.times import read_time
from blackjack_grader.gradebook.marks import LessonMarks
from blackjack_grader.intake.delivery import Origin, deliver, read_stamp, write_origin
from blackjack_grader.intake.finding import candidates, lesson_in
from blackjack_grader.model.course import TIMESTAMP, folders_in
from blackjack_grader.model.extensions import Extensions
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.names import formgrader_safe
from blackjack_grader.roster.roster import Roster


def store_all_attempts(roster: Roster, lesson: Lesson) -> tuple[list[Attempt], dict[str, Attempt]]:
    """All attempts at the lesson, and for each student the one that lies in submitted/ now."""
    course, zone = roster.course, course_zone(roster.course, lesson.name)
    attempts, present = [], {}
    for name in sorted(folders_in(course.submissions)):
        try:
            some, current = collect_attempts(course.submitted(lesson, name), zone, write=not roster.frozen)
        except PermissionError:
            # Grading reports this student's folder, and the rest of the class goes on.
            continue
        if len({one.content for one in some}) > 1:
            some = [_with_readability(roster, lesson, one) if one.readable is None else one for one in some]
        attempts += some
        if current:
            present[formgrader_safe(name)] = current
    # An earlier version kept a system's extension with the work.
    if not roster.frozen and (extended := [one for one in attempts if one.origin.extension]):
        extensions = Extensions.load(course)
        for one in extended:
            extensions.note_until(lesson.name, one.student, one.origin.extension)
        extensions.save()
        for one in extended:
            store.update(one, origin=replace(one.origin, extension=""))
        return store_all_attempts(roster, lesson)
    return attempts, present


def _with_readability(roster: Roster, lesson: Lesson, attempt: Attempt) -> Attempt:
    readable = lesson_in(candidates(attempt.folder), lesson, roster.course.lessons) is lesson
    return replace(attempt, readable=readable) if roster.frozen else store.update(attempt, readable=readable)


def settle(roster: Roster, lesson: Lesson) -> dict[str, Verdict]:
    """Each student's verdict. It can be run at any time, and changes nothing that is right already."""
    course = roster.course
    attempts, present = store_all_attempts(roster, lesson)
    if not roster.frozen:
        Deadlines(course, roster.book, lesson).apply_extensions()
    marks = LessonMarks(roster.book, lesson, course.config)
    reports = worksheets.load(course, lesson).reports
    verdicts = decide(attempts, reports, roster.students, terms.of(course, lesson, marks))
    recorded = marks.timestamps()
    for id, verdict in verdicts.items():
        if not verdict.counted:
            continue
        folder = course.submitted(lesson, roster.folder(roster.students[id]))
        is_there = id in present and present[id].folder == verdict.counted.folder
        time, stamp = verdict.handed_in, read_stamp(folder)
        if (time or stamp or not is_there) and recorded.get(id, time) != time:
            marks.set_timestamp(id, time)
            marks.settle(id)
        if not roster.frozen:
            _fill_submitted(folder, verdict, is_there)
    marks.commit()
    return verdicts


def origin_of(attempt: Attempt) -> Origin:
    """Without the system's ids if they are another student's, who must not get this one's feedback or row."""
    origin = attempt.origin
    return Origin(name=origin.name, digest=origin.digest, late=origin.late) if attempt.refiled else origin


def _fill_submitted(folder: Path, verdict: Verdict, is_there: bool) -> None:
    attempt, time = verdict.counted, verdict.handed_in
    assert attempt
    origin = replace(origin_of(attempt), attempt=attempt.folder.name)
    if not is_there:
        deliver(folder, store.files_in(attempt.folder), replace(origin, stamp=read_stamp(attempt.folder)))
        # This clears away the folder that was replaced, which is kept as an attempt already.
        collect_attempts(folder, verdict.clock.order.zone, write=True)
    # nbgrader's exchange needs its own text back, so the file is written only if it has another time.
    if read_time(read_stamp(folder), UTC) != time:
        if time:
            save(folder / TIMESTAMP, f"{time} UTC")
        else:
            (folder / TIMESTAMP).unlink()
    write_origin(folder, replace(origin, stamp=read_stamp(folder)))
