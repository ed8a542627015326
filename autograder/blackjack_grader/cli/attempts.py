"""`attempts`."""

from enum import StrEnum
from typing import Annotated

import typer

from blackjack_course.errors import InputError


class Count(StrEnum):
    last = "last"
    best = "best"
    on_time = "on-time"


RULES = {
    "last": "the last attempt counts",
    "best": "the attempt with the best score, after late penalties, counts",
    "on-time": "the last attempt that was on time counts, or the last of all if none was",
}


def attempts(
    lesson: Annotated[str | None, typer.Argument(help="Such as 01-advisor, or just 01.")] = None,
    student: Annotated[
        str | None, typer.Argument(help="An id, login, email address or name. If unset, everybody.")
    ] = None,
    use: Annotated[
        int | None, typer.Option(metavar="N", help="This attempt is the student's, and counts.")
    ] = None,
    undo: Annotated[
        bool, typer.Option("--undo", help="Take --use back: the course's rule picks again.")
    ] = False,
    count: Annotated[
        Count | None, typer.Option(case_sensitive=False, help="Set which attempt counts, in every lesson.")
    ] = None,
) -> None:
    """List what was handed in with its scores, or say which attempt counts."""
    from blackjack_grader.attempts import deciding, terms
    from blackjack_grader.attempts.settling import settle
    from blackjack_grader.cli.attempts_output import regrade, show_attempts
    from blackjack_grader.grading.sharing import authors
    from blackjack_grader.model.course import Course
    from blackjack_grader.model.groups import Groups
    from blackjack_grader.roster.roster import open_roster

    is_choosing = use is not None or undo
    if is_choosing and (not student or (undo and use is not None)):
        raise InputError(
            "Name a lesson and a student, and give --use N or --undo: blackjack-teach attempts 01 STUDENT --use 2"
        )
    course = Course.open()
    chosen = course.lesson(lesson) if lesson else None
    with open_roster(course, only_reading=not (is_choosing or count)) as roster:
        who = roster.find(student) if student else None
        if count:
            before = {one: settle(roster, one) for one in course.lessons if course.submitters(one)}
            terms.save_count(course, count.value)
            for one, verdicts in before.items():
                regrade(roster, one, verdicts)
        if chosen:
            verdicts = settle(roster, chosen)
            author = who and authors(course, chosen, Groups.load(course)).get(who.id)
            if who and author and not (who.id in verdicts and verdicts[who.id].doubt == "owner"):
                print(f"The work of {roster.students[author].label} counts for {who.label}.")
                who = roster.students[author]
            if who and is_choosing:
                verdict = verdicts.get(who.id)
                attempt = deciding.numbered(verdict, 1 if use is None else use, who, chosen)
                assert verdict
                deciding.choose(roster, chosen, who, verdict, None if undo else attempt)
                verdicts = regrade(roster, chosen, verdicts)
            show_attempts(
                roster, chosen, {id: one for id, one in verdicts.items() if not who or id == who.id}
            )
        print(f"In this course {RULES[terms.load_count(course)]}.")
