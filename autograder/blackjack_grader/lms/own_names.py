"""Works out whose each file is where people, and no LMS, have named the files and folders."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace

from blackjack_grader.intake.delivery import Origin
from blackjack_grader.intake.finding import is_notebook
from blackjack_grader.intake.unpacking import Entry, is_zip
from blackjack_grader.lms.sheet import key
from blackjack_grader.lms.submission import File, Submission, may_be_work, unplaced_line
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.names import clean_name, spellings, words
from blackjack_grader.model.student import Student

_WRAPPERS = re.compile(r"(all|class|downloads?|notebooks|students|submi(ssions?|tted)|work)?[\W\d_]*", re.I)
_NOBODY = re.compile(r"(untitled|copy|final|notebook|solutions?|template)\d?", re.IGNORECASE)
# What programs put into names and people do not: a numbered upload, a time of day, two long numbers, a hash.
_MACHINE_MADE = re.compile(
    r"(?<![a-z])(attempt|submission|upload|revision|response|entry)s?[\W_]*\d|assignsubmission"
    r"|\d{4}\D?\d\d\D?\d\d[T\W_]+\d\d?\D?\d\d|\d{4},? \d\d?\D?\d\d\b"
    r"|\d{5,}\D+\d{4,}|\d{4,}\D+\d{5,}|[\da-f]{8}-[\da-f]{4}-|[\da-f]{24}",
    re.IGNORECASE,
)
_UNKNOWN = "a system that we do not know has named it. Name it for its student"
_CROWDED = "its folder seems to hold several students' work. Give that folder alone"


def by_own_names(
    entries: Sequence[Entry], lesson: Lesson, lessons: Sequence[str], known: Collection[Student]
) -> tuple[list[Submission], list[str]]:
    """Notebooks named for students, a folder or zip for each student, or nbgrader's student/lesson/."""
    top = _outer_folders([entry.parts for entry in entries if may_be_work(entry)], lesson, lessons)
    groups: dict[str, list[File]] = defaultdict(list)
    unplaced = []
    for entry in entries:
        first, *below = entry.parts[len(top) :] or ("",)
        if entry.parts[: len(top)] != top or not first:
            unplaced.append(unplaced_line(entry, "it lies outside the students' work"))
        elif below and not is_zip(first):
            if first in lessons:
                unplaced.append(unplaced_line(entry, "its folder is named for a lesson, not for a student"))
            else:
                groups[first].append(File(entry, tuple(below)))
        elif not below and not may_be_work(entry):
            unplaced.append(unplaced_line(entry, "it is not a notebook or a zip"))
        elif owner := _owner(first, lesson):
            groups[owner].append(File(entry, (first, *below)))
        else:
            unplaced.append(unplaced_line(entry, "its name does not say whose it is"))

    for files in groups.values():
        # Several copies keep their names, whose numbers say which is the newest.
        name, *below = files[0].entry.parts[len(top) :]
        if len(files) == 1 and not below and is_notebook(name):
            files[0] = replace(files[0], parts=(lesson.path.name,))

    submissions, students = [], _keys(known)
    crowded = _folders_of_several_students(groups, lesson, lessons, students)
    for name, files in groups.items():
        if ours := [file for file in files if file.parts[0] == lesson.name and file.parts[1:]]:
            beside = [file for file in files if file.parts[0] not in lessons]
            files = [replace(file, parts=file.parts[1:]) for file in ours] + beside
        if all(file.parts[0] in lessons and file.parts[1:] for file in files) and not ours:
            unplaced.append(f"{'/'.join((*top, name))}: it holds only other lessons")
        elif name in crowded or (_MACHINE_MADE.search(name) and key(name) not in students):
            unplaced += [
                unplaced_line(file.entry, _CROWDED if name in crowded else _UNKNOWN) for file in files
            ]
        else:
            submissions.append(Submission(Origin(name=name), (_student(name),), files))
    return submissions, unplaced


def _outer_folders(
    paths: Sequence[tuple[str, ...]], lesson: Lesson, lessons: Sequence[str]
) -> tuple[str, ...]:
    """The folders that lie round the whole class."""
    top: tuple[str, ...] = ()
    while paths:
        # The blank lesson often lies beside the folder of the class's work.
        firsts = {path[0] for path in paths if path[1:] or _owner(path[0], lesson)}
        if not firsts:
            break
        if len(firsts) > 1 and not firsts & {"submitted", lesson.name}:
            break
        name = "submitted" if "submitted" in firsts else lesson.name if lesson.name in firsts else min(firsts)
        if name == lesson.name and not firsts <= {*lessons}:
            break
        paths = [path[1:] for path in paths if path[0] == name and path[1:]]
        if not paths or _is_one_student(name, paths, lesson, lessons):
            break
        top += (name,)
    return top


def _is_one_student(
    name: str, inside: Iterable[tuple[str, ...]], lesson: Lesson, lessons: Sequence[str]
) -> bool:
    bare = _owner(name, lesson)
    if name in lessons or (_WRAPPERS.fullmatch(bare) and not bare.isdigit()):
        return False
    paths = [path[1:] if path[0] in lessons and path[1:] else path for path in inside]
    if any(path[1:] for path in paths):
        # One student's zip often holds one folder of their own.
        return is_zip(name) and len(paths) == 1
    others = {other.partition("-")[2] for other in lessons}
    return len({_owner(path[0], lesson) for path in paths} - {"", *others}) < 2


def _owner(name: str, lesson: Lesson) -> str:
    """What is left of a file's name without its ending, a browser's (1), and the lesson's name."""
    name = re.sub(r"(?i)\.ipynb.*|\.zip$", "", name)
    name = re.sub(r"(?i)^copy of | ?\(\d{1,2}\)$|[ -]+copy ?\d*$", "", name)
    number = re.escape(lesson.name.partition("-")[0]).lstrip("0") or "0"
    folder, notebook = (re.escape(title).replace(r"\-", "[-_ ]") for title in (lesson.name, lesson.notebook))
    for title in (folder, f"lesson[-_ ]?0?{number}", notebook):
        name = re.sub(rf"(?i)(?:^|[-_ .]+){title}(?=$|[-_ .])", "", name)
    name = name.strip("-_ .")
    return "" if _NOBODY.fullmatch(name) else name


def _folders_of_several_students(
    groups: Mapping[str, Sequence[File]], lesson: Lesson, lessons: Sequence[str], students: set[str]
) -> set[str]:
    """The folders that hold notebooks or folders named for several people, as a section's does."""
    others = {key(part) for other in lessons for part in (other, other.partition("-")[2])}
    inside = {}
    for name, files in groups.items():
        paths = [file.parts for file in files if may_be_work(file.entry)]
        names = {key(_owner(path[-1], lesson) or _owner("".join(path[-2:-1]), lesson)) for path in paths}
        own = [word for word in words(name) if len(word) > 2] or [key(name)]
        inside[name] = {one for one in names - {"", *others} if not any(word in one for word in own)}
    # Many students have a draft, but a person is in one folder only.
    uses = Counter(one for names in inside.values() for one in names)
    people = {name: {one for one in names if uses[one] == 1} for name, names in inside.items()}
    several = {name for name, names in people.items() if len(names) > 1 and key(name) not in students}
    if len(several) > max(1, len(groups) / 2):
        return several
    return {name for name in several if len(people[name] & students) > 1}


def _keys(known: Collection[Student]) -> set[str]:
    ids = {key(id) for one in known for id in (one.id, one.number, one.login, one.email)}
    return (ids | {spelling for one in known for spelling in spellings(one.name)}) - {""}


def _student(name: str) -> Student:
    return Student(clean_name(name), made_up=True, aliases=(f"file:{clean_name(name)}",))
