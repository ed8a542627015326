"""Says whose project was graded on a casino that does not seem to be theirs."""

from collections import defaultdict
from collections.abc import Iterable

from blackjack_grader.grading import personal
from blackjack_grader.model.groups import Groups
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.results import Result
from blackjack_grader.model.student import Student
from blackjack_grader.roster.roster import Roster

MOST_NAMED = 5


def casino_flags(
    roster: Roster, lesson: Lesson, groups: Groups, results: Iterable[Result]
) -> dict[str, list[str]]:
    """By student id. Members of a group may use any member's code."""
    named = [result for result in results if result.status == "graded" and result.casino_code]
    users: dict[str, list[str]] = defaultdict(list)
    for result in named:
        users[result.casino_code].append(result.student)

    flags: dict[str, list[str]] = defaultdict(list)
    for result in named:
        code, found = result.casino_code, flags[result.student]
        members = groups.members(lesson.name, result.student)
        if not any(code in _codes_of(roster.students.get(id, Student(id)), lesson) for id in members):
            found.append(f'The casino code "{code}" is not their id, username or email.')
        if others := sorted(set(users[code]) - set(members)):
            labels = [roster.students.get(id, Student(id)).label for id in others[:MOST_NAMED]]
            more = f" and {len(others) - MOST_NAMED} more" if len(others) > MOST_NAMED else ""
            found.append(f'The casino code "{code}" is also in the work of {", ".join(labels)}{more}.')
        if personal.plain_code(lesson, result.casino_term) != personal.plain_code(
            lesson, personal.term_of(lesson)
        ):
            found.append(
                f'The notebook has another term\'s word, "{result.casino_term}", and was graded with that.'
            )
    return flags


def _codes_of(student: Student, lesson: Lesson) -> set[str]:
    names = (
        student.id,
        student.number,
        student.login,
        student.canvas_id,
        student.email,
        student.email.partition("@")[0],
    )
    return {personal.plain_code(lesson, name) for name in names}
