"""The first page of a paper: whose it is, four codes, and the boxes."""

from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from blackjack_grader.exams import layout
from blackjack_grader.exams.exam import Exam, Paper
from blackjack_grader.exams.printing.drawing import BOLD, PLAIN, draw_code, draw_line, escape_missing_glyphs
from blackjack_grader.model.student import Student

INSTRUCTIONS = (
    "Mark one box for each question with a dark cross or tick. Only this sheet is marked. "
    "A right answer earns 1 point, and a wrong one costs nothing. "
    "To change an answer, mark the new box and draw a circle round it."
)
_LEFT = layout.CODE_SIZE + 18
_ROOM = layout.WIDTH - 2 * _LEFT


def printed_name(student: Student) -> str:
    """The first thing that is known of the student, and that the font can show."""
    known = (student.name, student.id, student.number, student.email, student.login)
    return next((text for text in known if text and escape_missing_glyphs(text, BOLD) == text), student.id)


def draw_answer_sheet(
    canvas: Canvas, page: tuple[float, float], exam: Exam, paper: Paper, student: Student | None, large: bool
) -> None:
    # From here on, the point (x, y) of the layout is at (x, -y).
    canvas.translate((page[0] - layout.WIDTH) / 2, (page[1] + layout.HEIGHT) / 2)
    for corner, (x, y) in enumerate(layout.CORNERS):
        draw_code(canvas, x, -y, layout.CODE_SIZE, str(layout.Code(exam.code, paper.number, corner)))
    size = 16 if large else 11
    draw_line(canvas, _LEFT, -12, f"{exam.name}: answer sheet", PLAIN, max(size, 13), _ROOM)
    if student:
        draw_line(canvas, _LEFT, -39, printed_name(student), BOLD, 20, _ROOM)
        details = [
            text for text in (student.number or student.id, student.section) if text != printed_name(student)
        ]
        draw_line(canvas, _LEFT, -60, "   ".join(details), PLAIN, size, _ROOM)
    else:
        _draw_blank(canvas, 38, "Name", size)
        _draw_blank(canvas, 63, "Student ID", size)
    style = ParagraphStyle("", fontName=PLAIN, fontSize=min(size, 14), leading=16.5)
    instructions = Paragraph(INSTRUCTIONS, style)
    instructions.drawOn(canvas, 0, -78 - instructions.wrap(layout.WIDTH, layout.HEIGHT)[1])
    _draw_boxes(canvas, paper, 16 if large else 12)
    _draw_blank(canvas, layout.HEIGHT - 30, "Signature", size)
    foot = f"Copy {paper.number}: {paper.label}. Do not write on the four codes."
    draw_line(canvas, _LEFT, 3 - layout.HEIGHT, foot, PLAIN, size - 2, _ROOM)


def _draw_blank(canvas: Canvas, y: float, label: str, size: float) -> None:
    draw_line(canvas, _LEFT, -y, label, PLAIN, size, _ROOM)
    canvas.setLineWidth(0.5)
    canvas.line(_LEFT + size * 5.8, -y - 1, _LEFT + _ROOM, -y - 1)


def _draw_boxes(canvas: Canvas, paper: Paper, size: float) -> None:
    grid = layout.grid(len(paper.questions))
    canvas.setLineWidth(1)
    for place, (left, y) in enumerate(grid.rows):
        canvas.setFont(BOLD, size)
        canvas.drawRightString(left - grid.across / 2 - 4, -y - size * 0.36, str(place + 1))
        for choice in range(len(paper.letters(place))):
            x = grid.centre(place, choice)[0]
            canvas.rect(x - grid.box / 2, -y - grid.box / 2, grid.box, grid.box)
        if place % layout.BLOCK == 0:
            block = range(place, min(place + layout.BLOCK, len(grid.rows)))
            canvas.setFont(BOLD, min(size, 14))
            for choice, letter in enumerate(max(map(paper.letters, block))):
                canvas.drawCentredString(grid.centre(place, choice)[0], -y + grid.down / 2 + 1.5, letter)
