"""The feedback page accounts for every point, and it and Formgrader show the student's work safely."""

import json

import nbformat
import pytest
from nbconvert import HTMLExporter
from nbgrader.utils import determine_grade

from blackjack_course.checks.authoring.checker import METADATA_KEY
from blackjack_grader.gradebook.marks import Mark, Marks
from blackjack_grader.grading import autograded
from blackjack_grader.grading.scoring import ScoredWork
from blackjack_grader.intake.finding import recognise
from blackjack_grader.intake.reading import MOST_TEXT
from blackjack_grader.intake.saved import LONGEST_OUTPUT, NOT_SHOWN
from blackjack_grader.model.results import ExerciseResult, GroupResult, Result
from blackjack_grader.reports.feedback import feedback_page
from support.editing import cell, notebook
from support.grading import ADVISOR
from support.pages import PNG, PNG_TEXT, PNG_URI, Page

GROUPS = (
    GroupResult("low totals", 10, 10),
    GroupResult("a total of 16", 0, 15, "lost", "advise(16, 7) is off.", "16 is in the range."),
    GroupResult("weak upcards", 5, 10, "lost", "advise(13, 2) is off.", "Read the table.", general=True),
    GroupResult("printing", -2, 0, "lost", "It prints."),
    GroupResult("a penalty that does not apply", 0, 0),
)
ADVISE = ExerciseResult(13, 35, "", "wrong", "5 of 9", GROUPS[1].detail, GROUPS[1].hint, groups=GROUPS)
ESSAY = (
    "**Edges**, $\\sqrt{n}$\n\n![](attachment:a.png)\n\n<script>x</script> $\\href{javascript:x}{a}$ [a](b)"
)


def built(nb, advise=ADVISE, pictures=None):
    work = recognise(json.dumps(nb).encode(), ADVISOR)
    results = {
        test.exercise: ExerciseResult(test.points, test.points, "", "passed") for test in ADVISOR.tests
    }
    scored = ScoredWork(results | {"advise": advise}, [""] * len(work.cells), pictures or {})
    return json.loads(json.dumps(autograded.build(work, ADVISOR, scored)))


def page_of(graded, comments=None, **changed):
    cells = {
        slot.name: Mark(slot.points, slot.points, None, 0, False) for slot in ADVISOR.slots if slot.points
    }
    marks = Marks(cells | {"advise_test": Mark(35, 13, None, 0, False)} | changed, comments or {}, 0, 0)
    return Page(feedback_page(ADVISOR, Result("s", "graded", 90), graded, marks))


def displayed(data, **metadata):
    return {"output_type": "display_data", "data": data, "metadata": metadata}


def test_each_group_has_its_points_its_case_and_its_hint():
    text = page_of(built(notebook())).text
    assert (
        "✓ low totals 10 / 10 ✗ a total of 16 0 / 15 advise(16, 7) is off. Hint: 16 is in the range. "
        "✗ weak upcards 5 / 10 advise(13, 2) is off. Things to check: Read the table. ✗ printing −2 It prints."
    ) in text
    assert text.count("16 is in the range.") == 1 and "does not apply" not in text


def test_an_untried_answer_is_explained_once():
    groups = tuple(GroupResult(name, 0, 5, "lost", "Write it.") for name in ("low", "high"))
    text = page_of(
        built(notebook(), ExerciseResult(0, 10, "", "untried", "", "Write it.", groups=groups))
    ).text
    assert text.count("Write it.") == 1 and "○ high 0 / 5" in text


def test_a_passed_answer_keeps_its_note():
    passed = ExerciseResult(35, 35, "", "passed", notes=("It was graded with a right zone.",))
    assert "It was graded with a right zone." in page_of(built(notebook(), passed)).text


def test_a_result_stored_without_groups_keeps_its_case_and_hint():
    graded = built(notebook(), ExerciseResult(13, 35, "", "wrong", "5 of 9", "The case.", "The hint."))
    for key in ("groups", "notes", "general"):
        del cell(graded, "advise_test")["metadata"]["blackjack"]["result"][key]
    assert "The case. Hint: The hint." in page_of(graded).text


def test_an_override_and_extra_credit_are_explained():
    text = page_of(built(notebook()), advise_test=Mark(35, 13, 30, 1, False)).text
    assert "the grader gave 13 points, as shown above. Your instructor gave 30 points in place" in text
    assert "added 1 point, so 30 becomes 31." in text and "96 / 100" in text


def test_the_question_stands_above_a_written_answer_and_comments_are_set():
    page = page_of(built(notebook(choosing_tests="My answer.")), {"choosing_tests": "See $x^2$ <script>"})
    written = next(slot for slot in ADVISOR.slots if slot.role == "manual")
    last_word = ADVISOR.question(written).source.split()[-1].strip("*`")
    assert f"{last_word} Your answer: My answer." in page.text.split("The question:")[1]
    assert "msup" in page.tags and page.dangers == []


def test_warm_ups_are_left_out():
    warm_ups = {slot.name: "practice = 1" for slot in ADVISOR.slots if slot.is_warm_up}
    text = page_of(built(notebook(**warm_ups))).text
    assert "warm_up" not in text and "practice = 1" not in text


@pytest.fixture(scope="module")
def illustrated():
    nb = notebook(choosing_tests=ESSAY)
    cell(nb, "choosing_tests")["attachments"] = {"a.png": {"image/png": PNG_TEXT}}
    cell(nb, "zone")["outputs"] = [
        displayed({"image/png": [PNG_TEXT, "\n"], "text/plain": "<Figure>"}),
        displayed({"text/html": "<script>x</script>", "text/plain": "my <table>"}),
        displayed({"image/svg+xml": "<svg onload='x'/>"}),
        displayed({"text/plain": "a saved verdict"}, **{METADATA_KEY: {"status": "passed"}}),
    ]
    given = next(each for each in nb["cells"] if each["cell_type"] == "code")
    given["outputs"] = [{"output_type": "stream", "name": "stderr", "text": "my figures " * LONGEST_OUTPUT}]
    cell(nb, "advise_test")["outputs"] = [displayed({"text/plain": "a saved verdict"})]
    return built(nb, pictures={"advise": [PNG, b"<svg/>"]})


def as_formgrader_shows(graded):
    """Formgrader's page is nbconvert's classic one, with boxes for marks."""
    exporter = HTMLExporter(template_name="classic", template_file="base.html.j2", exclude_anchor_links=True)
    ours = [
        each for each in graded["cells"] if each["cell_type"] == "code" or "blackjack" in each["metadata"]
    ]
    return Page(exporter.from_notebook_node(nbformat.from_dict(graded | {"cells": ours}))[0])


@pytest.mark.parametrize("show", [page_of, as_formgrader_shows])
def test_work_can_be_seen_and_nothing_runs(illustrated, show):
    page = show(illustrated)
    assert [picture.strip() for picture in page.pictures] == [PNG_URI] * 3
    assert "msqrt" in page.tags and page.dangers == []
    assert f"not made by the grader: my <table> {NOT_SHOWN}" in page.text
    label = "from the grader's test data" if show is page_of else "Drawn when the grader ran this code"
    assert label in page.text and "<script>x</script>" in page.text
    assert "a saved verdict" not in page.text and "[The rest is not shown.]" in page.text


def test_pictures_do_not_change_what_nbgrader_reads(illustrated):
    nb = nbformat.from_dict(illustrated)
    assert nbformat.validator.isvalid(nb) and determine_grade(cell(nb, "advise_test")) == (13, 35)


def test_a_picture_pasted_into_the_text_does_not_count_as_text():
    picture = f"![](data:image/png;base64,{PNG_TEXT[:16]}{'A' * MOST_TEXT})"
    page = page_of(built(notebook(choosing_tests=f"{picture} Below it.")))
    assert len(page.pictures) == 1 and "Below it." in page.text
