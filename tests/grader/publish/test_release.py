"""init, release and demo, and changing a lesson that has already been graded."""

import shutil

import nbformat
import pytest
from nbgrader.api import Gradebook

from blackjack_course.errors import InputError
from blackjack_grader.grading.batch import grade_class
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import as_bytes
from blackjack_grader.publish.release import cautions, release, write_release
from blackjack_grader.reports.feedback import feedback_page
from support.grading import ADVISOR, LESSONS, ROOT, SHIPPED_ADVISOR, command, hand_in, small_course, solved


def changed(course, change):
    """The course and its lesson, after `change` has been made to the source notebook."""
    path = course.source / "01-advisor" / "advisor.ipynb"
    notebook = nbformat.read(path, 4)
    change(notebook, {cell.id: cell for cell in notebook.cells})
    nbformat.write(notebook, path)
    course = Course.open(course.root)
    return course, course.lesson("advisor")


def replacing(cell_id, old, new):
    def change(notebook, cells):
        assert old in cells[cell_id].source
        cells[cell_id].source = cells[cell_id].source.replace(old, new)

    return change


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("change", "why"),
    [
        (replacing("advise", "<= 16", "< 16"), "its solution earns 28 of 35"),
        (replacing("advise", "### END SOLUTION", ""), "no end solution"),
        (replacing("advise_test", "### BEGIN HIDDEN TESTS", ""), "named outside"),
        (
            replacing(
                "zone",
                "### BEGIN SOLUTION",
                "return draft_zone(total - (total == 16))\n    ### BEGIN SOLUTION",
            ),
            "zone",
        ),
        (
            lambda notebook, cells: cells["zone"].metadata.nbgrader.update(grade_id="advise"),
            "Duplicate grade id",
        ),
    ],
)
def test_a_faulty_lesson_leaves_the_release_as_it_was(tmp_path, change, why):
    course = small_course(tmp_path)
    release(course, course.lessons)
    course, lesson = changed(course, change)
    with pytest.raises(InputError, match=why):
        release(course, [lesson])
    assert [path.read_bytes() for path in course.release.rglob("*.ipynb")] == [as_bytes(ADVISOR.release)]


def test_what_an_editor_leaves_behind_does_not_change_the_release(tmp_path):
    def saved_in_jupyterlab(notebook, cells):
        notebook.metadata.language_info.version = "3.13.1"
        notebook.metadata.widgets = {"state": {}}
        cells["advise"].update(execution_count=3, outputs=[nbformat.v4.new_output("stream", text="Hit")])
        cells["advise"].metadata.update(tags=[], scrolled=True, editable=True)

    assert as_bytes(changed(small_course(tmp_path), saved_in_jupyterlab)[1].release) == as_bytes(
        ADVISOR.release
    )


@pytest.mark.slow
def test_a_cell_with_a_manual_mark_cannot_be_removed_unnoticed(tmp_path):
    course = small_course(tmp_path)
    hand_in(course, "a", solved(choosing_tests="Boundaries."))
    grade_class(course, course.lesson("01"), feedback_page)
    with Gradebook(course.directory.db_url, "blackjack") as book:
        book.find_grade("choosing_tests", "advisor", "01-advisor", "a").manual_score = 9
        book.db.commit()

    def without(*ids):
        return lambda notebook, cells: [notebook.cells.remove(cells[each]) for each in ids]

    course, lesson = changed(course, without("zone", "zone_test"))
    release(course, [lesson])
    assert grade_class(course, lesson, feedback_page).results[0].score == 80
    course, lesson = changed(course, without("choosing_tests"))
    with pytest.raises(InputError, match="choosing_tests, which holds marks"):
        release(course, [lesson])
    with Gradebook(course.directory.db_url, "blackjack") as book:
        assert book.find_submission("01-advisor", "a").score == 89


def test_plain_asserts_work_as_hidden_tests(tmp_path):
    plain = replacing("zone_test", 'grade("zone", zone)', 'assert zone(16) == "Stiff", "Try 16."')
    course, lesson = changed(small_course(tmp_path), plain)
    release(course, [lesson])
    hand_in(course, "right", solved())
    hand_in(course, "wrong", solved(zone="zone = draft_zone"))
    right, wrong = (result.exercises["zone"] for result in grade_class(course, lesson, feedback_page).results)
    assert (right.score, wrong.score, wrong.detail) == (10, 0, "Try 16.")


def test_release_names_a_second_notebook_and_an_exchange_that_is_behind(tmp_path):
    course = small_course(tmp_path)
    lesson = course.lesson("01")
    write_release(course, lesson)
    assert cautions(course, lesson) == []
    shutil.copytree(course.release, tmp_path / "exchange" / "blackjack" / "outbound")
    assert cautions(course, lesson) == []

    course, lesson = changed(course, lambda notebook, cells: notebook.cells.pop())
    shutil.copy(lesson.path, lesson.path.with_name("extra.ipynb"))
    write_release(course, lesson)
    second, exchange = cautions(course, lesson)
    assert "extra.ipynb was left out" in second and "a folder of its own" in second
    assert exchange.endswith("nbgrader release_assignment 01-advisor --force")


@pytest.mark.slow
def test_init_makes_a_ready_course_and_never_overwrites(tmp_path):
    command("blackjack-teach", "init", "my course", cwd=tmp_path)
    course = Course.open(tmp_path / "my course")
    for lesson in LESSONS:
        assert (course.release / lesson.name / lesson.path.name).read_bytes() == as_bytes(lesson.release)
    with Gradebook(course.directory.db_url, "blackjack") as book:
        assert [each.max_score for each in book.assignments] == [
            sum(slot.points for slot in lesson.slots) for lesson in LESSONS
        ]
    assert (course.root / "nbgrader_config.py").read_text() == (ROOT / "nbgrader_config.py").read_text()
    assert "already exists" in command("blackjack-teach", "init", "my course", cwd=tmp_path, status=2).stderr


def test_bad_input_gets_one_line(tmp_path):
    said = command("blackjack-teach", "grade", "01", cwd=tmp_path, status=2).stderr
    assert said.count("\n") == 1 and "not a course folder" in said
    with pytest.raises(InputError, match="no lesson 'poker'.*01-advisor"):
        small_course(tmp_path).lesson("poker")
    (tmp_path / "gradebook.db").write_text("not a database" * 20)
    said = command("blackjack-teach", "grade", "01", cwd=tmp_path, status=2).stderr
    assert said.count("\n") == 1 and "gradebook" in said


@pytest.mark.slow
def test_the_demo_grades_right_partly_right_and_empty_work(tmp_path):
    said = command("blackjack-teach", "demo", "--lesson", "01", cwd=tmp_path).stdout
    scores = [float(line.split()[1]) for line in said.splitlines() if line.strip().startswith("sample-")]
    full = SHIPPED_ADVISOR.max_score
    assert (scores[0], scores[-1]) == (full, 0) and any(0 < score < full for score in scores)
    assert "Hint:" in (tmp_path / said.split()[-1]).read_text()
