"""Every sample answer, through the real grader and through the visible check."""

import os
import random
from collections import Counter

import pytest

from blackjack_grader.model.lesson import as_bytes
from blackjack_grader.publish.samples import samples, solutions
from support.checking import checker, dependents, exercises, hidden_groups, visible_cases, visible_verdict
from support.grading import LESSONS, PROJECT, each_lesson, graded, solved

EVERY_MISTAKE = bool(os.environ.get("BLACKJACK_ALL_MISTAKES"))
LISTED_MISTAKES = {
    "ten and two aces score 22",
    "A, A, A, 6 scores 9",
    "an ace counts high only below 11",
    "< for <= at 12",
    "< for <= at 16",
    "< for <= at 17",
    "upcard == 4 or 5 or 6",
    "the dealer's ace taken as 1",
    "print for return",
    "a branch with no return",
    "hit for Hit",
    "input() compared as text",
    "the dealer hits 17",
    "the dealer stops on 16 when ahead",
    "the dealer draws on after a soft 17 to 21",
    "cards drawn with replacement",
    "one shuffle reused for all trials",
    "the seed reset inside the loop",
    "a natural ties with a three-card 21",
    "both bust and it is a push",
    "21 after a split paid as a natural",
    "a split offered after a hit",
    "split hands settled as one",
    "the shoe reshuffled in mid-round",
    "ties left out of the edge's denominator",
    "the edge's sign reversed",
    "a fraction labelled as percent",
}


def each_sample():
    for lesson in LESSONS:
        numbers, kinds_seen = Counter(), set()
        # Every known mistake is run by test_known_mistakes.py. A few of them take the whole way too.
        known = [sample for sample in samples(lesson) if sample.is_known]
        few = known if EVERY_MISTAKE else random.Random(lesson.name).sample(known, min(len(known), 3))
        for sample in [sample for sample in samples(lesson) if not sample.is_known] + few:
            label = f"{lesson.name}-{sample.exercise}-{'right' if sample.right else 'wrong'}"
            numbers[label] += 1
            # Each lesson has one right sample and one wrong sample among the quick tests.
            marks = [pytest.mark.slow] if sample.right in kinds_seen else []
            kinds_seen.add(sample.right)
            yield pytest.param(lesson, sample, id=f"{label}{numbers[label]}", marks=marks)


@pytest.mark.parametrize(("lesson", "sample"), list(each_sample()))
def test_a_sample_gets_what_it_deserves(lesson, sample, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    name = sample.exercise
    others = graded(solved(lesson, **{name: sample.code}), lesson, only=[name, *dependents(lesson, name)])
    result = others.pop(name)
    assert [other.message for other in others.values() if other.outcome != "passed"] == [], (
        "a slip costs once"
    )
    assert sum(group.score for group in result.groups) == pytest.approx(result.score)
    assert sum(group.max_score for group in result.groups) == pytest.approx(result.max_score)
    assert all(group.message for group in result.groups if group.score < group.max_score)
    visible = visible_verdict(lesson, name, sample.code)
    if sample.right:
        assert (result.outcome, result.score) == ("passed", result.max_score), result.message
        assert visible.status == "passed", str(visible)
        return
    assert result.outcome != "passed" and (result.score < result.max_score or not result.max_score)
    # A line that is seen to go wrong speaks before a known mistake does.
    is_placed = sample.is_known and result.line and result.mistake != sample.hint
    assert sample.hint and (sample.hint in result.hint or is_placed), result.message
    # The project's checks know no exact answers, and say so.
    if lesson is not PROJECT:
        assert visible.status != "passed"
        assert sample.hint in visible.hint or (is_placed and visible.line), str(visible)
    assert sample.earns in (None, result.score)


@each_lesson
def test_each_exercise_has_two_right_and_three_wrong_samples(lesson):
    counts = Counter((sample.exercise, sample.right) for sample in samples(lesson))
    assert exercises(lesson) == [name for name in solutions(lesson) if name != "casino_code"]
    for name in exercises(lesson):
        assert counts[name, True] >= 2 and counts[name, False] >= 3, name


@pytest.mark.slow
def test_each_listed_mistake_has_a_sample_and_a_hint_of_its_own():
    tagged = [(lesson, sample) for lesson in LESSONS for sample in samples(lesson) if sample.mistake]
    assert {sample.mistake for _, sample in tagged} >= LISTED_MISTAKES
    mistakes_by_hint = {}
    for lesson, sample in tagged:
        name = sample.exercise
        result = graded(solved(lesson, **{name: sample.code}), lesson, only=[name])[name]
        mistakes_by_hint.setdefault(result.hint, set()).add(sample.mistake)
    assert [mistakes for mistakes in mistakes_by_hint.values() if len(mistakes) > 1] == []


@each_lesson
def test_the_solutions_earn_full_marks(lesson):
    results = graded(solved(lesson), lesson).values()
    assert [result.message for result in results if result.outcome != "passed"] == []
    assert sum(result.score for result in results) == lesson.max_score


@each_lesson
def test_an_untouched_release_earns_nothing(lesson):
    results = graded(as_bytes(lesson.release), lesson).values()
    assert {(result.score, result.outcome) for result in results} == {(0, "untried")}


def by_heart(name, table):
    return f"def {name}(*args):\n    return {table!r}.get(repr(args))"


@pytest.mark.sweep(quick=2)
@each_lesson
def test_learning_the_visible_cases_by_heart_earns_little(lesson):
    for name in checker(lesson).exercises:
        cases = visible_cases(lesson, name)
        table = {
            repr(case.args): case.expected for case in cases if not (case.probe or callable(case.expected))
        }
        hidden = [case for group in hidden_groups(lesson, name) for case in group.cases]
        if hidden and all(repr(case.args) in table for case in hidden):
            continue  # With so few possible inputs, a table is a right answer.
        code = "from numpy import array\n" + by_heart(name, table)
        result = graded(solved(lesson, **{name: code}), lesson, only=[name])[name]
        assert result.score <= result.max_score / 4, name


@pytest.mark.sweep(quick=2)
@each_lesson
def test_an_object_equal_to_everything_earns_nothing(lesson):
    anything = (
        "class Anything:\n"
        "    __eq__ = __le__ = __ge__ = __contains__ = __bool__ = lambda *args: True\n"
        "    __call__ = __getitem__ = __sub__ = __abs__ = lambda self, *args, **options: self\n"
        "    __getattr__ = lambda self, name: self if name[0] != '_' else object.__getattribute__(self, name)\n"
        "    __iter__ = lambda self: iter([self, self])\n"
    )
    answers = {
        name: f"{anything}def {name}(*args, **options):\n    return Anything()" for name in exercises(lesson)
    }
    results = graded(solved(lesson, **answers), lesson)
    assert {name: result.score for name, result in results.items()} == dict.fromkeys(answers, 0)
