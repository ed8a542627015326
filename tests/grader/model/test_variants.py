"""A lesson that differs by student, and that has nothing to do with blackjack."""

import json
import sys

import pytest
from nbformat.v4 import new_code_cell

import blackjack_reference
from blackjack_course.files.saving import save
from blackjack_grader.grading.batch import grade_class
from blackjack_grader.grading.status import with_remarks
from blackjack_grader.model import results
from blackjack_grader.model.variants import Variant, by_code_cell
from blackjack_grader.publish.release import first_word_cautions, release_for_term
from blackjack_grader.publish.samples import solutions, submission
from blackjack_grader.reports.feedback import feedback_page
from blackjack_grader.roster.roster import open_roster
from support.authoring import answer_cell, hidden
from support.grading import hand_in
from support.own_lessons import Exercise, own_course

REFERENCE = """
from blackjack_course.checks import Case, Group

def plain_code(code):
    return code.strip().lower() if isinstance(code, str) else ""

def gravity(code, term):
    return len(plain_code(code)) + 10 * len(term)

def model_answers(code, term):
    return {
        "planet_name": f"planet_name = {code!r}",
        "weight": f"def weight(mass):\\n    return mass * {gravity(code, term)}",
        "load": "def load(masses):\\n    return sum(weight(mass) for mass in masses)",
    }

def groups(name, code, term):
    argument = {"weight": 3, "load": [1, 2]}[name]
    return [Group("a mass of 3", [Case((argument,), 3 * gravity(code, term))])]
"""
TEST = """from blackjack_reference import grade
from blackjack_reference.planets import groups
grade("NAME", NAME, add=groups("NAME", planet_name, TERM))"""


@pytest.fixture
def planets(tmp_path, monkeypatch):
    folder = tmp_path / "reference" / "planets"
    save(folder / "__init__.py", REFERENCE)
    save(folder / "variants.toml", 'noun = "planet"\ncode_cell = "planet_name"\n')
    blackjack_reference.__path__.append(str(folder.parent))
    by_code_cell.cache_clear()
    exercises = {name: Exercise("", hidden(TEST.replace("NAME", name))) for name in ("weight", "load")}
    above = [new_code_cell('TERM = "example"'), answer_cell("planet_name", "")]
    yield own_course(tmp_path / "course", exercises, above=above)
    blackjack_reference.__path__.remove(str(folder.parent))
    sys.modules.pop("blackjack_reference.planets", None)
    by_code_cell.cache_clear()


def test_each_student_is_graded_on_the_variant_that_they_name(planets):
    course, first = planets
    assert "the same planet in every class" in first_word_cautions([first])[0]
    (lesson,) = release_for_term(course, [first], "fall")
    assert lesson.term == "fall" and not first_word_cautions([lesson])
    assert lesson.slots[1].released.startswith('planet_name = ""')

    work = {
        "a": solutions(lesson, " A"),
        "pasted": solutions(lesson, "a") | {"planet_name": 'planet_name = "pasted"'},
        "borrower": solutions(lesson, "a"),
        "nameless": solutions(lesson, "a") | {"planet_name": 'planet_name = ""'},
    }
    notebooks = {student: submission(lesson, answers) for student, answers in work.items()}
    notebooks["old"] = submission(first, solutions(first, "old"))
    for student, notebook in notebooks.items():
        hand_in(course, student, notebook, "own.ipynb", "12-own")
    found = grade_class(course, lesson, feedback_page).results
    with open_roster(course) as roster:
        graded = {one.student: one for one in with_remarks(roster, lesson, found, {})}

    # The pasted `weight` is one edit from right. `load` is graded with the model `weight` of the planet named.
    assert {student: one.score for student, one in graded.items()} == {
        "a": 4, "pasted": 3, "borrower": 4, "nameless": None, "old": 4,
    }  # fmt: skip
    notes = {student: " ".join(one.notes) for student, one in graded.items()}
    assert 'The planet code "a" is also in the work of borrower' in notes["a"]
    assert "not their id" in notes["borrower"] and "not their id" not in notes["a"] + notes["pasted"]
    assert "names no planet" in notes["nameless"] and "another term's word" in notes["old"]
    assert results.load(course.records(lesson), "a").variant == Variant("a", "fall")


@pytest.mark.parametrize(("code", "variant"), [("s1", Variant("s1", "fall")), ("", None)])
def test_a_record_of_format_1_keeps_its_variant(tmp_path, code, variant):
    record = {"format": 1, "student": "s1", "status": "graded", "max_score": 70, "exercises": {}, "notes": []}
    save(tmp_path / "s1.json", json.dumps(record | {"casino_code": code, "casino_term": "fall"}))
    assert results.load(tmp_path, "s1") == results.Result("s1", "graded", 70, variant=variant)
