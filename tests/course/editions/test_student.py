"""The merge of a new edition into a student's notebook."""

import copy
import json
import subprocess
import sys

import nbformat
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from blackjack_course.editions.merge import AnotherLesson
from blackjack_course.editions.notebook import as_bytes, grade_id, text
from blackjack_course.editions.record import KEY, SOURCE_KEY, Edition, with_record
from blackjack_course.editions.student import update
from blackjack_course.errors import InputError
from blackjack_grader.intake.finding import recognise
from support.editing import strip_labels
from support.editions import EDITS, code, edited, find, in_format, prose, released, texts
from support.grading import LESSONS, PROJECT, ROOT

STUB = "def double(n):\n    raise NotImplementedError"
CELLS = [
    prose("title", "# Doubling"),
    code("given", "ONE = 1"),
    prose("task", "## Exercise\n\nDuble it."),
    code("double", STUB, solution=True),
    code("double_test", 'check("double")', grade=True, points=5),
    *(prose(f"more-{number}", f"More, {number}.") for number in range(8)),
    code("same-1", "play()"),
    code("same-2", "play()"),
]
OLD = released(*CELLS)
each_format = pytest.mark.parametrize("number", [2, 3], ids=["format 2", "today"])


def with_cells(notebook, **sources):
    notebook = copy.deepcopy(notebook)
    for name, source in sources.items():
        find(notebook, name)["source"] = source
    return notebook


def updated(mine, new):
    """Also holds what must be true of every update."""
    new, before = released(*new["cells"]), copy.deepcopy(mine)
    result = update(mine, new)
    assert mine == before
    saved = json.loads(as_bytes(result.notebook))
    assert len({cell["id"] for cell in saved["cells"]}) == len(saved["cells"])
    assert not list(nbformat.validator.iter_validate(saved))
    assert saved["metadata"][KEY]["fingerprints"] == new["metadata"][KEY]["fingerprints"]
    again = update(saved, new)
    assert (again.changed, again.news, again.notebook) == (False, "", saved)
    return result


@pytest.mark.slow
@settings(max_examples=200)
@given(EDITS, EDITS, EDITS, st.sampled_from([1, 2, 3]), st.booleans())
def test_after_any_edits_the_students_work_is_whole_and_every_correction_is_there(
    own, first, second, number, loses_ids
):
    mine = edited(in_format(number, OLD), own, "student")
    if loses_ids:
        strip_labels(mine)
    written = [source for source in texts(mine) if "student" in source]
    new = OLD
    for who, edits in (("first", first), ("second", second)):
        new = edited(new, edits, who)
        before, mine = mine, updated(mine, new).notebook
        assert sorted(source for source in texts(mine) if "student" in source) == sorted(written)
        lines = [line for source in texts(new) for line in source.split("\n") if who in line]
        assert all(line in "\n".join(texts(mine)) for line in lines)
        stays = {cell["id"] for cell in new["cells"]}
        for cell in before["cells"]:
            if cell.get("outputs") and cell.get("id") in stays:
                assert cell["outputs"] in [each.get("outputs") for each in mine["cells"]]


@given(EDITS, st.sampled_from([2, 3]))
def test_edits_on_one_side_alone_give_that_side(edits, number):
    other = edited(OLD, edits, "someone")
    assert texts(updated(in_format(number, OLD), other).notebook) == texts(other)
    result = updated(in_format(number, other), OLD)
    assert texts(result.notebook) == texts(other) and not result.changed


@each_format
def test_a_correction_arrives_around_the_students_work(number):
    mine = with_cells(in_format(number, OLD), double="def double(n):\n    return 2 * n")
    mine["cells"].insert(4, code("try", "double(2)"))
    mine["metadata"]["kernelspec"] = {"name": "python", "display_name": "Pyodide"}
    new = with_cells(OLD, task="## Exercise\n\nDouble it.")
    find(new, "double_test")["metadata"]["nbgrader"]["points"] = 8
    new["cells"][5:6] = [
        code("half", "half = ...", solution=True),
        code("half_test", "check('half')", grade=True, points=2),
    ]
    result = updated(mine, new)
    assert [cell["id"] for cell in result.notebook["cells"][2:9]] == [
        "task",
        "double",
        "try",
        "double_test",
        "half",
        "half_test",
        "more-1",
    ]
    assert texts(result.notebook)[2:4] == ["## Exercise\n\nDouble it.", "def double(n):\n    return 2 * n"]
    assert result.notebook["metadata"]["kernelspec"]["name"] == "python"
    assert result.news == (
        "1 cell changed, 2 cells added, 1 cell removed, under “Exercise”. "
        "Points: double is now worth 8, half is new, and worth 2."
    )


@each_format
def test_a_cell_that_both_changed_stays_and_one_note_shows_the_newest_version(number):
    mine = with_cells(in_format(number, OLD), given="ONE  = 1.0")
    for source in ("ONE = 2", "ONE = '```'"):
        result = updated(mine, with_cells(OLD, given=source))
        mine = result.notebook
        assert texts(mine)[1] == "ONE  = 1.0" and f"python\n{source}\n" in texts(mine)[2]
        assert len(mine["cells"]) == len(CELLS) + 1
        assert result.news == "Your own work is kept: see 1 note headed “Lesson update”."
    mine["cells"][2]["source"] += ["My remark."]
    assert "My remark." in texts(updated(mine, with_cells(OLD, given="ONE = 3")).notebook)[3]


def test_a_change_of_white_space_is_an_edit():
    assert (
        texts(updated(with_cells(OLD, given="ONE  = 1"), with_cells(OLD, given="ONE = 2")).notebook)[1]
        == "ONE  = 1"
    )


def test_a_correction_of_white_space_is_shown_when_format_2_cannot_tell_whose_it_is():
    merged = updated(in_format(2, OLD), with_cells(OLD, given="ONE=1")).notebook
    assert texts(merged)[1] == "ONE = 1" and "ONE=1" in texts(merged)[2]


def test_an_instructors_solutions_are_never_replaced_by_blanks():
    with pytest.raises(InputError, match="instructor's version"):
        update(with_record(OLD, Edition.of(OLD), SOURCE_KEY), OLD)


def test_an_answer_never_moves_to_another_question():
    def asking(name):
        return released(*CELLS, code(name, "...", solution=True))

    merged = updated(with_cells(asking("why"), why="mine"), asking("how")).notebook
    assert {grade_id(cell): text(cell) for cell in merged["cells"]}.items() >= {
        "why": "mine",
        "how": "...",
    }.items()


def test_the_lessons_new_order_is_taken_and_the_students_cells_follow_their_own():
    mine = copy.deepcopy(OLD)
    mine["cells"].insert(2, code("try", "print(ONE)"))
    merged = updated(mine, released(CELLS[0], *CELLS[2:], CELLS[1])).notebook
    assert texts(merged)[-2:] == ["ONE = 1", "print(ONE)"]


@pytest.mark.parametrize("answered", [True, False])
def test_the_projects_word_changes_only_until_the_student_begins(answered):
    old = with_cells(OLD, given='TERM = "spring"\nONE = 1')
    old = released(*old["cells"])
    mine = with_cells(old, double="mine") if answered else old
    merged = updated(mine, with_cells(OLD, given='TERM = "autumn"\nONE = 2')).notebook
    assert texts(merged)[1] == f'TERM = "{"spring" if answered else "autumn"}"\nONE = 2'


def test_another_lesson_is_refused():
    first, second = (json.loads(as_bytes(lesson.release)) for lesson in LESSONS[:2])
    with pytest.raises(AnotherLesson):
        update(first, second)


@pytest.mark.parametrize("lesson", LESSONS[: LESSONS.index(PROJECT)], ids=lambda each: each.name)
@pytest.mark.parametrize("labels", [True, False], ids=["as saved", "without labels"])
def test_a_notebook_of_format_1_gets_todays_text_and_keeps_its_answers(lesson, labels):
    mine = json.loads((ROOT / "tests/fixtures/format-1/notebooks" / lesson.path.name).read_bytes())
    answers = {
        text(cell)
        for cell in mine["cells"]
        if cell["cell_type"] == "code" and grade_id(cell) and "_test" not in grade_id(cell)
    }
    new = json.loads(as_bytes(lesson.release))
    merged = updated(mine if labels else strip_labels(mine), new).notebook
    assert set(texts(merged)) >= answers | {text(cell) for cell in new["cells"] if not grade_id(cell)}
    work = recognise(as_bytes(merged), lesson)
    assert {cell.source for cell in work.cells if cell.own} == answers and work.notes == ()


def test_the_merge_needs_only_the_standard_library():
    program = (
        f"import sys; sys.path.append({str(ROOT / 'course')!r}); import blackjack_course.editions.student"
    )
    subprocess.run([sys.executable, "-I", "-S", "-c", program], check=True)
