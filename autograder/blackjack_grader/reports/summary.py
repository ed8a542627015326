"""The figures of the class report. They count autograded points only, so they stand before marking."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from blackjack_grader.gradebook.marks import Marks
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.results import ExerciseResult, GroupResult, Result

OUTCOMES = ("passed", "wrong", "crashed", "untried")
BANDS = 10
OVERRIDDEN = "a marker set its points"


@dataclass(frozen=True)
class Group:
    """A part of an exercise's score: of the students who tried the exercise, how many lost points on it."""

    name: str
    max_score: float
    tried: int
    lost: int


@dataclass(frozen=True)
class Exercise:
    name: str
    max_score: float
    mean: float
    outcomes: dict[str, int]
    groups: tuple[Group, ...] = ()

    @property
    def students(self) -> int:
        return sum(self.outcomes.values())

    @property
    def pass_rate(self) -> float:
        return self.outcomes["passed"] / self.students


@dataclass(frozen=True)
class Misunderstanding:
    """Answers to one exercise that got one hint. Without a hint, `hint` is empty and they share only `outcome`."""

    exercise: str
    outcome: str
    hint: str
    answers: dict[str, ExerciseResult]

    @property
    def sentence(self) -> str:
        """The hint with a capital, unless it starts with a name from the code."""
        first = self.hint.partition(" ")[0]
        is_word = first.isalpha() and first not in (self.exercise, "print", "input")
        return self.hint[0].upper() + self.hint[1:] if is_word else self.hint

    @property
    def points_lost(self) -> float:
        return sum(answer.max_score - answer.score for answer in self.answers.values())


def overridden(result: Result, marks: Marks, lesson: Lesson) -> Result:
    """With the points that a marker has set in place of the grader's. Extra credit is left out."""
    parts = dict(result.exercises)
    for test in lesson.tests:
        part, mark = parts.get(test.exercise), marks.cells.get(test.name)
        if not part or not mark or mark.manual is None or mark.manual == part.score:
            continue
        if mark.manual >= part.max_score:
            groups = tuple(replace(group, score=group.max_score) for group in part.groups)
            part = ExerciseResult(part.score, part.max_score, "", "passed", groups=groups)
        elif part.outcome in ("passed", "untried") and (mark.manual or part.outcome == "passed"):
            part = ExerciseResult(part.score, part.max_score, "", "wrong", OVERRIDDEN)
        parts[test.exercise] = replace(part, score=min(mark.manual, part.max_score))
    return replace(result, exercises=parts)


def diagnoses(answer: ExerciseResult) -> dict[str, ExerciseResult]:
    """By each hint that names a mistake: the answer, with the case that shows that mistake."""
    found = {}
    parts: list[GroupResult | ExerciseResult] = [*reversed(answer.groups), answer]
    for part in parts:
        if part.hint and not part.general:
            found[part.hint] = replace(answer, hint=part.hint, detail=part.detail)
    return found


def spread(results: Sequence[Result]) -> list[int]:
    """How many scored in each tenth of the points, and then how many scored them all."""
    bands = Counter(
        int(round(BANDS * (one.score or 0) / one.max_score, 6)) for one in results if one.max_score
    )
    return [bands[band] for band in range(BANDS + 1)]


def exercises(lesson: Lesson, results: Sequence[Result]) -> list[Exercise]:
    found = []
    for test in lesson.tests:
        if answers := [one.exercises[test.exercise] for one in results if test.exercise in one.exercises]:
            outcomes = Counter(answer.outcome for answer in answers)
            mean = sum(answer.score for answer in answers) / len(answers)
            counts = {name: outcomes[name] for name in OUTCOMES}
            found.append(Exercise(test.exercise, test.points, mean, counts, _groups(answers)))
    return found


def _groups(answers: Sequence[ExerciseResult]) -> tuple[Group, ...]:
    by_name = defaultdict(list)
    for answer in answers:
        for group in answer.groups if answer.outcome != "untried" else ():
            by_name[group.name].append(group)
    tried = sum(bool(answer.groups) and answer.outcome != "untried" for answer in answers)
    return tuple(
        Group(name, max(one.max_score for one in same), tried, sum(one.score < one.max_score for one in same))
        for name, same in by_name.items()
    )


def misunderstandings(
    results: Sequence[Result], repeats: Collection[tuple[str, str]] = ()
) -> list[Misunderstanding]:
    """The commonest first. Those that no hint names come last, since they need not be one mistake.

    `repeats` are the students and exercises to leave out, so that answers that are alike count once.
    """
    groups: dict[tuple[str, str, str], dict[str, ExerciseResult]] = defaultdict(dict)
    for result in results:
        for name, answer in result.exercises.items():
            failed = answer.outcome in ("wrong", "crashed") and answer.headline != OVERRIDDEN
            if not failed or (result.student, name) in repeats:
                continue
            for hint, shown in (diagnoses(answer) or {"": replace(answer, hint="")}).items():
                # A hint may quote the student's own figures.
                wording = re.sub(r"\d+[.,]\d+", "#", hint)
                groups[name, wording, "" if wording else answer.outcome][result.student] = shown
    found = []
    for (name, _, _), answers in groups.items():
        first = next(iter(answers.values()))
        found.append(Misunderstanding(name, first.outcome, first.hint, answers))
    return sorted(found, key=lambda one: (not one.hint, -len(one.answers), -one.points_lost, one.exercise))
