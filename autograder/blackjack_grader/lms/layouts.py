"""Works out whose each file of a download is, from the way that an LMS or a person names things."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from blackjack_grader.intake.delivery import Origin
from blackjack_grader.intake.unpacking import Entry, is_zip
from blackjack_grader.lms.systems import SYSTEMS
from blackjack_grader.model.lesson import Lesson

_WRAPPERS = re.compile(r"(all|class|downloads?|notebooks|students|submi(ssions?|tted)|work)?[\W\d_]*", re.I)
_NOBODY = re.compile(r"(untitled|copy|final|notebook|solutions?|template)\d?", re.IGNORECASE)


@dataclass(frozen=True)
class File:
    """`parts` is where it goes in the student's folder."""

    entry: Entry
    parts: tuple[str, ...]
    attachment: int = 0


@dataclass
class Submission:
    origin: Origin
    files: list[File] = field(default_factory=list)


def is_notebook(name: str) -> bool:
    return ".ipynb" in name.lower()


def split_by_student(
    entries: Sequence[Entry], lesson: Lesson, lessons: Sequence[Lesson]
) -> tuple[list[Submission], list[str]]:
    """The submissions, and a line for each file that is in none."""
    named = {entry: found for entry in entries if (found := _from_lms(entry))}
    names = defaultdict(set)
    for origin, _ in named.values():
        names[origin.lms, origin.user].add(origin.name)
    # ann_2027_10_advisor.ipynb looks like an LMS's work, until bob_2027_10_advisor.ipynb has the same user id.
    named = {
        entry: (origin, file)
        for entry, (origin, file) in named.items()
        if not SYSTEMS[origin.lms].ambiguous_names or len(names[origin.lms, origin.user]) == 1
    }

    submissions: dict[tuple[str, str], Submission] = {}
    for origin, file in named.values():
        submission = submissions.setdefault((origin.lms, origin.user), Submission(origin))
        submission.files.append(file)
        if origin.attachment > submission.origin.attachment:
            submission.origin = origin
    rest = [entry for entry in entries if entry not in named]
    if submissions and len(submissions) >= sum(is_notebook(entry.parts[-1]) for entry in rest) / 2:
        lms = next(iter(submissions))[0]
        return list(submissions.values()), [
            _unplaced(entry, f"{lms} did not name it for a student") for entry in rest
        ]
    plain, unplaced = _by_own_names(rest, lesson, [other.name for other in lessons])
    return [*submissions.values(), *plain], unplaced


def _from_lms(entry: Entry) -> tuple[Origin, File] | None:
    """The outermost name counts, so that nobody's zip can hand in work for somebody else."""
    for depth, part in enumerate(entry.parts):
        below = entry.parts[depth + 1 :]
        for system in SYSTEMS.values():
            if found := system.read_name(part, not below or is_zip(part)):
                origin, own_name = found
                parts = (*filter(None, [own_name]), *below) or (part,)
                return origin, File(entry, parts, origin.attachment)
    return None


def _by_own_names(
    entries: Sequence[Entry], lesson: Lesson, lessons: Sequence[str]
) -> tuple[list[Submission], list[str]]:
    """Notebooks named for students, a folder or zip for each student, or nbgrader's student/lesson/."""
    top = _wrapping([entry.parts for entry in entries if _may_be_work(entry)], lesson, lessons)
    groups: dict[str, list[File]] = defaultdict(list)
    unplaced = []
    for entry in entries:
        first, *below = entry.parts[len(top) :] or ("",)
        if entry.parts[: len(top)] != top or not first:
            unplaced.append(_unplaced(entry, "it lies outside the students' work"))
        elif below and not is_zip(first):
            if first in lessons:
                unplaced.append(_unplaced(entry, "its folder is named for a lesson, not for a student"))
            else:
                groups[first].append(File(entry, tuple(below)))
        elif not below and not _may_be_work(entry):
            unplaced.append(_unplaced(entry, "it is not a notebook or a zip"))
        elif owner := _owner(first, lesson):
            own_name = not below and is_notebook(first) and not groups[owner]
            groups[owner].append(File(entry, (lesson.path.name,) if own_name else (first, *below)))
        else:
            unplaced.append(_unplaced(entry, "its name does not say whose it is"))

    submissions = []
    for name, files in groups.items():
        if ours := [file for file in files if file.parts[0] == lesson.name and file.parts[1:]]:
            beside = [file for file in files if file.parts[0] not in lessons]
            files = [replace(file, parts=file.parts[1:]) for file in ours] + beside
        if all(file.parts[0] in lessons and file.parts[1:] for file in files) and not ours:
            unplaced.append(f"{'/'.join((*top, name))}: it holds only other lessons")
        else:
            submissions.append(Submission(Origin(name=name), files))
    return submissions, unplaced


def _wrapping(paths: Sequence[tuple[str, ...]], lesson: Lesson, lessons: Sequence[str]) -> tuple[str, ...]:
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


def _may_be_work(entry: Entry) -> bool:
    return is_notebook(entry.parts[-1]) or is_zip(entry.parts[-1])


def _unplaced(entry: Entry, reason: str) -> str:
    return f"{entry.path}: {entry.problem or reason}"
