"""Looks into files before they are taken in, so that a slip does not cost work that is here already."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from blackjack_grader.intake.finding import MOST_FILES, is_notebook, lesson_in
from blackjack_grader.model.lesson import Lesson

SAMPLE = 25
# Fewer may be the students' own mistakes, of which grading tells them.
FEWEST_TO_REFUSE = 3


def files_to_grade(files: Mapping[str, Path]) -> list[Path]:
    """Of a student's files by their names, those that grading would try."""
    names = [name for name in files if not name.startswith(".")]
    return [files[name] for name in sorted(names, key=lambda name: not is_notebook(name))[:MOST_FILES]]


def other_lesson(
    everybody: Iterable[Mapping[str, Path]], lesson: Lesson, lessons: Sequence[Lesson]
) -> Lesson | None:
    """The lesson that most of these students handed in, if it is not this one. A sample decides."""
    notebooks = [files for files in everybody if any(map(is_notebook, files))]
    if len(notebooks) < FEWEST_TO_REFUSE:
        return None
    size = min(SAMPLE, len(notebooks))
    sample = (notebooks[place * len(notebooks) // size] for place in range(size))
    votes = Counter(lesson_in(files_to_grade(files), lesson, lessons) for files in sample)
    found, count = votes.most_common(1)[0]
    return found if found is not lesson and count > size / 2 else None
