"""Chooses the kinds of question for an exam, and draws a version of each for every paper."""

import random
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import product

from blackjack_course.errors import InputError
from blackjack_grader.exams.questions.bugs import exposing_test_question, faulty_line_question
from blackjack_grader.exams.questions.computed import computed_question
from blackjack_grader.exams.questions.kinds import QuestionKind, kinds_of
from blackjack_grader.exams.questions.own_code import Submission, submissions
from blackjack_grader.exams.questions.question import Question, UnsuitableQuestion
from blackjack_grader.exams.questions.templates import OWN_FOLDER
from blackjack_grader.exams.questions.traces import trace_question
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.sandbox.fork_server import GraderFault

SHARE_OWN = 0.25
MOST_QUESTIONS = 100
# In a large class, some students share a version on given code, with its choices in another order.
MOST_VERSIONS, MOST_CHARTS = 60, 20
MOST_DRAWS, MOST_OWN_DRAWS = 500, 10
_MAKERS = {
    "": computed_question,
    "faulty line": faulty_line_question,
    "exposing test": exposing_test_question,
}


@dataclass(frozen=True)
class _QuestionSlot:
    kind: QuestionKind
    is_own: bool


def draw_papers(
    course: Course,
    lessons: Sequence[Lesson],
    count: int,
    students: Sequence[str],
    spares: int,
    seed: str | int,
) -> dict[str, list[Question]]:
    """A paper for each student, and for `spare-1` and so on. All have the same kinds in the same order."""
    places = _plan(course, lessons, count, seed)
    names = [*students, *(f"spare-{number}" for number in range(1, spares + 1))]
    pools = _pools(places, min(len(names), MOST_VERSIONS), seed, MOST_CHARTS)
    papers = {}
    with submissions(course, lessons) as handed_in:
        for number, name in enumerate(names):
            rng, paper = random.Random(f"{seed}/{name}"), list[Question]()
            with handed_in.of(name) as submission:
                for place, pool in zip(places, pools, strict=True):
                    own = on_own_code(place.kind, submission, paper, rng) if place.is_own else None
                    paper.append((own or pool[number % len(pool)]).shuffled(rng))
            papers[name] = paper
    return papers


def draw_pools(
    course: Course, lessons: Sequence[Lesson], count: int, versions: int, seed: str | int
) -> list[list[Question]]:
    """For each question, up to `versions` different versions, all on given code."""
    rng = random.Random(f"{seed}/choices")
    pools = _pools(_plan(course, lessons, count, seed), versions, seed, versions)
    return [[question.shuffled(rng) for question in pool] for pool in pools]


def draw_version(kind: QuestionKind, rng: random.Random) -> Question:
    """On given code, and with the right choice first."""
    for _ in range(MOST_DRAWS):
        try:
            return _MAKERS.get(kind.template.ask, trace_question)(kind, rng)
        except UnsuitableQuestion as error:
            why = error
    raise kind.template.fault(why)


def on_own_code(
    kind: QuestionKind, submission: Submission, paper: Sequence[Question], rng: random.Random
) -> Question | None:
    """If the code has no loop or no variable to ask about, the question is what it prints."""
    plain = replace(kind, template=replace(kind.template, ask="output"))
    try:
        own = submission.code_for(kind)
        for asked, draw in product([kind, plain], range(MOST_OWN_DRAWS)) if own else ():
            with suppress(UnsuitableQuestion):
                question = trace_question(asked, rng, own, is_last_try=draw >= MOST_OWN_DRAWS - 3)
                if all(question.code != earlier.code for earlier in paper):
                    return question
    except (GraderFault, InputError):
        raise
    except Exception:
        # Whatever is odd about one student's file or code, given code serves, and the exam goes on.
        return None
    return None


def _pools(
    places: Sequence[_QuestionSlot], size: int, seed: str | int, most_charts: int
) -> list[list[Question]]:
    """Places of the same kind share out its versions, so that no paper has one twice."""
    shares = {}
    for kind, uses in Counter(place.kind for place in places).items():
        rng = random.Random(f"{seed}/{kind.id}/{kind.template.ask}")
        wanted = uses * max(1, min(size, most_charts) if kind.template.chart else size)
        versions: dict[object, Question] = {}
        for _ in range(2 * wanted + 10):
            question = draw_version(kind, rng)
            asked = question.text, question.code, question.picture_alt, question.choices[0]
            versions.setdefault(asked, question)
            if len(versions) == wanted:
                break
        found = list(versions.values())
        shares[kind] = [found[use::uses] or found for use in range(uses)]
    return [shares[place.kind].pop() for place in places]


def _usable_kinds(course: Course, lesson: Lesson) -> list[QuestionKind]:
    if kinds := kinds_of(course, lesson):
        return kinds
    raise InputError(
        f"There are no exam questions on {lesson.name}. Leave it out, or write some in {OWN_FOLDER}/{lesson.name}.toml."
    )


def _plan(course: Course, lessons: Sequence[Lesson], count: int, seed: str | int) -> list[_QuestionSlot]:
    """Spread evenly over the lessons, and as varied as can be. The instructor's own questions are taken first."""
    if not lessons or not 1 <= count <= MOST_QUESTIONS:
        raise InputError(f"An exam needs at least one lesson, and from 1 to {MOST_QUESTIONS} questions.")
    rng = random.Random(f"{seed}/plan")
    by_name = {lesson.name: lesson for lesson in lessons}
    kinds = [kind for lesson in by_name.values() for kind in _usable_kinds(course, lesson)]
    rng.shuffle(kinds)
    places: list[_QuestionSlot] = []

    def cost(kind: QuestionKind, is_own: bool) -> tuple[int, ...]:
        taken = [place.kind for place in places]
        near = [each.template for each in taken if each.lesson is kind.lesson]
        template, has_variants = kind.template, bool(kind.lesson.variants)
        return (
            is_own and not template.can_be_own,
            # Given code would be the answer to somebody else's variant.
            has_variants and template.can_be_own and not is_own,
            taken.count(kind),
            template.is_shipped,
            len(near),
            not has_variants,
            sum(template.name == each.name or "" != template.exercise == each.exercise for each in near),
            sum(template.ask == each.template.ask for each in taken) // (1 if template.ask else 3),
        )

    while len(places) < count:
        is_own = len(places) < int(count * SHARE_OWN + 0.5)
        kind = min(kinds, key=lambda kind: cost(kind, is_own))
        if _can_be_drawn(kind):
            places.append(
                _QuestionSlot(kind, (is_own or bool(kind.lesson.variants)) and kind.template.can_be_own)
            )
        elif len(kinds) > 1:
            kinds.remove(kind)
        else:
            raise InputError(
                f"None of the questions on {', '.join(by_name)} fits the lessons as they are now."
            )
    rng.shuffle(places)
    return sorted(places, key=lambda place: list(by_name).index(place.kind.lesson.name))


def _can_be_drawn(kind: QuestionKind) -> bool:
    """One of the lesson's own templates may no longer fit, if the instructor has rewritten the lesson."""
    try:
        draw_version(kind, random.Random(0))
    except InputError:
        if not kind.template.is_shipped:
            raise
        return False
    return True
