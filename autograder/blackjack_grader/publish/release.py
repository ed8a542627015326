"""Builds release/ from source/, but only from lessons whose tests are seen to work."""

import filecmp
from collections.abc import Callable, Sequence

from blackjack_course.errors import InputError
from blackjack_course.files.saving import replacing, save
from blackjack_grader.gradebook.cells import register_cells, warn
from blackjack_grader.gradebook.opening import open_gradebook
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import Lesson, as_bytes
from blackjack_grader.model.lesson_files import files_under
from blackjack_grader.model.variants import FIRST_TERM
from blackjack_grader.publish import gate, known_mistakes
from blackjack_grader.publish.variants import solved_source
from blackjack_grader.publish.verifying import verify


def release(course: Course, lessons: Sequence[Lesson], say: Callable[[str], None] = warn) -> None:
    """If any of the lessons fails, none is released. `say` is told if marks were scaled to new points."""
    for lesson in lessons:
        gate.release_files(course, lesson)
        verify(course, lesson)
        known_mistakes.write_own(lesson)
    with course.lock():
        with open_gradebook(course) as book:
            for lesson in lessons:
                register_cells(book, lesson.name, lesson.notebook, lesson.master, say)
        for lesson in lessons:
            write_release(course, lesson)


def release_for_term(course: Course, lessons: Sequence[Lesson], term: str) -> list[Lesson]:
    """Like `release`, but first writes the term's word into each lesson with variants. Gives all as they now are."""
    varied = [lesson for lesson in lessons if lesson.variants]
    if not varied:
        meant = [lesson.name for lesson in course.lessons if lesson.variants]
        advice = f"Name it: release {meant[0]} --term WORD" if meant else "This course has none."
        raise InputError(f"--term is for a lesson that differs by student. {advice}")
    before = {lesson.path: lesson.path.read_bytes() for lesson in varied}
    try:
        for lesson in varied:
            save(lesson.path, as_bytes(solved_source(lesson, FIRST_TERM, term)))
        changed = [Lesson(lesson.path, course.config) for lesson in lessons]
        release(course, changed)
    except BaseException:
        for path, content in before.items():
            save(path, content)
        raise
    return changed


def write_release(course: Course, lesson: Lesson) -> None:
    out = gate.release_files(course, lesson)
    gate.record_release(course, lesson, out)
    with replacing(course.release / lesson.name) as draft:
        for name, data in out.files.items():
            save(draft / name, data)


def contents(course: Course, lesson: Lesson) -> list[str]:
    """Names each file that goes out, and each that does not."""
    return gate.describe(lesson, gate.release_files(course, lesson))


def cautions(course: Course, lesson: Lesson) -> list[str]:
    """What the instructor still has to see to, after a release."""
    lines = [
        f"{lesson.name}/{path.name} was left out: a lesson is one notebook, here {lesson.path.name}. "
        "To hand it out, move it to a folder of its own in source/. If it is a spare copy, remove it."
        for path in sorted(lesson.path.parent.glob("[!.]*.ipynb"))
        if path != lesson.path
    ]
    lines += first_word_cautions([lesson])
    if _exchange_is_behind(course, lesson):
        lines.append(
            f"The exchange still holds the earlier {lesson.name}. Copies already fetched still grade. "
            f"To hand out the new one: nbgrader release_assignment {lesson.name} --force"
        )
    return lines


def first_word_cautions(lessons: list[Lesson]) -> list[str]:
    return [
        f"{lesson.name} still has the word that it came with, so an id has the same {lesson.variants.noun} "
        f"in every class. Before you hand it out: blackjack-teach release {lesson.name} --term WORD"
        for lesson in lessons
        if lesson.variants and lesson.term == FIRST_TERM
    ]


def _exchange_is_behind(course: Course, lesson: Lesson) -> bool:
    if not (root := course.config.Exchange.get("root")):
        return False
    held = course.root / root / course.directory.course_id / "outbound" / lesson.name
    released = course.release / lesson.name
    paths = [path.relative_to(released) for path in files_under(released)]
    same, _, _ = filecmp.cmpfiles(released, held, paths, shallow=False)
    return held.is_dir() and not len(same) == len(paths) == len(list(files_under(held)))
