"""A mark is read rightly or goes to a person."""

from collections import Counter
from functools import cache
from random import Random

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageOps

from blackjack_course.errors import InputError
from blackjack_grader.exams import layout
from blackjack_grader.exams.scans.pages import Page, pages_in
from blackjack_grader.exams.scans.sheet import read_page
from blackjack_grader.exams.scans.simulating import SCALE, SHAPES, Stroke, as_pdf, box_centre, marked
from blackjack_grader.exams.sheets import Reading
from support.exams import blank_sheet, plain_exam, roughly_scanned


@cache
def printed(count, size="a4", large=False):
    exam = plain_exam(count)
    return exam, blank_sheet(exam, size=size, large=large)


def read(exam, image):
    return read_page(exam, Page("page", "", image))[0]


def keyed(count=20):
    """A sheet on which the key is marked."""
    exam, blank = printed(count)
    strokes = [Stroke(place, letter) for place, letter in enumerate(exam.papers[0].key)]
    return exam, marked(blank, count, strokes, Random(0))


def letters(sheet):
    return [reading.letter for reading in sheet.readings]


def simulate(seed, counts):
    """How many rows were read rightly, wrongly, and not at all."""
    random, tally = Random(seed), Counter()
    for count in counts:
        exam, blank = printed(count, *random.choice((("a4", False), ("letter", True))))
        paper, strokes = exam.papers[0], []
        is_pencil = random.random() < 0.4
        chosen = [random.choice(paper.letters(place)) * (random.random() > 0.03) for place in range(count)]
        for place, letter in enumerate(chosen):
            darkness = random.uniform(0.45, 0.7) if is_pencil else random.uniform(0.7, 1)
            shape, width = random.choice(list(SHAPES)), random.uniform(0.9, 2)
            strokes += [Stroke(place, letter, shape, darkness, width)] * bool(letter)
        sheet = read(exam, roughly_scanned(marked(blank, count, strokes, random), random))
        for letter, reading in zip(
            chosen, sheet.readings or [Reading(doubt=sheet.problem)] * count, strict=True
        ):
            tally["doubtful" if reading.doubt else "right" if reading.letter == letter else "wrong"] += 1
    return tally


@pytest.mark.slow
def test_of_ten_thousand_marks_none_is_misread_and_few_go_to_a_person():
    # Mostly full sheets: they have the smallest boxes, and cost the least for each mark.
    tally = simulate(1, [60] * 160 + [45, 30, 20, 8] * 8)
    print(tally)
    assert tally.total() * 0.97 > 10_000
    assert tally["wrong"] == 0
    assert tally["doubtful"] < 0.02 * tally.total()


def drawn(sheet, count, place, letter, lines, grey=40):
    """`lines` are in half sides of the box, from its centre."""
    (x, y), half = box_centre(sheet, count, place, letter), layout.grid(count).box / 2 * SCALE
    for line in lines:
        ImageDraw.Draw(sheet).line([(x + u * half, y + v * half) for u, v in line], grey, 3)


UNCLEAR_STROKES = {
    "two boxes": [("A", "cross", 0.9), ("C", "tick", 0.9)],
    "a pen and a pencil": [("A", "fill", 0.9), ("B", "tick", 0.45)],
    "faint": [("B", "cross", 0.2)],
    "erased": [("D", "fill", 0.2)],
    "erased, and another marked": [("A", "fill", 0.14), ("C", "cross", 0.9)],
    "an erased cross, and another marked": [("D", "cross", 0.2), ("B", "fill", 0.6)],
}
UNCLEAR_LINES = {
    "a dot": [[(-0.15, 0), (0.15, 0)], [(-0.15, 0.1), (0.15, 0.1)]],
    "a circle round the box": [
        [(-1.5, 0), (-1.3, -1.4), (1.3, -1.4), (1.5, 0), (1.3, 1.4), (-1.3, 1.4), (-1.5, 0)]
    ],
    "a line through the row": [[(-4, 0), (6, 0.2)]],
    "a tick between two boxes": [[(1.2, 0), (1.5, 0.6), (1.9, -0.8)]],
}


@pytest.mark.parametrize("count", [20, 60])
@pytest.mark.parametrize("seed", range(3))
def test_an_unclear_mark_is_never_read(count, seed):
    (exam, blank), random = printed(count), Random(seed)
    strokes = [
        Stroke(place, *one, 1.6) for place, some in enumerate(UNCLEAR_STROKES.values()) for one in some
    ]
    sheet = marked(blank, count, strokes, random)
    for place, lines in enumerate(UNCLEAR_LINES.values(), start=len(UNCLEAR_STROKES)):
        drawn(sheet, count, place, "B", lines)
    readings = read(exam, roughly_scanned(sheet, random)).readings
    found = dict(zip([*UNCLEAR_STROKES, *UNCLEAR_LINES], readings, strict=False))
    assert {name: reading for name, reading in found.items() if not reading.doubt} == {}
    assert set(readings[len(found) + 1 :]) == {Reading()}


@pytest.mark.parametrize(("darkness", "erased"), [(0.9, 0.3), (0.5, 0.18)])
def test_an_erased_mark_alone_in_its_row_is_told_from_the_students_other_marks(darkness, erased):
    exam, blank = printed(20)
    strokes = [Stroke(place, "B", "cross", darkness if place else erased, 1.6) for place in range(20)]
    first, *rest = read(exam, roughly_scanned(marked(blank, 20, strokes, Random(0)), Random(0))).readings
    assert first.doubt and set(rest) == {Reading("B")}


def test_dust_sends_few_rows_to_a_person():
    (exam, sheet), random = keyed(), Random(0)
    for _ in range(2000):
        sheet.putpixel((random.randrange(sheet.width), random.randrange(sheet.height)), 0)
    assert sum(map(str.__eq__, letters(read(exam, sheet)), exam.papers[0].key)) >= 19


def test_a_scanners_streak_is_no_answer():
    exam, blank = printed(20)
    sheet = blank.copy()
    drawn(sheet, 20, 0, "B", [[(0, -3), (0, 50)]])
    assert not any(letters(read(exam, sheet)))


@pytest.mark.parametrize("lost", [(0,), (0, 2), (0, 1), (1, 2)])
def test_two_codes_are_enough(lost):
    exam, sheet = keyed()
    for x, y in (layout.CORNERS[corner] for corner in lost):
        left, top = sheet.width // 2 + (x - 260) * SCALE, sheet.height // 2 + (y - 360) * SCALE
        sheet.paste(255, (left, top, left + 100, top + 100))
    assert letters(read(exam, roughly_scanned(sheet, Random(1)))) == exam.papers[0].key


def test_a_photograph_is_read_in_spite_of_its_perspective():
    exam, sheet = keyed()
    slanted = (1.2, 0.08, -130, 0.02, 1.25, -90, 0.00002, 0.00008)
    photograph = sheet.transform(
        sheet.size, Image.Transform.PERSPECTIVE, slanted, Image.Resampling.BILINEAR, fillcolor=90
    )
    assert letters(read(exam, photograph)) == exam.papers[0].key


def test_boxes_that_the_feeder_moved_by_a_row_are_not_read():
    exam, sheet = keyed()
    middle = (0, 400, sheet.width, 1380)
    sheet.paste(ImageChops.offset(sheet.crop(middle), 0, layout.grid(20).down * SCALE), middle)
    assert read(exam, sheet).problem == "the boxes cannot be made out"


def test_what_is_no_whole_sheet_of_this_exam_is_unreadable():
    exam, sheet = keyed()
    assert read(plain_exam(20, id="FFFFFFFF"), sheet).problem == "the sheet is of another exam"
    assert read(exam, sheet.crop((0, 0, sheet.width, 900))).problem
    assert read(exam, sheet.resize((150, 212))).problem
    assert read(exam, Image.new("L", sheet.size, 0)).problem
    assert (
        read_page(exam, Page("page", "", roughly_scanned(Image.new("L", sheet.size, 255), Random(0)))) is None
    )


@pytest.mark.parametrize("name", ["scan.tif", "scan.pdf"])
def test_in_black_and_white_an_empty_row_goes_to_a_person(tmp_path, name):
    exam, blank = printed(20)
    sheet = marked(blank, 20, [Stroke(0, "B"), Stroke(1, "C", darkness=0.4)], Random(0))
    sheet.convert("1", dither=Image.Dither.NONE).save(tmp_path / name)
    first, second, *_ = read_page(exam, next(pages_in(tmp_path / name)))[0].readings
    assert first == Reading("B") and "pencil" in second.doubt


def test_every_kind_of_picture_gives_the_same_answers(tmp_path):
    exam, sheet = keyed()
    clear = Image.new("RGBA", sheet.size)
    clear.putalpha(ImageOps.invert(sheet))
    clear.save(tmp_path / "clear.png", compress_level=1)
    sheet.convert("I").point(lambda value: value * 257).convert("I;16").save(tmp_path / "deep.tif")
    sheet.convert("CMYK").save(tmp_path / "SCAN.JPG")
    sheet.save(tmp_path / "two.tiff", save_all=True, append_images=[sheet.rotate(180)])
    (tmp_path / "room 2").mkdir()
    (tmp_path / "room 2/scan.pdf").write_bytes(as_pdf([sheet]))
    (tmp_path / ".DS_Store").write_text("")
    assert [letters(read_page(exam, page)[0]) for page in pages_in(tmp_path)] == [exam.papers[0].key] * 6


def test_a_damaged_file_is_refused_alone_and_listed_in_a_folder(tmp_path):
    (tmp_path / "scans.pdf").write_text("%PDF-1.4 and no more")
    with pytest.raises(InputError, match="cannot be opened"):
        list(pages_in(tmp_path / "scans.pdf"))
    (page,) = pages_in(tmp_path)
    assert "cannot be opened" in read_page(printed(20)[0], page)[0].problem
