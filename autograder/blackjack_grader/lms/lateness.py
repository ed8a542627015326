"""Takes the times of handing in from Moodle's worksheet, since its download has none."""

from collections.abc import Container
from contextlib import suppress
from dataclasses import replace

from blackjack_course.errors import InputError
from blackjack_grader.deadlines.due_dates import Deadlines, course_zone
from blackjack_grader.deadlines.times import read_moment
from blackjack_grader.intake.delivery import origins, write_origin
from blackjack_grader.lms.worksheet import Worksheet
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.roster.roster import Roster


def take_times(
    roster: Roster, lesson: Lesson, worksheet: Worksheet, *, but: Container[str] = ()
) -> list[str]:
    """Returns what the instructor should know. `but` are those whose latest upload was not taken in."""
    participants = {one.number: one for one in worksheet.participants}
    work = {
        id: origin
        for id, origin in origins(roster.course, lesson).items()
        if origin.lms == "Moodle" and origin.user in participants
    }
    if not work:
        return [f"No work for {lesson.name} is by this worksheet's participants. Is it another assignment's?"]
    work = {id: origin for id, origin in work.items() if id not in but}
    zone, moments = course_zone(roster.course), {}
    for id, origin in work.items():
        student, participant = roster.students[id], participants[origin.user]
        folder = roster.course.submitted(lesson, roster.folder(student))
        write_origin(folder, replace(origin, late=participant.late))
        with suppress(InputError):
            if zone:
                moments[student] = read_moment(participant.handed_in, zone)
    deadlines = Deadlines(roster.course, roster.book, lesson)
    for student, moment in moments.items():
        deadlines.set_handed_in(student, roster.folder(student), moment)
    timed = len(moments)
    if not zone:
        return [
            "The worksheet's times were not read, as the course has no time zone. Set a due date with `due`."
        ]
    if timed < len(work):
        return [
            f"The worksheet gave {timed} of {len(work)} times of handing in. They are read in English only: "
            "download it with Moodle set to English, or use `handed-in`."
        ]
    return [f"The worksheet gave {timed} times of handing in, read as {zone}."]
