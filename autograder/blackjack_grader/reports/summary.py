"""The figures of the class report. They count autograded points only, so they stand before marking."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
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
class Occurrence:
    """One student's failed answer to one exercise. `detail` is the case that shows the mistake."""

    student: str
    exercise: str
    detail: str
    points_lost: float


@dataclass(frozen=True)
class Mistake:
    """Answers that got one hint, in any exercise.

    A `general` hint is advice, such as a case's own. Without a hint, the answers share only `outcome`.
    """

    hint: str
    general: bool
    outcome: str
    occurrences: tuple[Occurrence, ...]

    @property
    def students(self) -> list[str]:
        return list(dict.fromkeys(one.student for one in self.occurrences))

    @property
    def exercises(self) -> list[str]:
        return list(dict.fromkeys(one.exercise for one in self.occurrences))

    @property
    def sentence(self) -> str:
        """The hint with a capital, unless it starts with a name from the code."""
        first = self.hint.partition(" ")[0]
        is_word = first.isalpha() and first not in (*self.exercises, "print", "input")
        return self.hint[0].upper() + self.hint[1:] if is_word else self.hint

    @property
    def points_lost(self) -> float:
        return sum(one.points_lost for one in self.occurrences)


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


def hinted_parts(answer: ExerciseResult) -> list[GroupResult | ExerciseResult]:
    """The answer and its groups that have a hint.

    Advice counts only where no hint names a mistake, and not for a crash, where it says how to read an error.
    """
    parts: list[GroupResult | ExerciseResult] = [answer, *answer.groups]
    hinted = [part for part in parts if part.hint]
    return [part for part in hinted if not part.general] or (hinted if answer.outcome == "wrong" else [])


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


def mistakes(results: Sequence[Result]) -> list[Mistake]:
    """The commonest first. Those without a hint come last, since they need not be one mistake."""
    found: dict[tuple[str, ...], Mistake] = {}
    occurrences: dict[tuple[str, ...], dict[tuple[str, str], Occurrence]] = defaultdict(dict)
    for result in results:
        for name, answer in result.exercises.items():
            if answer.outcome not in ("wrong", "crashed") or answer.headline == OVERRIDDEN:
                continue
            for part in hinted_parts(answer) or [replace(answer, hint="")]:
                key = _key(name, answer.outcome, part)
                found.setdefault(key, Mistake(part.mistake or part.hint, part.general, answer.outcome, ()))
                lost = answer.max_score - answer.score
                occurrence = Occurrence(result.student, name, part.detail or answer.headline, lost)
                occurrences[key].setdefault((result.student, name), occurrence)
    whole = [replace(one, occurrences=tuple(occurrences[key].values())) for key, one in found.items()]
    return sorted(whole, key=lambda one: (not one.hint, -len(one.students), -one.points_lost, one.exercises))


def _key(exercise: str, outcome: str, part: GroupResult | ExerciseResult) -> tuple[str, ...]:
    """Equal for those who made the same mistake."""
    if not part.hint:
        return exercise, outcome
    if part.mistake:
        return (part.mistake,)
    # A hint may quote the student's own figures, or the number of their line.
    wording = re.sub(r"-?\d+[.,]\d+|(?<=line )\d+", "#", part.hint)
    return (exercise, wording) if part.general else (wording,)
