"""What the `graded` fixture's class is made of."""

import zipfile

from blackjack_grader.publish.samples import samples
from support.grading import ADVISOR, solved
from support.term import (
    WRITTEN,
)

AUTO = ADVISOR.max_score
FULL = AUTO + WRITTEN.points
MISTAKE = next(sample for sample in samples(ADVISOR) if not sample.right and sample.hint)
WRONG = solved(**{MISTAKE.exercise: MISTAKE.code + "\n# <script>"})
PEOPLE = [(20 + n, f"Sample {letter}", f"{letter}@example.org") for n, letter in enumerate("ABCDEFG")]


def feedback(course):
    with zipfile.ZipFile(course.root.parent / "grades-feedback-01-advisor.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}
