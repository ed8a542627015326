"""One piece of work that counts for a whole group. It stays under the id of the member who handed it in."""

from collections.abc import Collection
from dataclasses import replace

from blackjack_grader.model.course import Course
from blackjack_grader.model.groups import Groups
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.names import formgrader_safe
from blackjack_grader.model.results import Result
from blackjack_grader.roster.roster import Roster

GROUP_WORK = "This is your group's work, which another member handed in."


def authors(course: Course, lesson: Lesson, groups: Groups) -> dict[str, str]:
    """For each student who is graded on another member's work, that member: the first who handed any in."""
    if not groups.of(lesson.name):
        return {}
    handed_in = set(map(formgrader_safe, course.submitters(lesson)))
    found: dict[str, str] = {}
    for group in groups.of(lesson.name):
        if author := next((id for id in group if id in handed_in), None):
            found |= {id: author for id in group if id != author}
    return found


def shared_result(result: Result, member: str) -> Result:
    return replace(result, student=member, notes=(GROUP_WORK, *result.notes))


def describe_groups(roster: Roster, lesson: Lesson, groups: Groups, about: Collection[str] = ()) -> list[str]:
    """Where these students stand, or else every group, and whose work counts."""

    def label(id: str) -> str:
        return roster.students[id].label if id in roster.students else id

    counted = set(authors(roster.course, lesson, groups).values())
    lines = []
    for group in groups.of(lesson.name):
        if not about or any(id in about for id in group):
            author = next((label(id) for id in group if id in counted), "")
            whose = f"The work of {author} counts: mark that." if author else "None has handed in yet."
            lines.append(f"A group for {lesson.name}: {', '.join(map(label, group))}. {whose}")
    alone = sorted(label(id) for id in about if len(groups.members(lesson.name, id)) == 1)
    if alone:
        lines.append(f"Alone for {lesson.name}, and graded only on their own work: {', '.join(alone)}.")
    return lines or [f"{lesson.name} has no groups."]
