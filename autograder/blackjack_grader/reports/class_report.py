"""Writes reports/<lesson>.html, and counts the mistakes that a class made."""

import statistics
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from blackjack_course.checks.diagnosis.verdict import MARKS
from blackjack_course.checks.running.crashes import shorten
from blackjack_course.errors import InputError
from blackjack_course.files.saving import save
from blackjack_grader.grading import autograded
from blackjack_grader.grading.autograded import KEY
from blackjack_grader.grading.status import MEANINGS, TESTS_CHANGED, StudentStatus, statuses
from blackjack_grader.intake.choosing import FURTHER_DOWN
from blackjack_grader.intake.editions import ADDED_LATER
from blackjack_grader.intake.finding import NOT_USED
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.results import Result
from blackjack_grader.model.safe_html import INLINE_PICTURE
from blackjack_grader.reports import pages, summary
from blackjack_grader.reports.identical import identical_files
from blackjack_grader.reports.sections import own_cell
from blackjack_grader.reports.similarity import LONGEST_COMPARED, Answer, find_similar
from blackjack_grader.roster.roster import Roster

HEADLINED = 3
EXAMPLES_TRIED = 8
LONGEST_EXAMPLE = 1500
STRUGGLING = 0.4


@dataclass(frozen=True)
class Topic:
    """A mistake, with one student's answer that shows it."""

    about: summary.Mistake
    code: str
    detail: str
    students: list[str]


@dataclass(frozen=True)
class MistakeCount:
    """`count` of the `out_of` graded submissions got this hint, in these exercises. A group's counts once."""

    heading: str
    exercises: tuple[str, ...]
    count: int
    out_of: int


def commonest_mistakes(roster: Roster, lesson: Lesson) -> list[MistakeCount]:
    """The mistakes that have a hint, commonest first, with no student's name. Empty if nothing is graded."""
    works = _results([one for one in statuses(roster, lesson) if not one.shared_from], lesson)
    return [
        MistakeCount(one.sentence, tuple(one.exercises), len(one.students), len(works))
        for one in summary.mistakes(works)
        if one.hint
    ]


def write_report(roster: Roster, lesson: Lesson) -> Path:
    course, everybody = roster.course, statuses(roster, lesson)
    if not any(one.result for one in everybody):
        raise InputError(
            f"Nothing of {lesson.name} has been graded as the lesson now stands. "
            f"First: blackjack-teach grade {lesson.name}"
        )
    graded = [one for one in everybody if one.marks]
    results = _results(graded, lesson)
    # A group hands in one piece of work, under its author's id.
    works = _results([one for one in graded if not one.shared_from], lesson)
    answers = {
        (answer.student, answer.exercise): answer for one in works for answer in _answers(course, lesson, one)
    }
    labels = {one.student.id: one.student.label for one in everybody}
    topics = [
        Topic(about, *_example(answers, about), [labels[id] for id in about.students])
        for about in summary.mistakes(works)
    ]
    exercises = summary.exercises(lesson, works)
    first_topics = topics[:HEADLINED]
    if exercises:
        # Failures in the hardest exercise may be spread over many mistakes, none of them among the commonest.
        hardest = min(exercises, key=lambda exercise: exercise.pass_rate).name
        worst = [topic for topic in topics if hardest in topic.about.exercises][:1]
        first_topics += [topic for topic in worst if topic not in first_topics]
    scores = [result.score or 0.0 for result in results]
    struggling = {one.student for one in results if (one.score or 0) < STRUGGLING * lesson.max_score}
    page = pages.render(
        "report.html",
        title=f"{lesson.title}: class report",
        lesson=lesson,
        enrolled=sum(one.status != "excused" for one in everybody),
        works=len(works),
        scores=scores,
        median=statistics.median(scores) if scores else 0,
        mean=statistics.fmean(scores) if scores else 0,
        spread=summary.spread(results),
        exercises=exercises,
        first_topics=first_topics,
        other_topics=[topic for topic in topics if topic not in first_topics],
        symbols=MARKS,
        cases=_cases(everybody),
        unmarked=[one for one in everybody if one.status == "unmarked"],
        missing=[one for one in everybody if one.status == "missing"],
        similar=find_similar(lesson, answers.values()),
        identical=identical_files(course, lesson, [one.student for one in works]),
        labels=labels,
        struggling=[one for one in graded if one.student.id in struggling],
        struggling_share=STRUGGLING,
        outdated=sum(TESTS_CHANGED in one.cautions for one in everybody),
        doubts=roster.doubts(),
    )
    save(path := course.root / "reports" / f"{lesson.name}.html", page)
    return path


def _results(students: Sequence[StudentStatus], lesson: Lesson) -> list[Result]:
    return [summary.overridden(one.result, one.marks, lesson) for one in students if one.result and one.marks]


def _answers(course: Course, lesson: Lesson, result: Result) -> Iterator[Answer]:
    wanted = {slot.name for slot in lesson.slots if slot.role in ("answer", "manual") and not slot.is_warm_up}
    notebook = autograded.read(course.autograded(lesson, result.student)) or {"cells": []}
    for cell in notebook["cells"]:
        name = cell["metadata"].get("nbgrader", {}).get("grade_id")
        if name in wanted and cell["metadata"].get(KEY, {}).get("own"):
            own, part = own_cell(cell), result.exercises.get(name)
            text = INLINE_PICTURE.sub("attachment:picture", own.text)[:LONGEST_COMPARED]
            wrong = bool(part and part.outcome in ("wrong", "crashed"))
            diagnosed = bool(part and any(not one.general for one in summary.hinted_parts(part)))
            yield Answer(result.student, name, text, own.is_code, wrong, diagnosed)


def _cases(everybody: Sequence[StudentStatus]) -> list[tuple[str, str, str]]:
    """Who, what and why, for each submission that needs more than its written answer marked."""
    cases = [
        (one.student.label, str(status), " ".join(one.notes))
        for status in MEANINGS
        for one in everybody
        if one.status == status and status not in ("unmarked", "missing", "excused")
    ]
    for one in (one for one in everybody if one.marks and one.result and not one.shared_from):
        assert one.result
        forbidden_call = [name for name, part in one.result.exercises.items() if "borrowed" in part.headline]
        signs = ["hidden tests", "copies of the lesson", ADDED_LATER]
        if (one.result.score or 0) < one.result.max_score:
            signs += [FURTHER_DOWN, NOT_USED]
        reasons = [
            *(caution for caution in one.cautions if caution != TESTS_CHANGED),
            *(note for note in one.result.notes if any(sign in note for sign in signs)),
            *(f"The answer to {name} calls the course's own version." for name in forbidden_call),
        ]
        if reasons:
            cases.append((one.student.label, one.status, " ".join(reasons)))
    return cases


def _example(answers: Mapping[tuple[str, str], Answer], about: summary.Mistake) -> tuple[str, str]:
    """Of a few answers, the one of middle length, which is seldom an odd one; and what it got wrong."""
    examples = []
    for one in about.occurrences[:EXAMPLES_TRIED]:
        answer = answers.get((one.student, one.exercise))
        examples.append((shorten(answer.text, LONGEST_EXAMPLE) if answer else "", one.detail))
    shown = [example for example in examples if example[0]] or examples
    return sorted(shown, key=lambda example: len(example[0]))[len(shown) // 2]
