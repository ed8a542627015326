"""Moves all that is kept for one student to another id. Nothing is deleted, and it can be run again after a crash."""

import shutil
from collections.abc import Collection
from pathlib import Path

from nbgrader import api

from blackjack_grader.gradebook.marks import LessonMarks
from blackjack_grader.gradebook.merging import merge_students
from blackjack_grader.intake.folders import ATTEMPTS, ORIGIN, set_aside, sidecar_file, unused_hidden_name
from blackjack_grader.model import results
from blackjack_grader.model.course import Course, folders_in
from blackjack_grader.model.exams import rename_owner
from blackjack_grader.model.extensions import Extensions
from blackjack_grader.model.groups import Groups
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.names import formgrader_safe


def move_student(course: Course, book: api.Gradebook, old: str, new: str) -> None:
    """All that is kept for one folder of submitted/ goes to another, whose id the gradebook must have already.

    If both were graded on a lesson, the marks of `new` count, unless only `old` has work in submitted/. So that
    folder is moved last: until then it tells a second try what the first had decided.
    """
    submitted, directory = course.submissions, course.directory
    staying = folders_in(submitted / new)
    old_id, new_id = formgrader_safe(old), formgrader_safe(new)
    merge_students(book, old_id, new_id, staying)
    for kept in (Groups.load(course), Extensions.load(course)):
        kept.rename(old_id, new_id)
        kept.save()
    rename_owner(course, old_id, new_id)
    # Not by the lessons in source/: one may be out of it for a while.
    for folder in sorted(course.root.glob("records/*/")):
        if results.load(folder, old_id):
            _move(folder / f"{old_id}.json", folder / f"{new_id}.json", gives_way=folder.name in staying)
    for top in (directory.autograded_directory, directory.feedback_directory):
        _move_folder(course.root / top / old_id, course.root / top / new_id, staying)
    origins = {sidecar_file(submitted / new / name, ORIGIN).name for name in staying}
    for name in staying & folders_in(submitted / old):
        # Its work is kept as an attempt. With its note it is known as that one, once it has been set aside.
        place = unused_hidden_name(submitted / new / name)
        if (
            note := sidecar_file(submitted / old / name, ORIGIN)
        ).exists() and old.casefold() != new.casefold():
            note.replace(sidecar_file(place, ORIGIN))
    _move_folder(submitted / old, submitted / new, staying | origins)


def move_work(course: Course, book: api.Gradebook, lesson: Lesson, old: str, new: str) -> None:
    """One lesson's work and marks go to somebody who has none. The folder is last, so a second try finishes."""
    old_id, folder, place = formgrader_safe(old), course.submitted(lesson, old), course.submitted(lesson, new)
    marks = LessonMarks(book, lesson, course.config)
    marks.hand_over(old_id, new)
    marks.commit()
    records = course.records(lesson)
    for source, target in (
        (records / f"{old_id}.json", records / f"{new}.json"),
        (course.autograded(lesson, old_id).parent, course.autograded(lesson, new).parent),
        (folder, place),
    ):
        target.parent.mkdir(parents=True, exist_ok=True)
        if (note := sidecar_file(source, ORIGIN)).exists():
            shutil.copyfile(note, sidecar_file(target, ORIGIN))
        if source.exists():
            _move(source, target, gives_way=False)
        note.unlink(missing_ok=True)


def _move_folder(old: Path, new: Path, staying: Collection[str]) -> None:
    if not old.is_dir():
        return
    if not _is_taken(new, old):
        old.rename(new)
        return
    # A lesson's folder goes after the notes beside it.
    for path in sorted(old.iterdir(), key=lambda path: (not path.name.startswith("."), path.name)):
        if path.name.startswith(ATTEMPTS):
            _move_folder(path, new / path.name, ())
        else:
            _move(path, new / path.name, gives_way=path.name in staying)
    old.rmdir()


def _move(old: Path, new: Path, *, gives_way: bool) -> None:
    """If the place is taken, one of the two is set aside."""
    if _is_taken(new, old):
        if gives_way:
            new = unused_hidden_name(new)
        else:
            set_aside(new)
    old.rename(new)


def _is_taken(place: Path, mover: Path) -> bool:
    # Where capitals do not count, Ann and ann are one place.
    return place.exists() and not mover.samefile(place)
