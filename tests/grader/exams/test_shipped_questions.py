import os
import random
import re
from collections import Counter

import pytest
from scipy.stats import chisquare

from blackjack_grader.exams.questions.choices import choose, meaning
from blackjack_grader.exams.questions.drawing import draw_version
from blackjack_grader.exams.questions.kinds import kinds_of
from blackjack_grader.model.course import Course
from support.exam_questions import right_choices
from support.paths import ROOT

VERSIONS = int(os.environ.get("BLACKJACK_TEST_VERSIONS", 40))
COURSE = Course.open(ROOT)
LESSONS = [lesson for lesson in COURSE.lessons if not lesson.name.startswith("00")]


@pytest.mark.sweep
@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.name)
def test_each_version_has_one_right_choice_and_no_letter_is_a_good_guess(lesson):
    kinds, letters = kinds_of(COURSE, lesson), Counter()
    assert any(kind.template.can_be_own for kind in kinds)
    if not lesson.variants:
        assert len({kind.template.name for kind in kinds}) >= 5
        assert {"output", "faulty line", "exposing test", ""} <= {kind.template.ask for kind in kinds}
    for kind in kinds:
        rng = random.Random(kind.id + kind.template.ask)
        count = VERSIONS // 8 if kind.template.chart else VERSIONS
        versions = [draw_version(kind, rng).shuffled(rng) for _ in range(count)]
        for question in versions:
            key = question.choices[question.right]
            assert len(set(map(meaning, question.choices))) == len(question.choices) == 4, question
            if kind.template.ask:
                assert right_choices(question) == [question.right], question
            else:
                # The worked answer reaches the key by its own steps.
                sizes = {abs(each) for each in meaning(question.worked) if isinstance(each, float)}
                numbers = [abs(each) for each in meaning(key) if isinstance(each, float)]
                assert sizes.issuperset(filter(None, numbers[:1])), question
            assert not re.search(
                r"\S  +\S|\w \+1|if (True|False)", "\n".join([question.code, *question.choices])
            ), question
            assert bool(question.picture) == bool(question.picture_alt)
            assert all(
                text.count("`") % 2 == 0 for text in (question.text, question.worked, *question.choices)
            )
            assert not re.search(r"\.\d{6}", question.text + question.code + " ".join(question.choices)), (
                question
            )
        letters.update(question.right for question in versions)
        if not kind.template.chart:
            keys = Counter(question.choices[question.right] for question in versions)
            assert keys.most_common(1)[0][1] < 0.75 * count, (kind.id, keys)
            assert len({(each.text, each.code, frozenset(each.choices)) for each in versions}) >= 15, kind.id
    assert len(letters) == 4 and chisquare(list(letters.values())).pvalue > 1e-4


def test_the_middle_number_is_no_better_a_guess_than_another():
    rng, places = random.Random(0), Counter()
    for _ in range(400):
        choices = choose("10", map(str, rng.sample([7, 8, 9, 11, 12, 13, 10.0], 7)), rng)
        places[sorted(choices, key=float).index("10")] += 1
    assert places[1] + places[2] < 0.8 * 400 and min(places[0], places[3]) > 30


@pytest.mark.parametrize(
    "pair", [("2", "2.0"), ("1/2", "2 / 4"), ("−0.0", "0"), ("`[1 2]`", "[1, 2]"), ("1,000", "1000")]
)
def test_choices_that_differ_only_in_form_count_as_one(pair):
    assert meaning(pair[0]) == meaning(pair[1])
