"""The figures of the class report. They count autograded points only, so they stand before anybody has marked."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.results import ExerciseResult, Result

OUTCOMES = ("passed", "wrong", "crashed", "untried")
BANDS = 10


@dataclass(frozen=True)
class Exercise:
    name: str
    max_score: float
    mean: float
    outcomes: dict[str, int]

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
            found.append(
                Exercise(test.exercise, test.points, mean, {name: outcomes[name] for name in OUTCOMES})
            )
    return found


def misunderstandings(results: Sequence[Result]) -> list[Misunderstanding]:
    """The commonest first. Those that no hint names come last, since they need not be one mistake."""
    groups: dict[tuple[str, str, str], dict[str, ExerciseResult]] = defaultdict(dict)
    for result in results:
        for name, answer in result.exercises.items():
            if answer.outcome in ("wrong", "crashed"):
                # A hint may quote the student's own figures.
                wording = re.sub(r"\d+[.,]\d+", "#", answer.hint)
                groups[name, wording, "" if wording else answer.outcome][result.student] = answer
    found = []
    for (name, _, _), answers in groups.items():
        first = next(iter(answers.values()))
        found.append(Misunderstanding(name, first.outcome, first.hint, answers))
    return sorted(found, key=lambda one: (not one.hint, -len(one.answers), -one.points_lost, one.exercise))
