"""Which files go out with a lesson, by every way out."""

import base64
import bz2
import gzip
import io
import lzma
import shutil
import tarfile
import zipfile

import nbformat
import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbconvert import HTMLExporter
from nbformat.v4 import new_code_cell, new_markdown_cell

from blackjack_course.errors import InputError
from blackjack_course.files.saving import save
from blackjack_grader.model.answers import answer_in, answers_of
from blackjack_grader.model.course import Course
from blackjack_grader.model.file_texts import UnsearchableFile
from blackjack_grader.model.lesson import as_bytes
from blackjack_grader.publish.gate import release_files
from blackjack_grader.publish.release import write_release
from blackjack_grader.publish.solutions import model_answer, solved_notebook
from blackjack_grader.publish.student_files import released_files
from blackjack_grader.publish.student_package import package_files, reproducible_zip
from support.authoring import answer_cell, grading_cell, hidden, labelled, write_lesson
from support.grading import ADVISOR, PROJECT, ROOT, each_lesson, small_course
from support.instructor import formgrader, refusal, teach

SOLVED = as_bytes(solved_notebook(ADVISOR, ADVISOR.source))
ADVISE = model_answer(next(cell for cell in ADVISOR.source.cells if cell.id == "advise"))


def answers(lesson):
    return answers_of(lesson.name, lesson.source, [cell.source for cell in lesson.release.cells])


def solution(lines):
    return answer_cell("f", f"### BEGIN SOLUTION\n{lines}\n### END SOLUTION")


def with_files(course, name, files):
    for path, content in files.items():
        save(course.source / name / path, content)
    course = Course.open(course.root)
    return course, course.lesson(name)


def own_lesson(folder, cells, files):
    course = small_course(folder, ())
    cells = [new_code_cell(cell) if isinstance(cell, str) else cell for cell in cells]
    write_lesson(course.source / "12-dice/dice.ipynb", cells)
    return with_files(course, "12-dice", files)


def listing(folder):
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}


FILES = {
    "hands.csv": "1,2",
    "grades.csv": "a,90",
    "data/deck 1.txt": "A",
    "data/deck 2.txt": "K",
    "probes.py": "import tools",
    "tools/__init__.py": "TABLE = open('table.json')",
    "table.json": "{}",
    "Été.png": b"\x89PNG",
    "old/dice.ipynb": "{}",
    "mistakes.toml": "",
}
DECKS, PROBES = {"data/deck 1.txt", "data/deck 2.txt"}, {"probes.py", "tools/__init__.py", "table.json"}
BY_HAND = labelled("", "why", solution=True, grade=True, points=1).metadata
USES = [
    ("pd.read_csv('./hands.csv')", {"hands.csv"}),
    ("%matplotlib inline\nif x:\n    !head hands.csv", {"hands.csv"}),
    ("x = ___ ___\nwith open('hands.csv') as file:\n    pass", {"hands.csv"}),
    ("for name in ['hands']: load(name + '.csv')", {"hands.csv"}),
    ("load(f'data/deck {n}.txt')", DECKS),
    (r"load('data\\deck %d.txt' % n)", DECKS),
    ("top = 'data'\nos.listdir(top)", DECKS),
    ("Path('data').glob('*.*')", DECKS),
    ("glob('*.csv')", {"hands.csv", "grades.csv"}),
    ("from probes import rolls", PROBES),
    ("print('*' * 9, 'old', open('mistakes.toml'))", set()),
    (
        new_markdown_cell("![](%C3%A9t%C3%A9.png) Hand in dice.ipynb. See hands.csv."),
        {"Été.png", "hands.csv"},
    ),
    (new_markdown_cell("The decks are in `data/`, not in my-hands.csv."), DECKS),
    (solution("import probes\nopen('hands.csv')"), {"hands.csv"}),
    (new_markdown_cell("![](Été.png)", metadata=BY_HAND), set()),
    (grading_cell("t", hidden("import probes\nopen('grades.csv')"), 1), set()),
    ("out = Path('hands.csv')\ntable.to_csv(out)\npd.read_csv(out)", set()),
    ("table = pd.read_csv('hands.csv')\ntable.to_csv('hands.csv')", {"hands.csv"}),
    ("# table.to_csv('hands.csv')\nif new: table.to_csv('hands.csv')\nload('hands.csv')", {"hands.csv"}),
    ("def f(a, b):\n    open(b, 'w').write(open(a).read())\nf('hands.csv', 'grades.csv')", {"hands.csv"}),
    ("%%writefile hands.csv\n1,2", set()),
]


@pytest.mark.parametrize(("cell", "expected"), USES)
def test_a_file_goes_out_if_the_students_lesson_reads_or_names_it(tmp_path, cell, expected):
    course, lesson = own_lesson(tmp_path, [cell], FILES)
    out = release_files(course, lesson)
    assert out.files.keys() == {"dice.ipynb", *expected}
    assert out.left_out.keys() == FILES.keys() - expected - {"mistakes.toml"}


def test_what_running_a_lesson_leaves_behind_stays_even_if_it_was_released_before(tmp_path):
    left = {
        "04-dealer-table": ["dealer.xlsx"],
        "06-strategies": [
            *("simulation_results_detailed.csv", "house_edge_comparison.png", "outcome_shares.png"),
            *("menu.png", "trial.png"),
        ],
    }
    course = small_course(tmp_path, left)
    for name, files in left.items():
        course, lesson = with_files(course, name, dict.fromkeys(files, "x"))
        shutil.copytree(course.source / name, course.release / name)
        assert release_files(course, lesson).left_out == dict.fromkeys(files, "the lesson writes it")


@pytest.mark.slow
def test_every_way_out_sends_and_names_the_same_files(tmp_path):
    course = small_course(tmp_path)
    strays = {
        "advisor.ipynb.bak": ADVISOR.path.read_bytes(),
        "old/advisor.ipynb": SOLVED,
        "backup.zip": reproducible_zip({"a": SOLVED}, zipfile.ZIP_DEFLATED),
        "notes.txt": "Private.",
    }
    wanted = {"data/hands.csv": "1,2", "help.toml": ""}
    listed = {"student-files.txt": "# Mine\r\n\r\n Data\\*.csv \r\n".encode("utf-16")}
    course, lesson = with_files(course, ADVISOR.name, strays | wanted | listed)
    expected, released = {"advisor.ipynb", "glossary.md", *wanted}, course.release / lesson.name

    said = [teach(course, "release").out]
    assert listing(released) == expected
    shutil.rmtree(released)
    assert formgrader(course).generate_assignment(lesson.name)["success"]
    assert listing(released) == expected
    for name, content in strays.items():
        save(released / name, content)
    said.append(teach(course, "handout --out a.zip").out)
    names = zipfile.ZipFile(course.root / "a.zip").namelist()
    assert {name.split("/", 2)[2] for name in names if name.startswith("lessons-")} == expected
    assert released_files(course, [lesson]).keys() == {f"{lesson.name}/{name}" for name in expected}
    assert formgrader(course).release_assignment(lesson.name)["success"]
    assert listing(course.root / "exchange/blackjack/outbound" / lesson.name) == expected
    for text in said:
        assert "Students get, in 01-advisor: advisor.ipynb, glossary.md, data/hands.csv, help.toml." in text
        assert all(f"Left out of 01-advisor: {name}, since" in text for name in strays)
    assert [path.name for path in lesson.files] == ["data", "help.toml", "notes.txt"]

    save(course.source / lesson.name / "data/more.csv", ADVISE)
    for line in ("release", "handout --out b.zip"):
        assert "data/more.csv, but it holds the answer to advise in 01-advisor" in refusal(course, line)
    for press in (formgrader(course).generate_assignment, formgrader(course).release_assignment):
        answer = press(lesson.name)
        assert not answer["success"] and "data/more.csv, but it holds" in answer["log"]
    assert not list(course.root.glob("[re]*/**/more.csv")) and not (course.root / "b.zip").exists()


def test_a_listed_file_that_is_missing_is_named(tmp_path):
    with pytest.raises(InputError, match="Line 2 of .*student-files.txt lists '../secret.csv'"):
        release_files(
            *own_lesson(tmp_path, ["1"], {"a.csv": "", "student-files.txt": "a.csv\n../secret.csv"})
        )


def test_what_an_earlier_version_released_keeps_going_out_until_it_is_struck_from_the_list(tmp_path):
    course = Course.open(shutil.copytree(ROOT / "tests/fixtures/format-2/course", tmp_path / "course"))
    course, lesson = with_files(
        course, ADVISOR.name, {"hands.csv": "1,2", "copy.bak": ADVISOR.path.read_bytes()}
    )
    released = shutil.copytree(course.source / lesson.name, course.release / lesson.name)
    for _ in range(2):
        write_release(course, lesson)
        assert listing(released) == {"advisor.ipynb", "hands.csv"}
    lesson.path.with_name("student-files.txt").unlink()
    write_release(course, lesson)
    assert listing(released) == {"advisor.ipynb"}


def test_only_a_module_may_hold_the_answers_of_an_earlier_lesson(tmp_path):
    small_course(tmp_path)
    course, lesson = own_lesson(tmp_path, ["import tools\nopen('a.txt')"], {"tools.py": ADVISE})
    assert "tools.py" in release_files(course, lesson).files
    with pytest.raises(InputError, match="uses 12-dice/a.txt, but it holds the answer to advise"):
        release_files(*with_files(course, lesson.name, {"a.txt": ADVISE}))


def as_tar(data):
    with tarfile.open(fileobj=(buffer := io.BytesIO()), mode="w") as tar:
        (entry := tarfile.TarInfo("a")).size = len(data)
        tar.addfile(entry, io.BytesIO(data))
    return buffer.getvalue()


def as_workbook(text):
    book = openpyxl.Workbook()
    for line in text.splitlines():
        book.active.append([line])
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


PACKERS = [gzip.compress, bz2.compress, lzma.compress, as_tar, base64.encodebytes]
PACKERS += [lambda data: reproducible_zip({"a.csv": b"1,2", "b": data}, zipfile.ZIP_DEFLATED)]
WRITERS = [
    as_workbook,
    *(lambda text, name=name: text.encode(name) for name in ("utf-8-sig", "utf-16", "utf-32")),
]
WRITERS += [lambda text: as_bytes(nbformat.v4.new_notebook(cells=[new_code_cell(text)]))]
WRITERS += [lambda text: text.replace("\n", "\r\n").replace("    ", "\t").replace('"', "'").encode("cp1252")]
ADVISOR_ANSWERS = answers(ADVISOR)


@settings(max_examples=40)
@given(st.sampled_from(WRITERS), st.lists(st.sampled_from(PACKERS), max_size=3), st.booleans())
def test_an_answer_is_found_however_it_is_written_and_packed(write, packers, is_answer):
    data = write(ADVISE if is_answer else "total,upcard,advice\n16,10,Hit\n" * 9)
    for pack in packers:
        data = pack(data)
    assert answer_in(data, ADVISOR_ANSWERS) == ("the answer to advise in 01-advisor" if is_answer else "")


def test_an_export_and_a_marking_workbook_are_found():
    page, _ = HTMLExporter(template_name="basic").from_notebook_node(nbformat.reads(SOLVED.decode(), 4))
    assert answer_in(page.encode(), [one for one in ADVISOR_ANSWERS if "advise" in one.label])
    assert "report" in answer_in(
        (ROOT / "tests/fixtures/format-2-marking/Ann.xlsx").read_bytes(), answers(PROJECT)
    )


@each_lesson
def test_a_lessons_solutions_hold_answers_and_its_release_and_probes_none(lesson):
    assert answer_in(as_bytes(solved_notebook(lesson, lesson.source)), answers(lesson))
    probes = package_files().get(f"blackjack_course/checks/{lesson.module}/probes.py", b"")
    assert not any(answer_in(data, answers(lesson)) for data in (as_bytes(lesson.release), probes))


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (gzip.compress(bytes(2_000_000)), "past the limit of 1 MB"),
        (gzip.compress(SOLVED)[:900], "damaged"),
        (b"7z\xbc\xaf\x27\x1c", "7z archive"),
    ],
    ids=["large", "damaged", "7z"],
)
def test_a_file_that_cannot_be_searched_says_so(data, why):
    with pytest.raises(UnsearchableFile, match=why):
        answer_in(data, ADVISOR_ANSWERS, 1_000_000)
