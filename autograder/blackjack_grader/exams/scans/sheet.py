"""Makes one scanned page into an answer sheet, or says why it cannot be read."""

import io

import numpy as np
from PIL import Image, ImageFilter, ImageOps

from blackjack_grader.exams.exam import Exam
from blackjack_grader.exams.layout import OTHER_PAGE, Code
from blackjack_grader.exams.scans.boxes import read_boxes
from blackjack_grader.exams.scans.locating import find_codes, straighten
from blackjack_grader.exams.scans.pages import Page
from blackjack_grader.exams.sheets import Reading, Sheet

LOST_PENCIL = Reading(doubt="no mark shows, but a black-and-white scan can lose pencil")


def read_page(exam: Exam, page: Page) -> tuple[Sheet, bytes] | None:
    """The sheet, with a JPEG of it if there can be one. None for a blank page, or a page of questions."""

    def unreadable(problem: str, paper: int = 0) -> tuple[Sheet, bytes]:
        picture = _jpeg(ImageOps.contain(page.image, (1400, 1400))) if page.image else b""
        return Sheet(page.source, page.digest, paper, problem=problem), picture

    if page.image is None:
        return unreadable("the file cannot be opened as a PDF or a picture")
    if _is_blank(page.image):
        return None
    found = find_codes(page.image)
    codes = {code: corners for text, corners in found.items() if (code := Code.parse(text))}
    if not codes:
        return None if OTHER_PAGE in found else unreadable("no code can be read on the page")
    if len({(code.exam, code.paper) for code in codes}) > 1:
        return unreadable("the page shows more than one answer sheet")
    code = next(iter(codes))
    if code.exam != exam.code or not 1 <= code.paper <= len(exam.papers):
        return unreadable("the sheet is of another exam")
    if len(codes) < 2:
        return unreadable("only one of the four codes can be read", code.paper)
    straight = straighten(page.image, {code.corner: corners for code, corners in codes.items()})
    readings = read_boxes(straight, [len(one.choices) for one in exam.paper(code.paper).questions])
    if readings is None:
        return unreadable("the boxes cannot be made out", code.paper)
    if page.is_bilevel and any(one != Reading() for one in readings):
        readings = [LOST_PENCIL if one == Reading() else one for one in readings]
    return Sheet(page.source, page.digest, code.paper, tuple(readings)), _jpeg(straight)


def _is_blank(image: Image.Image) -> bool:
    """Apart from its edges, where a scanner leaves shadows."""
    small = ImageOps.crop(image, min(image.size) // 25).reduce(4)
    contrast = np.asarray(small.filter(ImageFilter.BoxBlur(6)), float) - np.asarray(small)
    # A page that came out black is not blank.
    return bool(np.asarray(small).mean() > 150 and (contrast > 12).mean() < 0.0005)


def _jpeg(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "JPEG", quality=60)
    return file.getvalue()
