"""Generated answer sheets, marked and scanned, for the demo, the tests and the benchmark."""

import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass
from random import Random

import pypdfium2 as pdfium
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from blackjack_grader.exams import layout
from blackjack_grader.exams.exam import LETTERS, Exam, Paper

# Pixels to a point, which is 144 dpi.
SCALE = 2
# Lines through a box whose corners are at -1 and 1.
SHAPES = {
    "cross": [[(-0.8, -0.8), (0.8, 0.8)], [(0.8, -0.8), (-0.8, 0.8)]],
    "tick": [[(-0.7, 0), (-0.2, 0.7), (1, -1)]],
    "fill": [[(0.8 * (-1) ** step, -0.8 + step * 0.1) for step in range(17)]],
}


@dataclass(frozen=True)
class Stroke:
    """One mark. `darkness` runs from 0 to 1, and `width` is in points."""

    place: int
    letter: str
    shape: str = "cross"
    darkness: float = 0.85
    width: float = 1.2


def blank_sheets(papers: bytes, exam: Exam) -> Iterator[tuple[Paper, Image.Image]]:
    """The answer sheets of a papers.pdf, which its bookmarks point to."""
    with closing(pdfium.PdfDocument(papers)) as document:
        for paper, bookmark in zip(exam.papers, document.get_toc(), strict=True):
            with closing(document[bookmark.get_dest().get_index()]) as page:
                yield paper, page.render(SCALE, grayscale=True).to_pil().convert("L")


def marked(sheet: Image.Image, count: int, strokes: Iterable[Stroke], random: Random) -> Image.Image:
    """By a hand that is a little off in size, place and line."""
    grid, ink = layout.grid(count), Image.new("L", sheet.size, 255)
    pen = ImageDraw.Draw(ink)
    for stroke in strokes:
        x, y = box_centre(sheet, count, stroke.place, stroke.letter)
        size = grid.box / 2 * SCALE * random.uniform(0.8, 1.25)
        x, y = x + size * random.uniform(-0.15, 0.15), y + size * random.uniform(-0.15, 0.15)
        for line in SHAPES[stroke.shape]:
            points = [(x + size * random.gauss(u, 0.08), y + size * random.gauss(v, 0.08)) for u, v in line]
            pen.line(points, round(255 * (1 - stroke.darkness)), round(stroke.width * SCALE))
    return ImageChops.multiply(sheet, ink)


def box_centre(sheet: Image.Image, count: int, place: int, letter: str) -> tuple[float, float]:
    x, y = layout.grid(count).centre(place, LETTERS.index(letter))
    return sheet.width / 2 + (x - layout.WIDTH / 2) * SCALE, sheet.height / 2 + (
        y - layout.HEIGHT / 2
    ) * SCALE


def scanned(sheet: Image.Image, random: Random) -> Image.Image:
    """As a good scanner gives it: a little crooked and soft, and now and then upside down."""
    angle = random.uniform(-2, 2) + random.choice((0, 0, 180))
    return sheet.rotate(angle, Image.Resampling.BILINEAR, fillcolor=255).filter(ImageFilter.GaussianBlur(0.6))


def as_pdf(pages: Iterable[Image.Image]) -> bytes:
    """With a JPEG on each page, as an office scanner writes it."""
    file = io.BytesIO()
    with closing(pdfium.PdfDocument.new()) as document:
        for image in pages:
            jpeg, picture = io.BytesIO(), pdfium.PdfImage.new(document)
            image.save(jpeg, "JPEG", quality=60)
            picture.load_jpeg(jpeg, inline=True)
            width, height = (side / SCALE for side in image.size)
            picture.set_matrix(pdfium.PdfMatrix().scale(width, height))
            with closing(document.new_page(width, height)) as page:
                page.insert_obj(picture)
                page.gen_content()
        document.save(file)
    return file.getvalue()


def scans_pdf(papers: bytes, exam: Exam, answers: Mapping[str, Sequence[str]], random: Random) -> bytes:
    """`answers` go by the paper's label. One of two letters marks two boxes."""

    def filled_in(paper: Paper, sheet: Image.Image) -> Image.Image:
        shape = random.choice(list(SHAPES))
        given = enumerate(answers[paper.label])
        strokes = [Stroke(place, letter, shape) for place, letters in given for letter in letters]
        return scanned(marked(sheet, exam.count, strokes, random), random)

    return as_pdf(
        filled_in(paper, sheet) for paper, sheet in blank_sheets(papers, exam) if paper.label in answers
    )
