"""A lesson's own solutions, for tests of what is built on them."""

import shutil

from blackjack_grader.publish.samples import solutions
from support.grading import LESSONS


def lesson_named(name):
    return next(lesson for lesson in LESSONS if lesson.name == name)


def copy_data(lesson, folder):
    """The data files that the lesson reads from beside its notebook."""
    for path in lesson.path.parent.glob("*.csv"):
        shutil.copy(path, folder)


def worked_code(name, *swaps):
    """The lesson's imports and solutions as one cell. `swaps` are pairs of old and new text."""
    lesson = lesson_named(name)
    imports = next(cell.source for cell in lesson.source.cells if cell.cell_type == "code")
    code = "\n".join([imports, *solutions(lesson).values()])
    for old, new in zip(swaps[::2], swaps[1::2], strict=True):
        assert old in code
        code = code.replace(old, new)
    return code


def worked(name, *swaps):
    """The names that `worked_code` defines."""
    names = {"__name__": "__main__"}
    exec(worked_code(name, *swaps), names)
    return names


def given_cell(name, words):
    """The one code cell of the lesson that holds these words."""
    (source,) = (
        cell.source
        for cell in lesson_named(name).source.cells
        if cell.cell_type == "code" and words in cell.source
    )
    return source
