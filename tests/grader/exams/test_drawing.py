from dataclasses import asdict

import pytest

from blackjack_course.errors import InputError
from blackjack_grader.exams.questions import Question, draw_papers, draw_pools
from blackjack_grader.publish.samples import generated_class


def test_papers_have_the_same_kinds_and_a_quarter_on_own_code(course):
    for lesson in course.lessons:
        for student, notebook in generated_class(lesson, 4).items():
            course.submitted(lesson, student).mkdir(parents=True)
            (course.submitted(lesson, student) / lesson.path.name).write_bytes(notebook)
    students = ["sample-01", "sample-02", "sample-04", "absent"]
    papers = draw_papers(course, course.lessons, 12, students, 2, "seed")

    assert list(papers) == [*students, "spare-1", "spare-2"]
    assert len({tuple(question.kind for question in paper) for paper in papers.values()}) == 1
    assert len({tuple(question.text + question.code for question in paper) for paper in papers.values()}) == 6
    assert [question.lesson for question in papers["absent"]] == ["01-advisor"] * 6 + ["02-hands"] * 6
    own = {name: sum(question.is_own for question in paper) for name, paper in papers.items()}
    assert [own[name] for name in ("sample-01", "sample-04", "absent", "spare-1")] == [3, 0, 0, 0]
    assert all(Question.from_dict(asdict(question)) == question for question in papers["sample-01"])
    assert draw_papers(course, course.lessons, 12, students, 2, "seed") == papers


def test_a_kind_that_comes_twice_has_other_versions(course):
    pools = draw_pools(course, course.lessons[:1], 25, 3, 0)
    versions = [
        (each.kind, each.text, each.code, each.choices[each.right]) for pool in pools for each in pool
    ]
    assert len(set(versions)) == len(versions) == 75
    assert not any(question.is_own for pool in pools for question in pool)


@pytest.mark.parametrize("count", [0, -1, 101])
def test_the_number_of_questions_is_limited(course, count):
    with pytest.raises(InputError, match="from 1 to 100 questions"):
        draw_pools(course, course.lessons, count, 1, 0)
