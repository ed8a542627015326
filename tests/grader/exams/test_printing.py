"""What is on the printed pages, and what the `exam` command refuses."""

import csv
import zipfile

import pypdfium2 as pdfium
import pytest

from blackjack_grader.exams import layout
from blackjack_grader.exams.printing.papers import Style, papers_pdf
from blackjack_grader.exams.scans.pages import pages_in
from blackjack_grader.exams.scans.sheet import read_page
from support.exams import make_plain_exam, plain_exam
from support.instructor import refusal, teach
from support.term import enrol

CLASS = "id,first name,last name\na,Sample,Ångström\nb,Sample,<b>&Co\nc,例,子\n"


def texts(pdf):
    return [page.get_textpage().get_text_range() for page in pdfium.PdfDocument(pdf)]


def test_each_paper_has_its_name_its_own_leaves_and_no_answers(course):
    enrol(course, CLASS)
    exam = make_plain_exam(course)
    pages = texts(course.root / "papers/papers.pdf")
    starts = [at for at, text in enumerate(pages) if "midterm: answer sheet" in text]
    assert len(starts) == 5 and not any(at % 2 for at in (*starts, len(pages)))
    assert all("Question" not in pages[at + 1] for at in starts)
    for at, name in zip(
        starts, ("Sample Ångström", "Sample ‹b›&Co", "Copy 3: c.", "spare-1", "spare-2"), strict=True
    ):
        assert name in pages[at]
    assert "".join(pages).count("Question 6") == 5 and "Twice" not in "".join(pages)
    rows = list(csv.DictReader((course.root / "papers/key.csv").read_text().splitlines()))
    assert len(rows) == 30
    assert rows[0] == {"student": "a", "question": "1", "answer": "ABCDE"[exam.papers[0].questions[0].right]}


def test_printing_again_changes_nothing(course):
    enrol(course, CLASS)
    exam = make_plain_exam(course)
    before = {path.name: path.read_bytes() for path in (course.root / "papers").iterdir()}
    assert "same key" in teach(course, "exam midterm 01 --questions 6").out
    assert {path.name: path.read_bytes() for path in (course.root / "papers").iterdir()} == before
    assert "must not change" in refusal(course, "exam midterm 01 02")
    assert "must not change" in refusal(course, "exam Midterm 01 --questions 7")

    teach(course, "exam midterm --only a --large-print --paper letter --out large")
    assert (course.root / "large/key.csv").read_bytes() == before["key.csv"]
    assert pdfium.PdfDocument(course.root / "large/papers.pdf")[0].get_size() == (612, 792)
    first, *rest = (read_page(exam, page) for page in pages_in(course.root / "large/papers.pdf"))
    assert exam.paper(first[0].paper).label == "a" and rest and not any(rest)


@pytest.mark.parametrize("style", [Style(), Style("letter", large=True)])
def test_long_and_odd_text_stays_on_the_page(style):
    code = "\n".join(["x = '  <i>你  '  # " + "long " * 30, "y" * 200] * 15)
    exam = plain_exam(
        1, text="Is `a  <  b` & so? " * 600 + "END", code=code, choices=("", "a\nb", "z" * 300, "`<`")
    )
    pages = pdfium.PdfDocument(papers_pdf(exam, [(exam.papers[0], None)], style))
    for page in pages:
        text = page.get_textpage()
        for left, bottom, right, top in map(text.get_rect, range(text.count_rects())):
            assert 28 < left < right < page.get_width() - 28 and 28 < bottom < top < page.get_height() - 28
    everything = "".join(page.get_textpage().get_text_range() for page in pages)
    assert "END" in everything and "<i>\\u4f60" in everything and everything.count("z") == 300


def test_a_short_piece_of_code_is_never_broken():
    exam = plain_exam(1, text="Is `total <= 21` so? " * 60)
    pages = texts(papers_pdf(exam, [(exam.papers[0], None)], Style()))
    assert "".join(pages).replace("\xa0", " ").count("total <= 21") == 60


def test_every_grid_fits_between_the_codes():
    for count in range(1, layout.MOST_QUESTIONS + 1):
        grid = layout.grid(count)
        centres = {grid.centre(place, choice) for place in range(count) for choice in range(5)}
        assert len(centres) == 5 * count
        assert max(x for x, _ in centres) + grid.across / 2 + 4 <= layout.WIDTH
        assert max(y for _, y in centres) + grid.down / 2 < layout.HEIGHT - layout.CODE_SIZE - 8


def test_a_practice_paper_and_quizzes_need_no_class_and_store_nothing(course):
    teach(course, "exam trial 01 --questions 4 --practice")
    pages = texts(course.root / "papers/practice.pdf")
    asked, answered = (
        next(at for at, text in enumerate(pages) if words in text) for words in ("Question 4", "Answer 1:")
    )
    assert asked < answered and "Answer 4:" in pages[-1]
    for form in ("qti", "moodle"):
        teach(course, f"exam trial 01 --questions 2 --versions 2 --format {form} --out {form}")
    assert zipfile.is_zipfile(next(course.root.glob("qti/*.zip"))) and list(course.root.glob("moodle/*.xml"))
    assert not (course.root / "term/exams").exists()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("exam 01 02", "is a lesson"),
        ("exam ../midterm 01", "plain name"),
        ("exam midterm", "Name the lessons"),
        ("exam midterm 77", "no lesson '77'"),
        ("exam midterm 01", "no students"),
        ("exam midterm 01 --questions 61", "room for 60"),
        ("exam midterm 01 --out release/01-advisor", "can reach students"),
        ("exam midterm 01 --out nbgrader_config.py", "takes a folder"),
        ("exam midterm 01 --practice --format qti", "writes a PDF"),
        ("settle midterm", "no exam 'midterm'"),
    ],
)
def test_bad_input_is_refused_in_one_line(course, line, cause):
    assert cause in refusal(course, line)
