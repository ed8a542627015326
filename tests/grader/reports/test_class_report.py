"""The class report tells shared work from a common mistake, and follows what markers changed."""

import json

import pytest
from nbgrader.api import Gradebook

from blackjack_grader.grading.batch import grade_class
from blackjack_grader.model.results import ExerciseResult, GroupResult, Result
from blackjack_grader.publish.samples import generated_class, samples
from blackjack_grader.reports import summary
from blackjack_grader.reports.alike import Answer, find_alike
from blackjack_grader.reports.class_report import write_report
from blackjack_grader.reports.feedback import feedback_page
from blackjack_grader.roster.roster import open_roster
from support.editing import SLIP, SOLUTIONS
from support.grading import ADVISOR, each_lesson, hand_in, small_course, solved
from support.pages import Page

COPIED = SLIP + "\n    # chek the dealers crad"
UNUSUAL = """def advise(total, upcard):
    danger = abs(upcard - 4) * 1.5 + (21 - total) / 2
    return ["Stand", "Hit"][int(danger // 6) % 2]"""
ESSAY = (
    "I picked sixteen and seventeen since my first attempt went astray right there, and my flatmate "
    "pointed out that an ace showing could trip the comparison up as well."
)


def alike(*texts, **kind):
    answers = [Answer(str(n), "advise", text, **{"is_code": True} | kind) for n, text in enumerate(texts)]
    return [[answer.student for answer in one.answers] for one in find_alike(ADVISOR, answers)]


@each_lesson
def test_a_generated_honest_class_raises_none(lesson):
    """At its worst: every sample is handed in twice, and is taken as a mistake that no hint names."""
    pool = {(sample.exercise, sample.code, True) for sample in samples(lesson)}
    for data in generated_class(lesson, 3).values():
        for cell in json.loads(data)["cells"]:
            if (label := cell["metadata"].get("nbgrader", {})).get("solution"):
                pool.add((label["grade_id"], "".join(cell["source"]), cell["cell_type"] == "code"))
    answers = [Answer(student, *each, wrong=True) for each in pool for student in "ab"]
    assert find_alike(lesson, answers) == []


def test_the_same_short_answer_or_slip_is_not_shared_work():
    assert alike(*[SOLUTIONS["advise"] + "\n    # my own version"] * 5) == []
    assert alike(*[SLIP] * 5, wrong=True) == []
    assert alike(UNUSUAL, UNUSUAL) == []
    assert alike("I tested the edges.", "I tested the edges.", is_code=False) == []


def test_unusual_wrong_code_comments_and_wording_are_found():
    assert alike(UNUSUAL, SLIP, UNUSUAL.replace('"', "'").replace(" * ", "*"), wrong=True) == [["0", "2"]]
    assert alike(COPIED, SLIP, COPIED, wrong=True) == [["0", "2"]]
    assert alike(f"{SLIP}\n# {ESSAY}", f"{UNUSUAL}\n# {ESSAY}") == [["0", "1"]]
    reworded = ESSAY.replace("picked", "chose").upper() + " That is all."
    assert alike(ESSAY, "Something else entirely.", reworded, is_code=False) == [["0", "2"]]


def test_quoting_the_question_is_not_shared_work():
    question = ADVISOR.question(next(slot for slot in ADVISOR.slots if slot.role == "manual")).source
    assert alike(f"{question} Edges.", f"{question} The ace.", is_code=False) == []


def test_each_diagnosis_counts_and_general_advice_is_none():
    groups = (
        GroupResult("low", 0, 5, "lost", "case 1", "first"),
        GroupResult("high", 0, 5, "lost", "case 2", "second"),
        GroupResult("odd", 0, 5, "lost", "case 3", "advice", general=True),
        GroupResult("even", 20, 20),
    )
    result = Result("a", "graded", 35, {"advise": ExerciseResult(20, 35, "", "wrong", groups=groups)})
    found = summary.misunderstandings([result])
    assert {one.hint: one.answers["a"].detail for one in found} == {"first": "case 1", "second": "case 2"}
    (exercise,) = summary.exercises(ADVISOR, [result])
    assert [(group.name, group.lost) for group in exercise.groups] == [
        ("low", 1),
        ("high", 1),
        ("odd", 1),
        ("even", 0),
    ]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = small_course(tmp_path_factory.mktemp("course"))
    for student in "abc":
        hand_in(course, student, solved(advise=COPIED))
    for student in "de":
        hand_in(course, student, solved(zone=SOLUTIONS["zone"].replace("<= 11", "< 11")))
    grade_class(course, course.lesson("01"), feedback_page)
    return course


def report(course):
    with open_roster(course) as roster:
        return Page(write_report(roster, course.lesson("01")).read_text("utf-8")).text


def test_shared_work_goes_to_a_person_and_overrides_move_the_figures(course):
    teach, people = report(course).split("What to teach again", 1)[1].split("Needs a person")
    assert teach.index("2 of 5") < teach.index("In zone") < teach.index("1 of 5") < teach.index("In advise")
    assert "advise: 3 students share the same code with the comment “chek the dealers crad”" in people
    assert people.count("# chek the dealers crad") == 3 and "not a finding" in people
    assert "zone 60%" in teach

    with Gradebook(course.directory.db_url, "blackjack") as book:
        for student in "de":
            book.find_grade("zone_test", "advisor", "01-advisor", student).manual_score = 10
        book.db.commit()
    text = report(course)
    assert "zone 100%" in text and "In zone" not in text
