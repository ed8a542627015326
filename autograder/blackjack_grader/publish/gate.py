"""Decides which files go out with a lesson. Release, handout, site and exchange all ask here."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from fnmatch import fnmatch
from functools import lru_cache
from importlib import resources
from pathlib import Path

from nbgrader import utils

from blackjack_course.errors import InputError
from blackjack_course.files.saving import save
from blackjack_course.files.text import read_text
from blackjack_grader.gradebook.cells import warn
from blackjack_grader.model.answers import MARKER, Answer, answer_in, answers_of
from blackjack_grader.model.course import Course
from blackjack_grader.model.file_texts import MOST_BYTES, UnsearchableFile
from blackjack_grader.model.lesson import Lesson, as_bytes
from blackjack_grader.model.lesson_files import (
    DECLARATION,
    FOR_THE_CHECKS,
    code_and_prose,
    files_beside,
    with_dependencies,
)
from blackjack_grader.model.named_files import files_named, files_written, matches

GLOSSARY = "glossary.md"


@dataclass(frozen=True)
class ReleaseFiles:
    """`files` are what students get, notebook first. `left_out` has a reason for each other file.

    `inherited` are those of `files` that go out only because they did before there was a gate.
    """

    files: Mapping[str, bytes]
    left_out: Mapping[str, str]
    inherited: tuple[str, ...]


def release_files(course: Course, lesson: Lesson) -> ReleaseFiles:
    """Built afresh from source/. Raises if something that students need holds answers."""
    content = {lesson.path.name: as_bytes(lesson.release)}
    if marker := MARKER.search(content[lesson.path.name].decode()):
        raise InputError(
            f"Nothing was written: students would see {marker[0]!r} in {lesson.name}/{lesson.path.name}. "
            "It is named outside the lines that are hidden, so check that cell's BEGIN and END lines."
        )
    # A copy goes with each lesson, so that the link works whichever lessons a student has.
    if f"]({GLOSSARY}".encode() in content[lesson.path.name]:
        content[GLOSSARY] = (resources.files("blackjack_course") / GLOSSARY).read_bytes()
    files = files_beside(lesson.path)
    declared = _declared(lesson, files)
    if not files:
        return ReleaseFiles(content, {}, ())

    code, prose = code_and_prose(lesson.source.cells)
    results = files_written(files, code, prose)
    needed = with_dependencies((_used_by_students(lesson, files) - results) | declared, files)
    needed -= results - declared
    hidden = with_dependencies(files_named(files, code, prose), files)
    earlier = {name for name in files.keys() - needed - results if _went_out_unchecked(course, lesson, name)}

    left_out = {}
    for name, path in files.items():
        if any(fnmatch(part, glob) for part in name.split("/") for glob in course.directory.ignore):
            left_out[name] = "CourseDirectory.ignore in nbgrader_config.py matches it"
        elif name in needed | earlier and not (fault := _fault(course, lesson, name, path)):
            content[name] = path.read_bytes()
        elif name in needed:
            why = f"{DECLARATION} lists" if name in declared else "the lesson uses"
            raise InputError(
                f"Nothing was written: {why} {lesson.name}/{name}, but it {fault}. "
                "Change that file, or move it out of the lesson's folder."
            )
        elif name in earlier:
            left_out[name] = f"it {fault}, and it was in the earlier release"
        elif name in results:
            left_out[name] = "the lesson writes it"
        else:
            left_out[name] = "only hidden lines use it" if name in hidden else "the lesson does not name it"
    return ReleaseFiles(content, left_out, tuple(sorted(earlier & content.keys())))


def record_release(course: Course, lesson: Lesson, out: ReleaseFiles) -> None:
    """Call before release/ is replaced. From then on, that a file lies there is no reason to hand it out."""
    if out.inherited:
        lines = [*_declaration(lesson), "# These were in an earlier release.", *out.inherited]
        save(lesson.path.with_name(DECLARATION), "".join(f"{line}\n" for line in lines))
        warn(
            f"{lesson.name} does not tell students of {', '.join(out.inherited)}, but its earlier release had "
            f"them. They still go out, and are now listed in {DECLARATION}. Remove any line that is not wanted."
        )
    save(_release_marker(course, lesson), b"")


def describe(lesson: Lesson, out: ReleaseFiles) -> list[str]:
    lines = [f"Students get, in {lesson.name}: {', '.join(out.files)}."]
    lines += [f"Left out of {lesson.name}: {name}, since {why}." for name, why in out.left_out.items()]
    if out.left_out:
        lines.append(
            f"If students need such a file, list it in {DECLARATION}, beside the notebook in source/."
        )
    return lines


def _used_by_students(lesson: Lesson, files: Mapping[str, Path]) -> set[str]:
    code, prose = code_and_prose(lesson.release.cells)
    solutions, _ = code_and_prose([cell for cell in lesson.source.cells if utils.is_solution(cell)])
    words = set(re.findall(r"\w+", " ".join((*code, *prose))))
    # An answer needs the data that the model answer reads, but only a module that students are told of.
    for_answers = {
        name
        for name in files_named(files, solutions)
        if not name.endswith(".py") or name.partition("/")[0].removesuffix(".py") in words
    }
    return files_named(files, code, prose) | for_answers | (FOR_THE_CHECKS & files.keys())


def _declaration(lesson: Lesson) -> list[str]:
    path = lesson.path.with_name(DECLARATION)
    return read_text(path).splitlines() if path.is_file() else []


def _declared(lesson: Lesson, files: Mapping[str, Path]) -> set[str]:
    declared = set[str]()
    for number, line in enumerate(map(str.strip, _declaration(lesson)), 1):
        found = {name for name in files if line and matches(line.strip('"'), name)}
        if line and not found and not line.startswith("#"):
            raise InputError(
                f"Line {number} of {lesson.path.with_name(DECLARATION)} lists {line[:80]!r}, but no file of "
                "that name can go out with the lesson. Correct the line, or remove it."
            )
        declared |= found
    return declared


def _release_marker(course: Course, lesson: Lesson) -> Path:
    return course.root / "records" / ".released" / lesson.name


def _went_out_unchecked(course: Course, lesson: Lesson, name: str) -> bool:
    """Formats 1 and 2 released every file, and their lessons may rely on that."""
    return not _release_marker(course, lesson).exists() and (course.release / lesson.name / name).is_file()


def _fault(course: Course, lesson: Lesson, name: str, path: Path) -> str:
    """Why the file must not go out, as the end of a sentence, or ""."""
    # A module may give students what they wrote in earlier lessons, and a hint may show most of an answer.
    lessons = [one for one in course.lessons if one.name >= lesson.name or path.suffix != ".py"]
    answers = [] if name in FOR_THE_CHECKS else [answer for one in lessons for answer in lesson_answers(one)]
    try:
        with path.open("rb") as file:
            found = answer_in(file.read(min(path.stat().st_size, MOST_BYTES + 1)), answers)
    except UnsearchableFile as error:
        return str(error)
    return found and f"holds {found}, which students must not see"


@lru_cache(maxsize=64)
def lesson_answers(lesson: Lesson) -> list[Answer]:
    # Another lesson that is half edited is no reason to hold this one back.
    with suppress(InputError):
        return answers_of(lesson.name, lesson.source, (cell.source for cell in lesson.release.cells))
    return []
