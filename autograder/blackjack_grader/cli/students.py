"""`roster` and `same-student`."""

from pathlib import Path
from typing import Annotated

import typer


def import_roster(
    file: Annotated[
        Path, typer.Argument(help="CSV or xlsx: your own list, Canvas's gradebook, or an export from Moodle.")
    ],
    replace: Annotated[
        bool, typer.Option("--replace", help="Drop those who are not in the file and have handed nothing in.")
    ] = False,
) -> None:
    """Import students, so that those who hand nothing in show as missing."""
    from blackjack_grader.lms.class_list import read_class_list
    from blackjack_grader.model.course import Course
    from blackjack_grader.model.names import few
    from blackjack_grader.roster.roster import open_roster

    course = Course.open()
    read = read_class_list(file)
    with open_roster(course) as roster:
        before = len(roster.listed)
        enrolled = roster.enrol(read.students)
        new = len(roster.listed) - before
        dropped = roster.keep_only(enrolled) if replace else []
        roster.link()
        print(f"Read {', '.join(read.columns)}.")
        print(
            f"{len(enrolled)} on this roster, {new} of them new: {few([one.label for one in enrolled], 3)}."
        )
        if dropped:
            print(f"Dropped: {', '.join(student.label for student in dropped)}.")
        for line in (*read.skipped, *roster.doubts()):
            print(line)


def same_student(
    old: Annotated[str, typer.Argument(help="The id that goes, such as a name from a download.")],
    new: Annotated[str, typer.Argument(help="The id that stays, such as the roster's.")],
) -> None:
    """Say that two ids are one person. Work and marks move to the second."""
    from blackjack_grader.model.course import Course
    from blackjack_grader.roster.roster import open_roster

    with open_roster(Course.open()) as roster:
        gone = roster.find(old)
        print(f"{gone.label} is now {roster.join(gone, roster.find(new)).label}.")
        roster.link()


COMMANDS = {"roster": import_roster, "same-student": same_student}
