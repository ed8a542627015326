"""Whole papers. Each has an even number of pages, and its answer sheet has a leaf to itself."""

import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from reportlab import rl_config
from reportlab.lib.pagesizes import A4, LETTER
from reportlab.pdfgen.canvas import Canvas

from blackjack_grader.exams.exam import Exam, Paper
from blackjack_grader.exams.layout import OTHER_PAGE
from blackjack_grader.exams.printing.answer_sheet import draw_answer_sheet, printed_name
from blackjack_grader.exams.printing.drawing import PLAIN, draw_code, draw_line
from blackjack_grader.exams.printing.questions import (
    ARROW_NOTE,
    Frame,
    Row,
    answer_rows,
    heading,
    paginate,
    prose,
    question_rows,
)
from blackjack_grader.exams.questions import Question
from blackjack_grader.model.student import Student

SIZES = {"a4": A4, "letter": LETTER}
_MARGIN, _FOOT, _CODE = 48, 88, 46
# Without this, ReportLab spends most of its time spelling compressed pages as ASCII.
rl_config.useA85 = False


@dataclass(frozen=True)
class Style:
    size: str = "a4"
    large: bool = False

    @property
    def page(self) -> tuple[float, float]:
        return SIZES[self.size]

    @property
    def frame(self) -> Frame:
        text, code = (18, 16) if self.large else (10.5, 9)
        return Frame(self.page[0] - 2 * _MARGIN, self.page[1] - _MARGIN - _FOOT, text, code)


def papers_pdf(exam: Exam, papers: Iterable[tuple[Paper, Student | None]], style: Style) -> bytes:
    """A spare has no student."""
    file, frame = io.BytesIO(), style.frame
    canvas = _canvas(file, exam.name, style)
    canvas.beginForm(OTHER_PAGE)
    draw_code(canvas, style.page[0] - _MARGIN - _CODE, 30 + _CODE, _CODE, OTHER_PAGE)
    canvas.endForm()
    for paper, student in papers:
        who = printed_name(student) if student else paper.label
        canvas.bookmarkPage(str(paper.number))
        canvas.addOutlineEntry(student.label if student else who, str(paper.number))
        draw_answer_sheet(canvas, style.page, exam, paper, student, style.large)
        canvas.showPage()
        blocks = [question_rows(number, one, frame) for number, one in enumerate(paper.questions, start=1)]
        blocks[0][:0] = prose(f"Mark your answers on the answer sheet. {ARROW_NOTE}", frame)
        blocks[-1] += [Row(frame.text), heading("This is the end of the paper.", frame)]
        pages: list[list[Row]] = [[], *paginate(blocks, frame)]
        pages += [[]] * (1 - len(pages) % 2)
        for number, rows in enumerate(pages, start=2):
            canvas.doForm(OTHER_PAGE)
            foot = f"{exam.name} · {who} · page {number} of {len(pages) + 1}"
            blank = "Do not write on this side." if number == 2 else "You may use this page for rough work."
            _draw_page(canvas, rows, foot if rows else f"{blank}\n{foot}", style)
    canvas.save()
    return file.getvalue()


def practice_pdf(name: str, questions: Sequence[Question], style: Style) -> bytes:
    """The worked answers start on a page of their own."""
    file, frame, numbered = io.BytesIO(), style.frame, list(enumerate(questions, start=1))
    canvas = _canvas(file, f"{name}: practice paper", style)
    title = [
        heading("Practice paper", frame),
        *prose(f"The worked answers are at the end. {ARROW_NOTE}", frame),
    ]
    pages = paginate([title, *(question_rows(number, one, frame) for number, one in numbered)], frame)
    pages += paginate([answer_rows(number, one, frame) for number, one in numbered], frame)
    for number, rows in enumerate(pages, start=1):
        _draw_page(canvas, rows, f"{name} · practice paper · page {number} of {len(pages)}", style)
    canvas.save()
    return file.getvalue()


def _canvas(file: io.BytesIO, title: str, style: Style) -> Canvas:
    canvas = Canvas(file, pagesize=style.page, invariant=True, initialFontName=PLAIN, lang="en")
    canvas.setTitle(title)
    canvas.setViewerPreference("Duplex", "DuplexFlipLongEdge")
    return canvas


def _draw_page(canvas: Canvas, rows: Sequence[Row], foot: str, style: Style) -> None:
    y = style.page[1] - _MARGIN
    for row in rows:
        y -= row.height
        if row.draw:
            canvas.saveState()
            canvas.translate(_MARGIN, y)
            row.draw(canvas)
            canvas.restoreState()
    size = style.frame.text * 0.8
    for at, line in enumerate(reversed(foot.split("\n"))):
        draw_line(canvas, _MARGIN, 36 + at * size * 1.5, line, PLAIN, size, style.frame.width - _CODE - 16)
    canvas.showPage()
