"""The autograded scores of attempts that do not count, for their list and for finding the best."""

from collections.abc import Iterable, Mapping

from blackjack_grader.attempts import terms
from blackjack_grader.attempts.rule import Verdict
from blackjack_grader.attempts.store import Attempt
from blackjack_grader.grading.fingerprint import tests_digest
from blackjack_grader.grading.one import grade_one
from blackjack_grader.grading.parallel import Pool
from blackjack_grader.grading.scoring import fork_server_for
from blackjack_grader.model import results
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.results import Result
from blackjack_grader.sandbox.fork_server import ForkServer


def score_attempts(
    course: Course, lesson: Lesson, attempts: Iterable[Attempt], jobs: int | None = None
) -> terms.Scores:
    """By content. Each is graded once for these tests. One on which the grader has a fault is left out."""
    tests = tests_digest(lesson, course.lessons)
    graded_by, scores = terms.load_scores(course, lesson)
    scores, wanted = scores if graded_by == tests else {}, {}
    for attempt in attempts:
        record = results.load(course.records(lesson), attempt.student)
        if (
            record
            and record.status != "error"
            and (record.submission_digest, record.tests_digest) == (attempt.content, tests)
        ):
            scores[attempt.content] = record.score
        elif attempt.content not in scores:
            wanted[attempt.content] = attempt
    if wanted:
        with fork_server_for(lesson, course.root) as fork_server:
            fork_server.share()
            with Pool((course, lesson, fork_server), jobs, len(wanted)) as pool:
                for content, result in pool.map(_grade, wanted.items()):
                    if result.status != "error":
                        scores[content] = result.score
    if not course.read_only:
        terms.save_scores(course, lesson, tests, scores)
    return scores


def _grade(shared: tuple[Course, Lesson, ForkServer], content: str, attempt: Attempt) -> tuple[str, Result]:
    course, lesson, fork_server = shared
    return content, grade_one(course, lesson, attempt.student, fork_server, attempt.folder).result


def score_for_best(
    course: Course, lesson: Lesson, verdicts: Mapping[str, Verdict], jobs: int | None = None
) -> bool:
    """If the best attempt counts, grades all that compete. Returns whether there were any."""
    if terms.load_count(course) != "best":
        return False
    competing = [
        one.attempts for one in verdicts.values() if len({each.content for each in one.attempts}) > 1
    ]
    return bool(
        competing and score_attempts(course, lesson, (one for some in competing for one in some), jobs)
    )
