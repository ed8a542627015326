"""`roster`, `same-student`, `group` and `excuse`."""

from pathlib import Path
from typing import Annotated

import typer

from blackjack_course.errors import InputError
from blackjack_grader.cli.attempts import attempts
from blackjack_grader.cli.deadlines import LessonName, StudentName


def import_roster(
    file: Annotated[
        Path, typer.Argument(help="CSV or xlsx: your own list, Canvas's gradebook, or an export from Moodle.")
    ],
    replace: Annotated[
        bool,
        typer.Option("--replace", help="Drop those who are not in the file and have no work or extension."),
    ] = False,
) -> None:
    """Import students, so that those who hand nothing in show as missing."""
    from blackjack_course.files.text import encoding_of
    from blackjack_grader.lms.class_list import read_sheet
    from blackjack_grader.model.course import Course
    from blackjack_grader.model.names import short_list
    from blackjack_grader.roster.roster import open_roster

    course = Course.open()
    sheet = read_sheet(file)
    with open_roster(course) as roster:
        before, known = len(roster.listed), dict(roster.students)
        enrolled = roster.enrol(sheet.students)
        new = len(roster.listed) - before
        dropped = roster.keep_only(enrolled) if replace else []
        roster.link()
        print(f"Read {', '.join(sheet.read)}.")
        if not (encoding := encoding_of(file.read_bytes())).startswith("utf"):
            print(
                f'The file was read as {encoding}. If a name looks wrong, save it as "CSV UTF-8" and import it again.'
            )
        print(
            f"{len(enrolled)} on this roster, {new} of them new: {short_list([one.label for one in enrolled], 3)}."
        )
        changed = [
            f"{old.id}: {was} to {now}"
            for new_one in enrolled
            if (old := known.get(new_one.id)) and old.listed
            for was, now in (
                (old.name, new_one.name),
                (old.email, new_one.email),
                (old.number, new_one.number),
            )
            if was and was != now
        ]
        if changed:
            print(f"Changed, as the file says: {short_list(changed)}.")
        if dropped:
            print(f"Dropped: {', '.join(student.label for student in dropped)}.")
        for line in (*sheet.skipped, *roster.doubts()):
            print(line)


def same_student(
    old: Annotated[str, typer.Argument(help="The id that goes, such as a name from a download.")],
    new: Annotated[str, typer.Argument(help="The id that stays, such as the roster's.")],
) -> None:
    """Say that two ids are one person. Work and marks move to the second."""
    from blackjack_grader.attempts.deciding import confirm_all
    from blackjack_grader.model.course import Course
    from blackjack_grader.roster.roster import open_roster

    with open_roster(Course.open()) as roster:
        gone, stays = roster.find(old), roster.find(new)
        if gone != stays:
            confirm_all(roster, gone)
        print(f"{gone.label} is now {roster.join(gone, stays).label}.")
        roster.link()


def group(
    lesson: LessonName,
    students: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="STUDENT...",
            help="The work of the first who handed any in counts. If none is named, the groups are shown.",
        ),
    ] = None,
    undo: Annotated[bool, typer.Option("--undo", help="Take these students out of their groups.")] = False,
) -> None:
    """Make one piece of work count for several students."""
    from blackjack_grader.deadlines.due_dates import Deadlines
    from blackjack_grader.grading.sharing import describe_groups
    from blackjack_grader.grading.status import has_work
    from blackjack_grader.model.course import Course
    from blackjack_grader.model.groups import Groups
    from blackjack_grader.roster.roster import open_roster

    course = Course.open()
    chosen = course.lesson(lesson)
    if undo and not students:
        raise InputError(
            f"Name the students who leave their groups: blackjack-teach group {lesson} STUDENT --undo"
        )
    with open_roster(course, only_reading=not students) as roster:
        groups = Groups.load(course)
        ids = list(dict.fromkeys(roster.find(text).id for text in students or ()))
        partners = {other for id in ids for other in groups.members(chosen.name, id) if other != id}
        if undo:
            if alone := [id for id in ids if len(groups.members(chosen.name, id)) == 1]:
                raise InputError(f"{roster.students[alone[0]].label} is in no group for {chosen.name}.")
            groups.leave(chosen.name, ids)
        elif len(ids) == 1:
            raise InputError("A group needs two or more different students. Name them all in one command.")
        elif ids:
            groups.form(chosen.name, ids)
        if ids:
            # Somebody known only by a folder in submitted/ is enrolled.
            roster.save()
            groups.save()
            Deadlines(course, roster.book, chosen).settle_all()
        print(*describe_groups(roster, chosen, groups, {*ids, *partners}), sep="\n")
        if ids and has_work(course, chosen):
            print(f"Next, to bring their feedback up to date: blackjack-teach grade {chosen.name}")


def excuse(
    lesson: LessonName,
    student: StudentName,
    undo: Annotated[bool, typer.Option("--undo", help="Make the lesson count for them again.")] = False,
) -> None:
    """Say that a lesson or an exam does not count for a student. Any work and marks are kept."""
    from blackjack_grader.model.course import Course
    from blackjack_grader.model.exams import exam_called
    from blackjack_grader.model.groups import Groups
    from blackjack_grader.roster.roster import open_roster

    course = Course.open()
    name = exam_called(course, lesson) or course.lesson(lesson).name
    with open_roster(course) as roster:
        who, groups = roster.find(student), Groups.load(course)
        if undo and not groups.is_excused(name, who.id):
            raise InputError(f"{who.label} is not excused from {name}.")
        groups.set_excused(name, who.id, not undo)
        groups.save()
    print(f"{name} counts for {who.label} again." if undo else f"{who.label} is excused from {name}.")


COMMANDS = {
    "roster": import_roster,
    "same-student": same_student,
    "attempts": attempts,
    "group": group,
    "excuse": excuse,
}
