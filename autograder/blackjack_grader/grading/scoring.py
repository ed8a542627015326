"""Scores one student's work, exercise by exercise, so that a slip costs points in one of them only."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from blackjack_course.checks.diagnosis.score import Part, Score
from blackjack_course.checks.diagnosis.verdict import BORROWED, Verdict, borrowed
from blackjack_course.checks.running.crashes import shorten
from blackjack_grader.grading import hidden_tests, plain_tests
from blackjack_grader.grading.workers import Conditions, Recording, Workers
from blackjack_grader.intake.editions import ADDED_LATER
from blackjack_grader.model.lesson import Lesson, Slot
from blackjack_grader.model.names import printable
from blackjack_grader.model.results import ExerciseResult, GroupResult
from blackjack_grader.model.variants import Variant
from blackjack_grader.model.work import Work
from blackjack_grader.sandbox.fork_server import ALWAYS_WARM, ForkServer

_NOTED_ERRORS = ("SyntaxError", "IndentationError", "TabError", "ModuleNotFoundError")
MOST_NOTES = 5


@dataclass(frozen=True)
class ScoredWork:
    """`outputs` has, for each cell of the work, what it printed and the error that it met.

    `pictures` has the PNG files of what each exercise's answer drew in its test, and `charts` what each cell drew.
    """

    exercises: dict[str, ExerciseResult]
    outputs: list[str]
    pictures: dict[str, list[bytes]] = field(default_factory=dict)
    notes: tuple[str, ...] = ()
    variant: Variant | None = None
    charts: dict[int, Sequence[bytes]] = field(default_factory=dict)


def fork_server_for(
    lesson: Lesson, course_root: Path, started: ForkServer | None = None, **options: bool
) -> ForkServer:
    """One that was `started` before the lesson was known has had time to warm up."""
    sources = [slot.released if slot.is_code and slot.role != "test" else "" for slot in lesson.slots]
    beside = {path.stem for path in lesson.files}
    modules = [name for name in lesson.imports if name.split(".")[0] not in beside]
    fork_server = started or ForkServer(ALWAYS_WARM, [], **options)
    fork_server.add(
        plain_tests.libraries(lesson) if plain_tests.needs_shell(lesson) else modules, [course_root], sources
    )
    return fork_server


def score_work(
    work: Work, lesson: Lesson, fork_server: ForkServer, only: Sequence[str] | None = None
) -> ScoredWork:
    """Raises if a test cannot be run, since that is our fault and not the student's."""
    exercises: dict[str, ExerciseResult] = {}
    pictures: dict[str, list[bytes]] = {}
    with Workers(work, lesson, fork_server) as workers:
        first, variant = workers.first, workers.variant
        replays = []
        for test in lesson.tests:
            if only is None or test.exercise in only:
                faulty = [name for name, result in exercises.items() if result.outcome != "passed"]
                conditions = Conditions(Recording(), draw=only is None)
                exercises[test.exercise], drawn = _grade(test, lesson, workers, faulty, conditions)
                if drawn:
                    pictures[test.exercise] = drawn
                if conditions.recording.wants_repairs:
                    replays.append((test, faulty, conditions.recording))
        for test, faulty, recording in replays:
            recording.is_replaying = True
            exercises[test.exercise], _ = _grade(test, lesson, workers, faulty, Conditions(recording))
        for name in exercises.keys() & work.added_later:
            if exercises[name].outcome == "untried" and not exercises[name].score:
                verdict = Verdict(name, "untried", "not in your notebook", f"It was {ADDED_LATER}.")
                exercises[name] = _result(Score(0, exercises[name].max_score, verdict))
        outputs = zip(first.printed, first.errors, strict=True)
        texts = [f"{printed.rstrip()}\n{error}".strip("\n") for printed, error in outputs]
        notes = (*_notes(work, first.errors), *_helper_notes(exercises, first.helpers))
        shown = workers.shell.shown if plain_tests.needs_shell(lesson) else ()
        charts = {index: each.pictures for index, each in enumerate(shown) if each.pictures}
        return ScoredWork(exercises, texts, pictures, notes, variant, charts)


def _grade(
    test: Slot, lesson: Lesson, workers: Workers, faulty: list[str], conditions: Conditions
) -> tuple[ExerciseResult, list[bytes]]:
    """The result, and what the answer drew. `faulty` has the earlier exercises that are not right."""
    if plain_tests.lines_to_run(test):
        score = workers.plain_scores[test.name]
        if plain_tests.is_plain(test) or score.verdict.status != "passed":
            return _result(score), []

    # A repair could make up for an earlier answer's fault, and so blame the wrong line.
    repairs = set(faulty).isdisjoint(workers.session().reaches.get(test.exercise, ()))
    first = hidden_tests.run(test, lesson, workers, replace(conditions, repairs=repairs))
    if first.score.verdict.status == "passed":
        return _result(first.score), first.pictures
    return _reconsidered(test, lesson, workers, faulty, first, conditions.recording), first.pictures


def _reconsidered(
    test: Slot,
    lesson: Lesson,
    workers: Workers,
    faulty: list[str],
    first: hidden_tests.Outcome,
    recording: Recording,
) -> ExerciseResult:
    """A test may have failed only because of an earlier answer, or of a function that was refused."""
    score, result = first.score, _result(first.score)
    lent = tuple(name for name in faulty if name not in first.never_lend)
    used = [name for name in lent if name in workers.session().reaches.get(test.exercise, ())]
    if (
        used
        and (retry := hidden_tests.run(test, lesson, workers, Conditions(recording, lent)).score) >= score
    ):
        score = _without_leaks(retry, score, " and ".join(used))
        result = _result(score, _lending_note(test, used, retry))
    if first.refused_in_cells and score.verdict.status != "passed" and score.verdict.headline != BORROWED:
        unbarred = hidden_tests.run(
            test, lesson, workers, Conditions(recording, barred=False, repairs=False)
        ).score
        if unbarred > score or unbarred.verdict.headline == BORROWED:
            return _result(_explained(score, borrowed(test.exercise, min(first.refused_in_cells))))
    return result


def _explained(score: Score, verdict: Verdict) -> Score:
    parts = [replace(part, verdict=part.verdict and verdict) for part in score.parts]
    return Score(score, score.out_of, verdict, parts)


def _without_leaks(retry: Score, first: Score, lent: str) -> Score:
    """Code that ran beside a model answer could have read it, so only what it said without one is shown."""
    seen = {verdict.detail for verdict in (first.verdict, *(part.verdict for part in first.parts)) if verdict}

    def safe(verdict: Verdict) -> Verdict:
        if verdict.status == "passed" or verdict.detail in seen:
            return verdict
        detail = (
            f"{verdict.case or verdict.name} fails even with a right {lent}. Fix {lent}, then run the check."
        )
        # The hint about a crash may quote the error.
        is_safe = verdict.status == "wrong"
        return (
            replace(verdict, detail=detail, trace=())
            if is_safe
            else replace(verdict, detail=detail, trace=(), hint="", line=0, mistake="")
        )

    parts = [replace(part, verdict=part.verdict and safe(part.verdict)) for part in retry.parts]
    return Score(retry, retry.out_of, safe(retry.verdict), parts)


def _lending_note(test: Slot, used: list[str], retry: Score) -> str:
    names = " and ".join(used)
    state = "is right" if retry.verdict.status == "passed" else "has a mistake of its own"
    return (
        f"Your {test.exercise} {state}. It uses {names}, where your answer is not right yet, "
        f"so it was graded with a right {names}: one mistake costs points only once."
    )


def _notes(work: Work, errors: Sequence[str]) -> tuple[str, ...]:
    notes = []
    for cell, error in zip(work.cells, errors, strict=True):
        if cell.own and error.startswith(_NOTED_ERRORS):
            where = f"the cell of {cell.slot.defines}" if cell.slot else "a cell that you added"
            notes.append(f"A statement in {where} was left out, and the rest ran. {' '.join(error.split())}")
    return tuple(notes[:MOST_NOTES])


def _helper_notes(exercises: dict[str, ExerciseResult], helpers: dict[str, list[str]]) -> list[str]:
    """A student's own helper has no model answer, so we can only point to one that several wrong answers share."""
    users: dict[str, list[str]] = {}
    for name, result in exercises.items():
        if result.outcome in ("wrong", "crashed"):
            for helper in helpers.get(name, ()):
                users.setdefault(helper, []).append(name)
    notes = [
        f"{' and '.join(names)} lose points, and they use your function {printable(shorten(helper, 60))}. "
        "Try it by itself first: a slip there would cost points in each."
        for helper, names in users.items()
        if len(names) > 1
    ]
    return notes[:MOST_NOTES]


def _text(text: str) -> str:
    return printable(shorten(text, 3000))


def _group(part: Part) -> GroupResult:
    if not (verdict := part.verdict):
        return GroupResult(part.name, float(part.score), float(part.max_score))
    detail = verdict.detail or verdict.headline
    if part.why and part.score:
        detail += f"\n{part.why}"
    message = "\n".join(replace(verdict, detail=detail).explanation)
    texts = _text(message), _text(detail), _text(verdict.hint)
    return GroupResult(
        part.name,
        float(part.score),
        float(part.max_score),
        *texts,
        verdict.general,
        _text(verdict.mistake),
        tuple(verdict.trace),
    )


def _result(score: Score, *notes: str) -> ExerciseResult:
    verdict = score.verdict
    return ExerciseResult(
        float(score),
        score.out_of,
        _text("\n  ".join([str(verdict), *notes])),
        verdict.status,
        _text(verdict.headline),
        _text(verdict.detail),
        _text(verdict.hint),
        verdict.general,
        notes,
        tuple(map(_group, score.parts)),
        verdict.line or None,
        _text(verdict.mistake),
    )
