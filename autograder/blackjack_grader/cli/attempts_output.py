"""Attempts in the terminal."""

import textwrap
from collections.abc import Mapping
from datetime import UTC

from rich.console import Console
from rich.table import Table
from rich.text import Text

from blackjack_grader.attempts.deciding import explain
from blackjack_grader.attempts.lateness import Lateness
from blackjack_grader.attempts.rule import Verdict
from blackjack_grader.attempts.settling import settle
from blackjack_grader.attempts.store import Attempt
from blackjack_grader.attempts.terms import answers_in
from blackjack_grader.cli.output import grade_with_progress, moved_scores
from blackjack_grader.deadlines.times import show_length
from blackjack_grader.gradebook.marks import LessonMarks
from blackjack_grader.grading.attempt_scores import score_attempts, score_for_best
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.names import printable, short_list
from blackjack_grader.roster.roster import Roster


def regrade(roster: Roster, lesson: Lesson, before: Mapping[str, Verdict]) -> dict[str, Verdict]:
    """After a decision of the instructor's. The lesson is graded only if other work counts for somebody now."""
    verdicts = settle(roster, lesson)
    if score_for_best(roster.course, lesson, verdicts):
        verdicts = settle(roster, lesson)
    was = {id: one.counted.content for id, one in before.items() if one.counted}
    labels = {id: student.label for id, student in roster.students.items()}
    if changed := [id for id, one in verdicts.items() if one.counted and one.counted.content != was.get(id)]:
        roster.book.db.commit()
        graded = grade_with_progress(roster.course, lesson)
        who = short_list([labels[id] for id in changed])
        print(f"{lesson.name}: another attempt counts now, and was graded, for {who}.")
        for line in moved_scores(graded, labels):
            print(line)
    return verdicts


def show_attempts(roster: Roster, lesson: Lesson, verdicts: Mapping[str, Verdict]) -> None:
    if not verdicts:
        print(f"Nothing was handed in for {lesson.name}.")
        return
    course = roster.course
    scores = score_attempts(
        course, lesson, (attempt for one in verdicts.values() for attempt in one.attempts)
    )
    marks = LessonMarks(roster.book, lesson, course.config)
    for id, verdict in sorted(verdicts.items()):
        table = Table("", "Score", "Handed in", "From", "", box=None)
        table.columns[3].overflow = "fold"
        for number, attempt in enumerate(verdict.attempts, start=1):
            score, late = scores.get(attempt.content), verdict.clock.seconds_late(attempt)
            shown = "unreadable" if attempt.content in scores else "error"
            if score is not None:
                shown = f"{score:g} / {lesson.max_score:g}"
                if late and (lost := marks.penalty(id, score, late)):
                    shown += f", {round(score - lost, 2):g} after the penalty"
            cells = (
                str(number),
                shown,
                _when(verdict.clock, attempt),
                _source(attempt),
                _standing(verdict, attempt),
            )
            table.add_row(*map(Text, cells))
        print(roster.students[id].label)
        Console().print(table)
        for line in [explain(verdict, id, lesson, roster.students)] if verdict.doubt else verdict.cautions:
            print(f"  {line}")
        if verdict.doubt == "best" and len(verdicts) == 1:
            _show_written_answers(course, lesson, verdict)


def _show_written_answers(course: Course, lesson: Lesson, verdict: Verdict) -> None:
    """Those that differ among the attempts that may be the best."""
    answers = {
        verdict.number(one): answers_in(course, lesson, one)
        for one in verdict.attempts
        if one == verdict.counted or one in verdict.contenders
    }
    for slot in lesson.slots:
        texts = {number: each.get(slot.name, "(blank)") for number, each in answers.items()}
        if len(set(texts.values())) > 1:
            for number, text in texts.items():
                print(f"\n{slot.name} ({slot.points:g} points) in attempt {number}:")
                print(textwrap.indent(printable(text), "  "))
    print()


def _when(clock: Lateness, attempt: Attempt) -> str:
    if not (time := clock.handed_in(attempt)):
        return attempt.origin.time or ("marked late" if attempt.origin.late else "no time")
    late = clock.seconds_late(attempt)
    local = time.replace(tzinfo=UTC).astimezone(clock.order.zone or UTC)
    return f"{local:%Y-%m-%d %H:%M}" + (f", {show_length(late)} late" if late else "")


def _source(attempt: Attempt) -> str:
    origin = attempt.origin
    name = ", ".join(attempt.paths) or " ".join(filter(None, (origin.lms, origin.name))) or "submitted/"
    return f"{name}, as you edited it" if attempt.revision else name


def _standing(verdict: Verdict, attempt: Attempt) -> str:
    if attempt in verdict.rivals:
        return "whose?"
    if attempt == verdict.counted and verdict.doubt in ("", "time"):
        return "counts, as you chose" if attempt.chosen else "counts"
    if verdict.doubt == "best" and (attempt == verdict.counted or attempt in verdict.contenders):
        return "best?"
    return "moved out" if attempt.withdrawn else ""
