"""Runs a lecture, and writes it as one reveal.js page for students."""

import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from markupsafe import Markup
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat import NotebookNode, v4

from blackjack_course.errors import InputError
from blackjack_grader.lectures.outputs import outputs_of, widget_styles, widgets_of
from blackjack_grader.lectures.pages import markdown, render, with_pictures
from blackjack_grader.lectures.slides import KERNEL_ENVIRONMENT, Slide, slide_type
from blackjack_grader.model.answers import answer_in
from blackjack_grader.model.course import Course
from blackjack_grader.model.file_texts import UnsearchableFile
from blackjack_grader.publish.gate import lesson_answers

SECONDS_PER_CELL = 300


def slides_page(course: Course, path: Path, slides: Sequence[Slide]) -> str:
    """Without the speaker's notes. Raises if a cell fails, or if the page would hold an answer."""
    widgets = widgets_of(_run(path, slides))

    def shown(cell: NotebookNode) -> dict[str, object]:
        is_code = cell.cell_type == "code"
        content = outputs_of(cell, widgets) if is_code else markdown(cell.source)
        pictures = {
            name: f"data:{kind};base64,{''.join(data)}"
            for name, forms in cell.get("attachments", {}).items()
            for kind, data in forms.items()
        }
        return {
            "code": is_code and not cell.metadata.get("jupyter", {}).get("source_hidden") and cell.source,
            "content": with_pictures(content, path.parent, pictures),
            "is_output": is_code,
            "is_fragment": slide_type(cell) == "fragment",
        }

    body = Markup(render("sections.html", slides=[list(map(shown, slide.cells)) for slide in slides]))
    _refuse_answers(course, path, body)
    return render("slides.html", title=slides[0].heading, body=body, widget_styles=widget_styles(widgets))


def _run(path: Path, slides: Sequence[Slide]) -> NotebookNode:
    """The slides' own cells get their outputs."""
    notebook = v4.new_notebook()
    notebook.cells = [cell for slide in slides for cell in slide.cells]
    headings = [slide.heading for slide in slides for _ in slide.cells]
    reached: list[str] = []
    client = NotebookClient(
        notebook,
        kernel_name="python3",
        timeout=SECONDS_PER_CELL,
        coalesce_streams=True,
        on_cell_start=lambda cell, cell_index: reached.append(headings[cell_index]),
    )
    try:
        return client.execute(
            cwd=path.parent, env={**os.environ, **KERNEL_ENVIRONMENT}, stderr=subprocess.DEVNULL
        )
    except CellExecutionError as error:
        why = f"stops with {error.ename}: {' '.join(error.evalue.split())[:200].rstrip('.')}"
        why += ". If it is meant to fail, give it the tag raises-exception"
    except CellTimeoutError:
        why = f"runs for longer than the limit of {SECONDS_PER_CELL} seconds"
    except DeadKernelError:
        why = "ends Python"
    raise InputError(f"Nothing was written: in {path.name}, a cell of the slide {reached[-1]!r} {why}.")


def _refuse_answers(course: Course, path: Path, body: Markup) -> None:
    answers = [answer for lesson in course.lessons for answer in lesson_answers(lesson)]
    try:
        # Code is whole only without the tags that colour it, and a comment is there only with them.
        found = answer_in(f"{body.striptags()}\n{body}".encode(), answers)
    except UnsearchableFile as error:
        raise InputError(f"Nothing was written: the page of {path.name} {error}.") from error
    if found:
        raise InputError(
            f"Nothing was written: the slides of {path.name} hold {found}, which students must not see. "
            "Remove that cell, or set its slide type to Skip."
        )
