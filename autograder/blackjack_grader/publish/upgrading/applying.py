"""Carries out an upgrade. A lesson that cannot be released afterwards is put back as it was."""

from contextlib import suppress
from pathlib import Path

from blackjack_course.editions import folder
from blackjack_course.editions.folder import Archive
from blackjack_course.errors import InputError
from blackjack_course.files.saving import save
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import Lesson, as_bytes
from blackjack_grader.publish.release import release
from blackjack_grader.publish.upgrading.planning import Plan


def apply_plan(course: Course, plan: Plan, archive: Archive) -> bool:
    """True if a lesson was released."""
    # First, since the merged notebook no longer shows what was left out.
    if diff := "".join(plan.conflicts):
        archive.put("not-taken", f"{plan.name}.diff", diff.encode(errors="backslashreplace"))
    for name, content in plan.not_taken.items():
        archive.put("not-taken", name, content)
    before = {path: path.read_bytes() if path.exists() else None for path, _ in plan.writes.values()}
    try:
        for name, (path, content) in plan.writes.items():
            archive.replace(path, name, content)
        lesson = plan.notebook and Lesson(plan.notebook, course.config)
        due = [lesson] if lesson and (plan.writes or not _is_released(course, lesson)) else []
        if due:
            release(course, due)
    except BaseException as error:
        _put_back(before)
        if not (isinstance(error, InputError) and plan.writes):
            raise
        for name, (_, content) in plan.writes.items():
            archive.put("not-released", name, content)
        raise InputError(
            f"{error} Your {plan.name} is unchanged. The merged files are in {archive.folder / 'not-released'}: "
            "correct them there, copy them over yours, and upgrade again."
        ) from error
    folder.save_ledger(course.root, folder.read_ledger(course.root) | plan.delivered)
    return bool(due)


def _is_released(course: Course, lesson: Lesson) -> bool:
    path = course.release / lesson.name / lesson.path.name
    return path.is_file() and path.read_bytes() == as_bytes(lesson.release)


def _put_back(before: dict[Path, bytes | None]) -> None:
    for path, content in before.items():
        if content is not None:
            save(path.resolve(), content)
        else:
            path.unlink(missing_ok=True)
            with suppress(OSError):
                path.parent.rmdir()
