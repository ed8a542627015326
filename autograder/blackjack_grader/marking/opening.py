"""The notebook that opens the marking page. It holds no mark, and is made afresh each time."""

from pathlib import Path

from nbformat import v4

from blackjack_course.files.saving import save
from blackjack_grader.marking.questions import authors_of, questions_of
from blackjack_grader.model import stored
from blackjack_grader.model.lesson import Lesson, as_bytes
from blackjack_grader.model.preparing import KERNEL
from blackjack_grader.roster.roster import Roster

# Unlike the students' settings, these keep nbgrader's Create Assignment panel, where points are set.
LAB_SETTINGS = Path(__file__).with_name("lab_settings")
CELL = """\
# Press Shift+Enter to start marking.
from blackjack_grader.marking.page import mark

mark({lesson!r})"""


def write_page_notebook(roster: Roster, lesson: Lesson) -> Path:
    # Whatever would stop the page is better said before JupyterLab starts.
    questions_of(lesson)
    authors_of(roster, lesson)
    cell = v4.new_code_cell(CELL.format(lesson=lesson.name), id="mark")
    notebook = v4.new_notebook(cells=[cell], metadata={"kernelspec": KERNEL})
    return save(roster.course.root / stored.FOLDER / f"mark-{lesson.name}.ipynb", as_bytes(notebook))
