"""When the best attempt counts, a student has a score only if no marks could make another attempt better."""

from itertools import product
from types import SimpleNamespace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from nbformat import reads, v4

from blackjack_grader.attempts.best import Ranking
from blackjack_grader.attempts.terms import CountingRules
from blackjack_grader.model.lesson import as_bytes
from support.downloads import blackboard
from support.grading import solved
from support.instructor import export, teach
from support.term import WRITTEN, download, mark_by_hand

NO_ZONE = {"zone": "zone = 1"}
NO_VALUES = {"is_valid": "is_valid = 1"}


def work(answer="", **code):
    return solved(**code | ({WRITTEN.name: answer} if answer else {}))


def with_a_note(notebook, text):
    notebook = reads(notebook.decode(), 4)
    place = [cell.metadata.get("nbgrader", {}).get("grade_id") for cell in notebook.cells].index(WRITTEN.name)
    notebook.cells.insert(place + 1, v4.new_markdown_cell(text))
    return as_bytes(notebook)


def outcomes(course):
    rows = export(course)[0]
    return {
        id: row["status"] if row["status"] == "unsettled" else float(row["score"]) for id, row in rows.items()
    }


@pytest.mark.slow
def test_written_answers_that_could_change_the_best_hold_the_student(course):
    tries = {
        "same": [work("Aces."), work("Aces. ", **NO_ZONE)],
        "added": [work(), work("Aces.")],
        "deleted": [work("Aces."), work()],
        "far": [work(), work("Aces.", **NO_VALUES)],
        "revised": [work("Aces."), work("Kings.")],
        "worse": [work("Aces."), work("Kings.")],
        "nearby": [with_a_note(work(), "Aces."), with_a_note(work(), "Kings.")],
    }
    files = {}
    for student, notebooks in tries.items():
        for day, notebook in enumerate(notebooks, start=1):
            files |= blackboard(student, f"2027-02-0{day}-12-00-00", notebook)
    teach(course, "attempts --count best")
    rows = teach(course, "grade 01 --json", download(course.root.parent, files)).json
    assert [row["student"] for row in rows if row["score"] is None] == ["nearby", "revised", "worse"]

    for student, mark in {"same": 3, "added": 3, "deleted": 3, "revised": 10, "worse": 4}.items():
        mark_by_hand(course, student, mark)
    settled = {"same": 93, "added": 93, "deleted": 93, "far": 90, "revised": 100, "nearby": "unsettled"}
    assert outcomes(course) == settled | {"worse": "unsettled"}
    assert "could put attempt 1 ahead" in export(course)[1]
    assert "in attempt 1: Aces." in " ".join(teach(course, "attempts 01 worse").out.split())

    teach(course, "attempts 01 worse --use 1")
    mark_by_hand(course, "worse", 8)
    assert outcomes(course) == settled | {"worse": 98}


POINTS = {"a": 3, "b": 6}
TEXTS = st.dictionaries(st.sampled_from(sorted(POINTS)), st.sampled_from("xy"))


@settings(max_examples=300, derandomize=True)
@given(st.lists(st.tuples(st.integers(10, 20), st.integers(0, 2), TEXTS), min_size=2, max_size=4))
def test_an_attempt_is_a_contender_exactly_if_some_marks_put_it_ahead(rows):
    attempts = [
        SimpleNamespace(content=n, score=score, late=late, texts=texts)
        for n, (score, late, texts) in enumerate(rows)
    ]
    terms = CountingRules(
        penalty=lambda student, points, late: points * late / 4,
        scores={one.content: one.score for one in attempts},
        written_points=POINTS,
        written_answers=lambda one: one.texts,
    )
    ranking = Ranking(attempts, "s", SimpleNamespace(seconds_late=lambda one: one.late), terms)
    answers = list(product(POINTS, "xy"))
    markings = [
        dict(zip(answers, marks, strict=True))
        for marks in product(*((0, POINTS[name]) for name, _ in answers))
    ]

    def total(one, marks):
        return (one.score + sum(marks[answer] for answer in one.texts.items())) * (1 - one.late / 4)

    for leader in ranking.best():
        ahead = [one for one in attempts if any(total(one, each) > total(leader, each) for each in markings)]
        assert ranking.contenders(leader, {}) == ahead
