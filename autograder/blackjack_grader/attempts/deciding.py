"""What the instructor says of attempts, and what is said to them of a doubt."""

import shlex
from collections.abc import Collection, Mapping
from datetime import UTC, datetime
from pathlib import Path

from blackjack_course.errors import InputError
from blackjack_course.files.saving import remove_tree
from blackjack_grader.attempts import store
from blackjack_grader.attempts.rule import Verdict
from blackjack_grader.attempts.settling import settle, store_all_attempts
from blackjack_grader.attempts.store import Attempt
from blackjack_grader.intake.delivery import read_origin
from blackjack_grader.intake.folders import ORIGIN, sidecar_file
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.student import Student
from blackjack_grader.roster.roster import Roster


def numbered(verdict: Verdict | None, number: int, student: Student, lesson: Lesson) -> Attempt:
    count = len(verdict.attempts) if verdict else 0
    if not verdict or not 1 <= number <= count:
        have = f"Give a number from 1 to {count}." if count else "They have handed nothing in."
        raise InputError(f"{student.label} has no attempt {number} at {lesson.name}. {have}")
    return verdict.attempts[number - 1]


def choose(
    roster: Roster, lesson: Lesson, student: Student, verdict: Verdict, attempt: Attempt | None
) -> None:
    """The attempt is this student's, and counts. With None, the course's rule picks again."""
    for one in verdict.attempts:
        if one.chosen and one.student == student.id:
            store.update(one, chosen=False)
    if not attempt:
        return
    if attempt.student != student.id:
        holder = roster.students[attempt.student]
        has_nothing_else = (
            roster.handed_in(holder) == {lesson.name}
            and len(store.load(_submitted_folder(roster, lesson, holder))) == 1
        )
        if holder.made_up and not holder.listed and not holder.canvas_id and has_nothing_else:
            # The holder only stood for this file, and any marks that it was given go along.
            store.update(attempt, chosen=True, confirmed=True)
            roster.join(holder, student)
            return
        _remove_submission(roster, lesson, holder, attempt)
        attempt = store.update(store.move(attempt, _submitted_folder(roster, lesson, student)), refiled=True)
    store.update(attempt, chosen=True, confirmed=True, withdrawn=False)


def set_time(
    roster: Roster, lesson: Lesson, student: Student, moment: datetime, number: int | None = None
) -> None:
    """Of the attempt with this number, or else of the one that counts. `moment` is in UTC."""
    verdict = settle(roster, lesson).get(student.id)
    attempt = (
        numbered(verdict, number, student, lesson) if number is not None else verdict and verdict.counted
    )
    if not attempt:
        raise InputError(
            f"{student.label} has not handed in {lesson.name}. Take the work in with `grade` first."
        )
    store.update(attempt, handed_in=moment.replace(tzinfo=UTC).isoformat())
    settle(roster, lesson)


def set_unknown_times(roster: Roster, lesson: Lesson, moment: datetime) -> int:
    """For the work that waits for a time, and that nothing shows to be late. Gives the number of students."""
    waiting = [
        verdict.counted
        for verdict in settle(roster, lesson).values()
        if verdict.doubt == "time" and verdict.counted and not verdict.clock.is_late(verdict.counted)
    ]
    for attempt in waiting:
        store.update(attempt, handed_in=moment.replace(tzinfo=UTC).isoformat())
    settle(roster, lesson)
    return len(waiting)


def confirm_all(roster: Roster, student: Student) -> None:
    """Before two ids are joined: whatever the files' names suggest, the work is this person's."""
    for lesson in roster.course.lessons:
        for attempt in store_all_attempts(roster, lesson)[0]:
            if attempt.student == student.id:
                store.update(attempt, confirmed=True)


def explain(verdict: Verdict, student: str, lesson: Lesson, students: Mapping[str, Student]) -> str:
    """The doubt, with the command that settles it."""
    who = f"{lesson.name} {shlex.quote(student)}"
    use = f"Look with `blackjack-teach attempts {who}`, and pick one with --use N."
    if verdict.doubt == "owner":
        attempt, rivals = next(iter(verdict.rivals.items()))
        people = _labels([id for id in rivals if students[id].listed or students[id].name], students)
        return f"{attempt.paths[0]} points to more than one student: {people}. {use}"
    if verdict.doubt == "order":
        return f"Nothing says which attempt is the last. {use}"
    if verdict.doubt == "best" and verdict.counted:
        numbers = " or ".join(str(verdict.number(one)) for one in verdict.contenders)
        return (
            f"Attempt {verdict.number(verdict.counted)} leads on its code, but the marks for written answers "
            f"could put attempt {numbers} ahead. If marking the lesson does not settle it, read the answers "
            f"with `blackjack-teach attempts {who}`, and pick one with --use N."
        )
    if verdict.doubt == "absent":
        return (
            "The worksheet has a later time of handing in, and that work is not here. "
            f"Run `blackjack-teach grade {lesson.name} DOWNLOAD --worksheet FILE` with a new download."
        )
    is_late = verdict.counted and verdict.clock.is_late(verdict.counted)
    others = "" if is_late else " With `all` for the student, that time goes to all such work."
    command = f"`blackjack-teach handed-in {who} WHEN`"
    return f"It may be late, and has no time of handing in. Give one with {command}.{others}"


def _labels(ids: Collection[str], students: Mapping[str, Student]) -> str:
    return " and ".join(sorted(students[id].label for id in ids))


def _submitted_folder(roster: Roster, lesson: Lesson, student: Student) -> Path:
    return roster.course.submitted(lesson, roster.folder(student))


def _remove_submission(roster: Roster, lesson: Lesson, holder: Student, attempt: Attempt) -> None:
    """If it lies in the holder's folder, that and all that was made from it goes."""
    course, place = roster.course, _submitted_folder(roster, lesson, holder)
    if (origin := read_origin(place)) and origin.attempt == attempt.folder.name:
        (course.records(lesson) / f"{holder.id}.json").unlink(missing_ok=True)
        for made in (course.autograded(lesson, holder.id).parent, course.feedback(lesson, holder.id).parent):
            if made.is_dir():
                remove_tree(made)
        sidecar_file(place, ORIGIN).unlink()
        remove_tree(place)
