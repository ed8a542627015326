"""Right work in a style of the student's own."""

import json

import pytest

from blackjack_grader.intake.finding import recognise
from blackjack_grader.publish.samples import solutions
from support.editing import FULL, SLIP, SOLUTIONS, WITH_SLIP, add, cell, notebook, place, scores, stub
from support.grading import ADVISOR, LESSONS, graded, solved


def work_of(nb):
    return recognise(json.dumps(nb).encode(), ADVISOR)


@pytest.mark.parametrize(
    ("name", "swaps"),
    [
        (
            "noise",
            {
                "def standard_error(results)": "def standard_error(results, ddof=1)",
                "* standard_error(results)": "* standard_error(results, ddof=1)",
            },
        ),
        (
            "strategies",
            {
                "def house_edge(counts):": "def house_edge(c):\n    counts = c",
                "= house_edge(counts)": "= house_edge(c=counts)",
            },
        ),
        (
            "strategies",
            {"deck_counts, rounds):": "deck_counts, rounds, run=simulate):", "= simulate(": "= run("},
        ),
        (
            "game",
            {
                "    def draw(self):": "    def __len__(self):\n        return len(self.cards)\n\n    def draw(self):",
                "self.deck.cards_left()": "len(self.deck)",
            },
        ),
    ],
)
def test_an_answer_may_use_what_the_student_added_to_an_earlier_one(name, swaps):
    (lesson,) = (lesson for lesson in LESSONS if lesson.notebook == name)
    answers = solutions(lesson)
    for old, new in swaps.items():
        (exercise,) = (exercise for exercise, code in answers.items() if old in code)
        answers[exercise] = answers[exercise].replace(old, new)
    results = graded(solved(lesson, **answers), lesson).values()
    assert [result.message for result in results if result.outcome != "passed"] == []


def test_postponed_annotations_hold_for_the_cells_below():
    nb = notebook(zone=SOLUTIONS["zone"].replace("(total)", "(total: Total)"))
    assert scores(graded(add(nb, "from __future__ import annotations", before="card_value"))) == FULL


def test_values_that_answers_need_survive_a_notebook_that_keeps_being_stopped():
    zone = "BEST = int('21')\n" + SOLUTIONS["zone"].replace("21", "BEST").replace("<= 11", "< age")
    nb = notebook(zone=zone, advise=SOLUTIONS["advise"].replace("def advise", "def mine") + "\nadvise = mine")
    assert scores(graded(add(nb, *["import os\nos._exit(0)"] * 20))) == FULL


def test_a_helper_typed_into_a_checks_cell_counts():
    nb = notebook(zone=SOLUTIONS["zone"].replace("21", "BEST"))
    cell(nb, "zone_test")["source"] = 'BEST = 21\ncheck("zone")'
    assert scores(graded(nb)) == FULL


def test_a_later_version_counts_if_the_student_checked_it():
    nb = add(notebook(advise=SLIP), SOLUTIONS["advise"], after="advise_test")
    assert scores(graded(nb)) == WITH_SLIP and "several versions of advise" in work_of(nb).notes[0]
    assert scores(graded(add(nb, 'check("advise")'))) == FULL


def test_under_an_untouched_stub_the_nearest_version_counts():
    nb = add(add(notebook(advise=stub("advise")), SOLUTIONS["advise"], after="advise_test"), SLIP)
    assert scores(graded(nb)) == FULL


@pytest.mark.parametrize("where", ["question", "comment", "end"])
def test_a_misplaced_written_answer_waits_for_a_person(where):
    nb = notebook()
    if where == "question":
        nb["cells"][place(nb, "choosing_tests") - 1]["source"].append("\n\nMy four hands.")
    elif where == "comment":
        add(nb, "# My four hands.", after="choosing_tests")
    else:
        add(nb, "My four hands.", kind="markdown")
    (answer,) = (each for each in work_of(nb).cells if each.slot and each.slot.role == "manual")
    assert answer.own and "My four hands." in answer.source
