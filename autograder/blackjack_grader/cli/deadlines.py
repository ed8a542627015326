"""`due`, `extend`, `handed-in` and `late-penalty`."""

from enum import StrEnum
from typing import Annotated

import typer

from blackjack_course.errors import InputError

LessonName = Annotated[str, typer.Argument(help="Such as 01-advisor, or just 01.")]
StudentName = Annotated[str, typer.Argument(help="An id, login, email address, name, or Name (id).")]
Zone = Annotated[
    str | None, typer.Option(help="Such as Europe/Paris or -05:00. If unset, that of the last due date.")
]


class Period(StrEnum):
    day = "day"
    hour = "hour"
    once = "once"


def due(
    lesson: Annotated[
        str | None, typer.Argument(help="All that have a due date are shown, if unset.")
    ] = None,
    when: Annotated[
        str | None,
        typer.Argument(help='Such as "2027-02-28 17:00"; a date, for the end of that day; or none.'),
    ] = None,
    zone: Zone = None,
) -> None:
    """Set a lesson's due date, or show the due dates and extensions."""
    from blackjack_grader.attempts.settling import settle, store_all_attempts
    from blackjack_grader.deadlines.due_dates import Deadlines
    from blackjack_grader.deadlines.penalty import load_penalty
    from blackjack_grader.model.course import Course
    from blackjack_grader.roster.roster import open_roster

    if zone and not when:
        raise InputError('A zone goes with a date: blackjack-teach due LESSON "2027-02-28 17:00" --zone ZONE')
    course = Course.open()
    with open_roster(course, only_reading=not when) as roster:
        if lesson and when:
            # Before the zone changes, since times that an earlier version stored were read in the old one.
            store_all_attempts(roster, course.lesson(lesson))
            Deadlines(course, roster.book, course.lesson(lesson)).set_due(when, zone)
            settle(roster, course.lesson(lesson))
        dated = {assignment.name for assignment in roster.book.assignments if assignment.duedate}
        shown = [course.lesson(lesson)] if lesson else [one for one in course.lessons if one.name in dated]
        lines = [
            line for one in shown for line in Deadlines(course, roster.book, one).describe(roster.students)
        ]
        print(*lines or ["No lesson has a due date."], sep="\n")
        print(load_penalty(course.root) or "No late penalty has been set with `late-penalty`.")


def extend(
    lesson: LessonName,
    student: StudentName,
    until: Annotated[str, typer.Argument(help="A length such as 2d or 12h, a new due date, or none.")],
    zone: Zone = None,
) -> None:
    """Give a student more time, before or after they hand in."""
    from blackjack_grader.deadlines.due_dates import Deadlines
    from blackjack_grader.model.course import Course
    from blackjack_grader.roster.roster import open_roster

    course = Course.open()
    with open_roster(course) as roster:
        deadlines = Deadlines(course, roster.book, course.lesson(lesson))
        deadlines.extend(roster.find(student), until, zone)
        print(*deadlines.describe(roster.students), sep="\n")


def handed_in(
    lesson: LessonName,
    student: StudentName,
    when: Annotated[str, typer.Argument(help='Such as "2027-03-01 09:30".')],
    zone: Zone = None,
    attempt: Annotated[
        int | None,
        typer.Option(metavar="N", help="As `attempts` numbers them. If unset, the one that counts."),
    ] = None,
) -> None:
    """Say when a student handed in, where the download does not. The student `all` is everyone who waits for a time."""
    from blackjack_grader.attempts.deciding import set_time, set_unknown_times
    from blackjack_grader.deadlines.due_dates import moment_in
    from blackjack_grader.deadlines.times import show_moment
    from blackjack_grader.grading.sharing import authors
    from blackjack_grader.model.course import Course
    from blackjack_grader.model.groups import Groups
    from blackjack_grader.roster.roster import open_roster

    course = Course.open()
    chosen = course.lesson(lesson)
    moment, shown_in = moment_in(course, when, zone)
    with open_roster(course) as roster:
        if student == "all" and student not in roster.students:
            count = set_unknown_times(roster, chosen, moment)
            print(f"Work without a time now has {show_moment(moment, shown_in)}: {count} in {chosen.name}.")
            return
        who = roster.find(student)
        if author := authors(course, chosen, Groups.load(course)).get(who.id):
            print(f"The work of {roster.students[author].label} counts for {who.label}.")
            who = roster.students[author]
        set_time(roster, chosen, who, moment, attempt)
        print(f"{who.label} handed in {chosen.name} on {show_moment(moment, shown_in)}.")


def late_penalty(
    percent: Annotated[str, typer.Argument(help="Of the points earned, such as 10. 0 for no penalty.")],
    per: Annotated[Period, typer.Option(help="It is taken for each of these that has begun.")] = Period.day,
    most: Annotated[float, typer.Option(help="The largest percentage that is taken in all.")] = 100,
    grace: Annotated[str, typer.Option(help="Work no later than this, such as 15m, loses nothing.")] = "0m",
) -> None:
    """Set what late work loses, in every lesson."""
    from blackjack_grader.deadlines.due_dates import Deadlines
    from blackjack_grader.deadlines.penalty import Penalty, save_penalty
    from blackjack_grader.deadlines.times import read_length
    from blackjack_grader.grading.status import has_work
    from blackjack_grader.model.course import Course
    from blackjack_grader.roster.roster import open_roster

    if (length := read_length(grace)) is None:
        raise InputError(f"--grace {grace} is not a length of time. Write it as 15m, 2h or 1d.")
    try:
        number = float(percent.strip("% ").replace(",", "."))
        penalty = Penalty(number, per.value, most, length.total_seconds() / 60)
    except ValueError:
        raise InputError("The penalty and --most are percentages: give numbers from 0 to 100.") from None
    course = Course.open()
    with open_roster(course) as roster:
        save_penalty(course.root, penalty)
        for lesson in course.lessons:
            if has_work(course, lesson):
                Deadlines(course, roster.book, lesson).settle_all()
    print(penalty)


COMMANDS = {"due": due, "extend": extend, "handed-in": handed_in, "late-penalty": late_penalty}
