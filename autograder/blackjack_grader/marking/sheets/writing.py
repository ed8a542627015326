"""Writes one marker's workbook, and a page with what a cell cannot show: charts, formulas and long answers."""

import io
import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import xlsxwriter

from blackjack_course.files.saving import save
from blackjack_grader.marking.questions import Question
from blackjack_grader.marking.rendering import render
from blackjack_grader.marking.sheets import layout
from blackjack_grader.marking.store import Answer
from blackjack_grader.marking.work import WrittenAnswer, read_written_answer
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.names import printable
from blackjack_grader.model.safe_html import INLINE_PICTURE

ANSWER_WIDTH, ITEM_WIDTH, LINE_HEIGHT = 80, 18, 15
# Excel's limits.
MOST_LINES, LONGEST_CELL = 27, 32_000
INSTRUCTIONS = (
    "Put an x under each item that the answer meets, and leave Mark empty: the items are added up for you.",
    "If it meets none, put 0 under Mark. Any other number there is a mark without items.",
    "The student reads the comment. An x under Flag asks the instructor to look.",
    "Leave a row empty to skip it. You may sort whole rows.",
    "Keep the headings, and the No., Answer and Reference columns.",
)


@dataclass(frozen=True)
class Task:
    """`number` is the answer's on the marking page."""

    question: Question
    number: int
    answer: Answer


def write_workbook(course: Course, lesson: Lesson, marker: str, tasks: Sequence[Task], path: Path) -> None:
    by_question: dict[str, list[tuple[Task, WrittenAnswer]]] = {}
    for task in sorted(tasks, key=lambda task: task.number):
        written = read_written_answer(course, lesson, task.answer.student, task.question.name)
        by_question.setdefault(task.question.name, []).append((task, written))
    page, data = path.with_suffix(".html"), io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        for place, rows in enumerate(by_question.values(), start=1):
            _answers_sheet(
                book, f"Answers {place}" if len(by_question) > 1 else "Answers", rows, marker, page
            )
        _guide_sheet(book, [rows[0][0].question for rows in by_question.values()], page)
    save(page, render("workbook.html", title=f"{lesson.name}: {marker}", questions=by_question.values()))
    save(path, data.getvalue())


def _answers_sheet(
    book: Any, name: str, rows: Sequence[tuple[Task, WrittenAnswer]], marker: str, page: Path
) -> None:
    question, sheet = rows[0][0].question, book.add_worksheet(name)
    # Formatted as text, a cell stays text when it is edited, whatever it starts with.
    text = book.add_format({"text_wrap": True, "valign": "top", "num_format": "@", "bottom": 4})
    box = book.add_format({"align": "center", "valign": "top", "border": 4, "bg_color": "#FFFBE6"})
    heading = book.add_format({"bold": True, "text_wrap": True, "valign": "top", "bg_color": "#E8ECEF"})
    items = [layout.item_heading(number, item) for number, item in enumerate(question.scaled_items, start=1)]
    columns = [
        (layout.NUMBER, 5),
        (layout.ANSWER, ANSWER_WIDTH),
        *((item, ITEM_WIDTH) for item in items),
        (layout.mark_heading(question.points), 11),
        (layout.COMMENT, 40),
        (layout.FLAG, 6),
        (layout.REFERENCE, 36),
    ]
    for column, (title, width) in enumerate(columns):
        sheet.set_column(column, column, width)
        sheet.write_string(0, column, title, heading)
    sheet.set_row(0, LINE_HEIGHT * max([2, *(_lines(item, ITEM_WIDTH - 3) for item in items)]))
    sheet.freeze_panes(1, 2)
    # The buttons of a filter sort whole rows.
    sheet.autofilter(0, 0, len(rows), len(columns) - 1)
    mark = 2 + len(items)
    for row, (task, written) in enumerate(rows, start=1):
        answer = _as_cell(written, page)
        sheet.set_row(row, LINE_HEIGHT * min(MOST_LINES, _lines(answer, ANSWER_WIDTH) + 1))
        sheet.write_number(row, 0, task.number, text)
        sheet.write_string(row, 1, answer, text)
        for column in (*range(2, mark + 1), mark + 2):
            sheet.write_blank(row, column, None, box)
        sheet.write_string(row, mark + 1, printable(task.answer.given.comment), text)
        sheet.write_string(row, mark + 3, str(layout.Reference.of(task.answer, written, marker)), text)
    in_range = {"validate": "decimal", "criteria": "between", "minimum": 0, "maximum": question.points}
    sheet.data_validation(1, mark, len(rows), mark, in_range | {"error_message": f"0 to {question.points:g}"})


def _guide_sheet(book: Any, questions: Sequence[Question], page: Path) -> None:
    sheet = book.add_worksheet("How to mark")
    text, bold = (book.add_format({"text_wrap": True, "valign": "top", "bold": on}) for on in (False, True))
    rows = [("To mark", "\n".join(INSTRUCTIONS)), ("Charts", f"Open {page.name} for each student's figures.")]
    for question in questions:
        rows += [("Question", question.asked.striptags()), ("Model answer", question.model)]
        rows += [("Notes", question.rubric.notes)]
    sheet.set_column(0, 0, 15)
    sheet.set_column(1, 1, 110)
    for row, (title, words) in enumerate(row for row in rows if row[1]):
        sheet.set_row(row, LINE_HEIGHT * min(MOST_LINES, _lines(words, 110) + 1))
        sheet.write_string(row, 0, title, bold)
        sheet.write_string(row, 1, words[:LONGEST_CELL], text)


def _as_cell(written: WrittenAnswer, page: Path) -> str:
    text = printable(INLINE_PICTURE.sub("picture", written.text))
    has_pictures = any(cell.attachments or cell.drawn or cell.saved.pictures for cell in written.cells)
    if has_pictures or INLINE_PICTURE.search(written.text) or _lines(text, ANSWER_WIDTH) >= MOST_LINES:
        text = f"[{layout.NOT_ALL_SHOWN} Read it in {page.name}.]\n{text}"
    # XlsxWriter takes such a string for formatted text, and would not escape it.
    return f"{text[:LONGEST_CELL]} " if text.startswith("<r>") else text[:LONGEST_CELL]


def _lines(text: str, width: int) -> int:
    return sum(math.ceil(len(line) / width) or 1 for line in text.split("\n"))
