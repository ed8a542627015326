"""Says whose work was graded on a variant that does not seem to be theirs."""

from collections import defaultdict
from collections.abc import Iterable

from blackjack_grader.model.groups import Groups
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.results import Result
from blackjack_grader.model.student import Student
from blackjack_grader.model.variants import Variants
from blackjack_grader.roster.roster import Roster

MOST_NAMED = 5


def variant_flags(
    roster: Roster, lesson: Lesson, groups: Groups, results: Iterable[Result]
) -> dict[str, list[str]]:
    """By student id. Members of a group may use any member's code."""
    if not (variants := lesson.variants):
        return {}
    named = {one.student: one.variant for one in results if one.status == "graded" and one.variant}
    users: dict[str, list[str]] = defaultdict(list)
    for student, variant in named.items():
        users[variant.code].append(student)

    flags: dict[str, list[str]] = defaultdict(list)
    for student, variant in named.items():
        code, found = variant.code, flags[student]
        members = groups.members(lesson.name, student)
        if not any(code in _codes_of(roster.students.get(id, Student(id)), variants) for id in members):
            found.append(f'The {variants.noun} code "{code}" is not their id, username or email.')
        if others := sorted(set(users[code]) - set(members)):
            labels = [roster.students.get(id, Student(id)).label for id in others[:MOST_NAMED]]
            more = f" and {len(others) - MOST_NAMED} more" if len(others) > MOST_NAMED else ""
            found.append(
                f'The {variants.noun} code "{code}" is also in the work of {", ".join(labels)}{more}.'
            )
        if variants.plain_code(variant.term) != variants.plain_code(lesson.term):
            found.append(
                f'The notebook has another term\'s word, "{variant.term}", and was graded with that.'
            )
    return flags


def _codes_of(student: Student, variants: Variants) -> set[str]:
    names = (
        student.id,
        student.number,
        student.login,
        student.canvas_id,
        student.email,
        student.email.partition("@")[0],
    )
    return {variants.plain_code(name) for name in names}
