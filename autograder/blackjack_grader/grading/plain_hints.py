"""Hints for ordinary nbgrader tests that fail. They never change a score."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from blackjack_course.checks.diagnosis import repairs
from blackjack_course.checks.diagnosis.diagnosing import LEAST_STRENGTH
from blackjack_course.checks.diagnosis.hints import about_syntax
from blackjack_course.checks.diagnosis.score import Score
from blackjack_course.checks.diagnosis.search import DEAREST_IN_WEAK_TESTS, Repair, find_repair
from blackjack_course.checks.diagnosis.verdict import Verdict
from blackjack_grader.grading import plain_tests
from blackjack_grader.model.lesson import Lesson, Slot
from blackjack_grader.model.work import Work
from blackjack_grader.sandbox.shell_session import FailureFindings, ShellSession


def with_hints(scores: dict[str, Score], work: Work, lesson: Lesson, ran: ShellSession) -> dict[str, Score]:
    """`scores` are those of the tests that `ran`, by grade id."""
    tests = {plain_tests.place_of(test, work): test for test in lesson.tests if test.name in scores}
    statuses = {index: scores[test.name].verdict.status for index, test in tests.items()}
    wrong = [index for index, status in statuses.items() if status == "wrong"]
    if not (wrong and work.answered):
        return scores
    failed = [index for index, status in statuses.items() if status != "passed"]
    points = {index: test.points for index, test in tests.items()}
    hinted, found = dict(scores), dict[str, Repair | None]()
    with ran.for_replays() as session:
        # All the text that is shown is taken first, since an edited answer may hold pieces of the model's.
        examined = {index: session.examine(index, points, failed) for index in wrong}
        for index, seen in examined.items():
            if not seen:
                continue
            test, program = tests[index], seen.inspection.program
            # Two test cells of one answer need one search.
            if (key := repr((seen.answer, seen.failing, seen.passing))) not in found:
                found[key] = find_repair(
                    program,
                    partial(session.try_again, index),
                    seen.failing,
                    seen.passing,
                    model=_model_answer(work, lesson, seen.answer),
                    dearest=DEAREST_IN_WEAK_TESTS if seen.strength < LEAST_STRENGTH else None,
                )
            score = scores[test.name]
            verdict = _explained(score.verdict, test, seen, ran.errors[seen.answer], found[key])
            hinted[test.name] = Score(score, score.out_of, verdict)
    return hinted


def _model_answer(work: Work, lesson: Lesson, index: int) -> str:
    cells = zip(lesson.slots, lesson.source.cells, strict=True)
    return next((cell.source for slot, cell in cells if slot is work.cells[index].slot), "")


def _explained(
    verdict: Verdict, test: Slot, seen: FailureFindings, in_its_cell: str, repair: Repair | None
) -> Verdict:
    if seen.waits_for:
        return replace(
            verdict, hint=f"this uses `{seen.waits_for}`, whose test fails too. Fix that first.", general=True
        )
    inspection = seen.inspection
    # A trace shows the values that the test passed in.
    if _is_visible(test, seen.lines):
        verdict = replace(verdict, trace=inspection.trace)
    found = repair and repairs.describe(repair, inspection.program)
    if inspection.clue and not (found and found.line != inspection.line):
        hint = f"in line {inspection.line}, `{inspection.quoted}`, {inspection.clue}"
        return replace(verdict, hint=hint, line=inspection.line, mistake=inspection.clue)
    if found:
        return replace(verdict, hint=found.hint, line=found.line, mistake=found.heading)
    if in_its_cell.startswith(("SyntaxError", "IndentationError", "TabError")):
        return replace(verdict, detail=in_its_cell, hint=about_syntax(in_its_cell))
    return replace(verdict, **seen.symptom._asdict())


def _is_visible(test: Slot, lines: Sequence[int]) -> bool:
    """Whether no hidden line stands in the test up to the end of these."""
    text = "\n".join(plain_tests.lines_to_run(test).split("\n")[: lines[-1]])
    return not text.lstrip().startswith("%%") and test.released.startswith(text)
