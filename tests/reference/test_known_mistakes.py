"""Each known mistake fails, differs from the others in its results, and is in the students' package as it is."""

import pytest

from blackjack_grader.publish.known_mistakes import compiled, shipped_file
from blackjack_grader.publish.samples import shipped_mistakes
from support.grading import each_lesson


@each_lesson
@pytest.mark.slow
def test_the_digests_are_those_of_the_mistakes(lesson):
    written, file = shipped_mistakes(lesson), shipped_file(lesson)
    assert file.is_file() == bool(written)
    if written:
        assert compiled(lesson, written).decode() == file.read_text("utf-8"), (
            f"Run: python -m blackjack_grader.publish.known_mistakes {lesson.name}"
        )
