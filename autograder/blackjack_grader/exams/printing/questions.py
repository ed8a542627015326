"""Sets questions as rows, and breaks the rows into pages."""

import base64
import io
import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial

from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Paragraph

from blackjack_grader.exams.exam import LETTERS
from blackjack_grader.exams.printing.drawing import BOLD, MONO, PLAIN, escape_missing_glyphs, markup
from blackjack_grader.exams.questions import Question

PICTURE_DPI = 150
ARROW_NOTE = "In code, `↪` shows that the line above goes on."


@dataclass(frozen=True)
class Frame:
    """The room on a page, and the sizes of type, in points."""

    width: float
    height: float
    text: float
    code: float


@dataclass(frozen=True)
class Row:
    """`draw` is given the canvas, with the origin at the row's bottom left corner. A gap draws nothing."""

    height: float
    draw: Callable[[Canvas], None] | None = None


def question_rows(number: int, question: Question, frame: Frame) -> list[Row]:
    gap = Row(frame.text * 0.5)
    rows = [heading(f"Question {number}", frame), *prose(question.text, frame)]
    if question.code:
        rows += [*_listing(question.code, frame), gap]
    if question.picture:
        rows += [_picture(question.picture, frame), gap]
    return [*rows, *_choices(question.choices, frame)]


def answer_rows(number: int, question: Question, frame: Frame) -> list[Row]:
    return [heading(f"Answer {number}: {LETTERS[question.right]}", frame), *prose(question.worked, frame)]


def heading(text: str, frame: Frame) -> Row:
    def draw(canvas: Canvas) -> None:
        canvas.setFont(BOLD, frame.text * 1.1)
        canvas.drawString(0, frame.text * 0.5, text)

    return Row(frame.text * 1.7, draw)


def paginate(blocks: Iterable[Sequence[Row]], frame: Frame) -> list[list[Row]]:
    """A block is broken only if no page could hold it whole."""
    pages: list[list[Row]] = [[]]
    used = 0.0
    for block in blocks:
        rows = [Row(frame.text * 1.8), *block] if used else block
        if used and used + sum(row.height for row in rows) > frame.height:
            pages.append([])
            used, rows = 0, block
        for row in rows:
            if row.draw and used + row.height > frame.height:
                pages.append([])
                used = 0
            pages[-1].append(row)
            used += row.height
    return pages


@lru_cache(maxsize=2048)
def _paragraph(text: str, frame: Frame, width: float, letter: str = "") -> tuple[Row, ...]:
    """One row, unless it is longer than a page. Many papers have the same text, and it is set once."""
    style = ParagraphStyle(
        "",
        fontName=PLAIN,
        fontSize=frame.text,
        leading=frame.text * 1.35,
        leftIndent=frame.text * 1.7 * bool(letter),
        bulletFontName=BOLD,
        bulletFontSize=frame.text,
    )
    rest, parts = Paragraph(markup(text) or "&nbsp;", style, bulletText=letter or None), []
    while rest.wrap(width, frame.height)[1] > frame.height:
        first, rest = rest.split(width, frame.height / 2)
        parts.append(first)
    return tuple(
        Row(one.wrap(width, frame.height)[1], partial(one.drawOn, x=0, y=0)) for one in (*parts, rest)
    )


def prose(text: str, frame: Frame) -> list[Row]:
    gap = Row(frame.text * 0.5)
    return [row for part in text.split("\n\n") for row in (*_paragraph(part, frame, frame.width), gap)]


def _choices(choices: Sequence[str], frame: Frame) -> list[Row]:
    """Side by side if all are short, or else one under another."""
    step = frame.width / len(LETTERS)
    if any("\n" in one or stringWidth(one, MONO, frame.text) > step - 3 * frame.text for one in choices):
        return [
            row
            for letter, choice in zip(LETTERS, choices, strict=False)
            for row in (*_paragraph(choice, frame, frame.width, letter), Row(frame.text * 0.2))
        ]
    cells = [
        _paragraph(choice, frame, step, letter)[0] for letter, choice in zip(LETTERS, choices, strict=False)
    ]

    def draw(canvas: Canvas) -> None:
        for cell in cells:
            assert cell.draw
            cell.draw(canvas)
            canvas.translate(step, 0)

    return [Row(max(cell.height for cell in cells), draw)]


def _listing(code: str, frame: Frame) -> list[Row]:
    """A line that is too long goes on under an arrow, which stands where its number would."""
    char, height = stringWidth(" ", MONO, frame.code), frame.code * 1.3
    columns = int(frame.width / char) - 4

    def draw(label: str, text: str, canvas: Canvas) -> None:
        canvas.setLineWidth(0.5)
        canvas.line(2.8 * char, 0, 2.8 * char, height)
        canvas.setFont(MONO, frame.code)
        canvas.drawString(0, frame.code * 0.3, f"{label:>2}  {text}")

    rows = []
    for number, line in enumerate(code.split("\n"), start=1):
        line = escape_missing_glyphs(line.expandtabs().rstrip(), MONO)
        indent = " " * min(len(line) - len(line.lstrip()) + 4, columns // 2)
        parts = textwrap.wrap(line, columns, subsequent_indent=indent, break_on_hyphens=False) or [""]
        rows += [
            Row(height, partial(draw, "↪" if at else str(number), part)) for at, part in enumerate(parts)
        ]
    return rows


@lru_cache(maxsize=64)
def _picture(picture: str, frame: Frame) -> Row:
    image = ImageReader(io.BytesIO(base64.b64decode(picture)))
    width, height = image.getSize()
    # It grows with the type.
    scale = min(72 / PICTURE_DPI * frame.text / 10, frame.width / width, frame.height * 0.6 / height)
    return Row(
        height * scale, lambda canvas: canvas.drawImage(image, 0, 0, width * scale, height * scale, "auto")
    )
