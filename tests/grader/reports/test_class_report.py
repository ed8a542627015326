"""The class report tells shared work from a common mistake, and follows what markers changed."""

import json
import re

import pytest
from nbgrader.api import Gradebook

from blackjack_grader.grading.batch import grade_class
from blackjack_grader.model.lesson import as_bytes
from blackjack_grader.model.results import ExerciseResult, GroupResult, Result
from blackjack_grader.publish.samples import generated_class, samples
from blackjack_grader.reports import summary
from blackjack_grader.reports.class_report import MistakeCount, commonest_mistakes, write_report
from blackjack_grader.reports.feedback import feedback_page
from blackjack_grader.reports.similarity import Answer, find_similar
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


def similar(*texts, **kind):
    answers = [Answer(str(n), "advise", text, **{"is_code": True} | kind) for n, text in enumerate(texts)]
    return [[answer.student for answer in one.answers] for one in find_similar(ADVISOR, answers)]


@each_lesson
def test_a_generated_honest_class_raises_none(lesson):
    """At its worst: every sample is handed in twice, and is taken as a mistake that no hint names."""
    pool = {(sample.exercise, sample.code, True) for sample in samples(lesson)}
    for data in generated_class(lesson, 3).values():
        for cell in json.loads(data)["cells"]:
            if (label := cell["metadata"].get("nbgrader", {})).get("solution"):
                pool.add((label["grade_id"], "".join(cell["source"]), cell["cell_type"] == "code"))
    answers = [Answer(student, *each, wrong=True) for each in pool for student in "ab"]
    assert find_similar(lesson, answers) == []


def test_the_same_short_answer_or_slip_is_not_shared_work():
    assert similar(*[SOLUTIONS["advise"] + "\n    # my own version"] * 5) == []
    assert similar(*[SLIP] * 5, wrong=True) == []
    assert similar(SLIP, SLIP.replace("total", "points"), wrong=True) == []
    assert similar("I tested the edges.", "I tested the edges.", is_code=False) == []


def test_unusual_wrong_code_comments_and_wording_are_found():
    assert similar(UNUSUAL, SLIP, UNUSUAL.replace('"', "'").replace(" * ", "*"), wrong=True) == [["0", "2"]]
    assert similar(COPIED, SLIP, COPIED, wrong=True) == [["0", "2"]]
    assert similar(f"{SLIP}\n# {ESSAY}", f"{UNUSUAL}\n# {ESSAY}") == [["0", "1"]]
    reworded = ESSAY.replace("picked", "chose").upper() + " That is all."
    assert similar(ESSAY, "Something else entirely.", reworded, is_code=False) == [["0", "2"]]


@pytest.mark.parametrize("wrong", [True, False])
def test_unusual_code_is_found_whatever_its_variables_are_called(wrong):
    renamed = UNUSUAL.replace("danger", "max").replace("upcard", "card").replace("total", "t")
    swapped = UNUSUAL.replace("abs(upcard", "abs(total")
    assert similar(UNUSUAL, swapped, renamed, wrong=wrong) == [["0", "2"]]


def test_quoting_the_question_is_not_shared_work():
    question = ADVISOR.question(next(slot for slot in ADVISOR.slots if slot.role == "manual")).source
    assert similar(f"{question} Edges.", f"{question} The ace.", is_code=False) == []


def test_each_diagnosis_counts_and_advice_beside_one_does_not():
    groups = (
        GroupResult("low", 0, 5, "lost", "case 1", "first"),
        GroupResult("high", 0, 5, "lost", "case 2", "second"),
        GroupResult("odd", 0, 5, "lost", "case 3", "advice", general=True),
        GroupResult("even", 20, 20),
    )
    result = Result("a", "graded", 35, {"advise": ExerciseResult(20, 35, "", "wrong", groups=groups)})
    found = summary.mistakes([result])
    assert {one.hint: one.occurrences[0].detail for one in found} == {"first": "case 1", "second": "case 2"}
    (exercise,) = summary.exercises(ADVISOR, [result])
    assert [(group.name, group.lost) for group in exercise.groups] == [
        ("low", 1),
        ("high", 1),
        ("odd", 1),
        ("even", 0),
    ]


def test_a_mistake_is_counted_across_exercises_and_a_cases_own_hint_counts():
    def failed(student, exercise, hint, general=False):
        answer = ExerciseResult(0, 5, "", "wrong", hint=hint, general=general)
        return Result(student, "graded", 5, {exercise: answer})

    results = [failed(id, "is_bust", "21 itself is not a bust.", general=True) for id in "ab"]
    results += [
        failed(str(n), name, f"line {n} prints.") for n, name in enumerate(("zone", "advise", "zone"))
    ]
    assert [(one.exercises, len(one.students)) for one in summary.mistakes(results)] == [
        (["zone", "advise"], 3),
        (["is_bust"], 2),
    ]


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = small_course(tmp_path_factory.mktemp("course"))
    for student in "abc":
        hand_in(course, student, solved(advise=COPIED))
    for student, end in zip("de", ("", "\n"), strict=True):
        hand_in(course, student, solved(zone=SOLUTIONS["zone"].replace("<= 11", "< 11") + end))
        hand_in(course, student, as_bytes(ADVISOR.release), "untouched.ipynb")
    grade_class(course, course.lesson("01"), feedback_page)
    return course


def report(course):
    with open_roster(course) as roster:
        return Page(write_report(roster, course.lesson("01")).read_text("utf-8")).text


def test_shared_work_goes_to_a_person_and_overrides_move_the_figures(course):
    teach, people = report(course).split("What to teach again", 1)[1].split("Needs a person")
    assert re.findall(r"(\d) of 5 (?!passed|students).*? In (advise|zone)", teach) == [
        ("3", "advise"),
        ("2", "zone"),
    ]
    assert people.count("byte for byte") == 1 and "byte for byte: a, b, c." in people
    with open_roster(course) as roster:
        first, second = commonest_mistakes(roster, course.lesson("01"))
    assert first == MistakeCount(first.heading, ("advise",), 3, 5) and second.count == 2
    assert first.heading.replace("`", "") in teach
    assert "advise: 3 students share the same code with the comment “chek the dealers crad”" in people
    assert people.count("# chek the dealers crad") == 3 and "not a finding" in people
    assert "zone 60%" in teach

    with Gradebook(course.directory.db_url, "blackjack") as book:
        for student in "de":
            book.find_grade("zone_test", "advisor", "01-advisor", student).manual_score = 10
        book.db.commit()
    text = report(course)
    assert "zone 100%" in text and "In zone" not in text
