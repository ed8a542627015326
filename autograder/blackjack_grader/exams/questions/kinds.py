"""A template together with its lesson: the code that it is about, and the known mistakes in that code."""

import ast
import random
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

from blackjack_course.checks.diagnosis.edits.source import UNREADABLE, called
from blackjack_grader.exams.questions import choices
from blackjack_grader.exams.questions.listings import Explanations, Listing, Names, listing_for, names_in
from blackjack_grader.exams.questions.question import Question, UnsuitableQuestion
from blackjack_grader.exams.questions.templates import TRACES, Template, Values, read_templates
from blackjack_grader.model.course import Course
from blackjack_grader.model.lesson import Lesson
from blackjack_grader.model.mistakes import swapped
from blackjack_grader.publish.samples import shipped_mistakes, solutions
from blackjack_grader.sandbox import listings
from blackjack_grader.sandbox.listings import Run

CRASH = "It stops with an error."
# A function that is explained in words raises InputError, and the words do not say when.
_UNFORESEEABLE = (listings.ENDLESS, "InputError", "MemoryError", "RecursionError", "SyntaxError")
# A known mistake may switch code off, or leave spaces, in a way that points at the line.
_CONTRIVED = re.compile(
    r"\b(?:if|elif|while|and|or|not) (?:True|False|None)\b|\b(?:True|False) (?:and|or)\b|\S  +[^\s#]"
)
_TITLES = dict.fromkeys(TRACES, "follow the code") | {
    "faulty line": "find the faulty line",
    "exposing test": "choose the test that exposes the bug",
}


@dataclass(frozen=True)
class BuggyListing:
    """A listing with a known mistake, and the rule that this breaks. `is_taught` if a student could have written it."""

    listing: Listing
    hint: str = ""
    is_taught: bool = True


class LessonMaterial:
    """What all the questions of a lesson share."""

    def __init__(self, course: Course, lesson: Lesson, explanations: Explanations) -> None:
        self.lesson, self.explanations = lesson, explanations
        self._earlier = [each for each in course.lessons if each.name < lesson.name]
        self._cells = [cell.source for cell in lesson.source.cells if cell.cell_type == "code"]
        self.solutions = solutions(lesson)

    @cached_property
    def names(self) -> Names:
        return names_in((source, False) for source in self._cells)

    @cached_property
    def mistakes(self) -> dict[str, list[tuple[Names, str, bool]]]:
        """By exercise. Slips of form are left out: on paper, nobody can be sure whether they count."""
        cells = [cell for each in (*self._earlier, self.lesson) for cell in each.saved.cells]
        taught = frozenset[str]().union(
            *(_features(cell.source) for cell in cells if cell.cell_type == "code")
        )
        found: dict[str, list[tuple[Names, str, bool]]] = {}
        for mistake in shipped_mistakes(self.lesson, strict=False):
            for code in () if mistake.forgiven else mistake.codes:
                names = {**self.names, **names_in([(code, True)], len(self._cells))}
                found.setdefault(mistake.exercise, []).append(
                    (names, mistake.hint, _features(code) <= taught and not _CONTRIVED.search(code))
                )
        return found


@lru_cache(2000)
def _features(code: str) -> frozenset[str]:
    """The kinds of syntax that it uses, and the functions that it calls."""
    try:
        return frozenset(called(node) or type(node).__name__ for node in ast.walk(ast.parse(code)))
    except UNREADABLE:
        return frozenset()


@dataclass(frozen=True, eq=False)
class QuestionKind:
    template: Template
    material: LessonMaterial

    @property
    def lesson(self) -> Lesson:
        return self.material.lesson

    @property
    def id(self) -> str:
        """The four ways of following one program are one kind, since not all code allows each of them."""
        ask = "trace" if self.template.ask in TRACES else self.template.ask.replace(" ", "-")
        return "/".join(filter(None, [self.lesson.name, self.template.name, ask]))

    def question(self, text: str, choices: Sequence[str], worked: str, **rest: Any) -> Question:
        """The first choice is the right one."""
        template = self.template
        title = f"{template.title}: {_TITLES[template.ask]}" if template.ask else template.title
        text, worked = (re.sub(r"\n{3,}", "\n\n", each).strip() for each in (text, worked))
        return Question(
            self.id,
            title,
            self.lesson.name,
            text,
            tuple(choices),
            0,
            worked,
            exercise=template.exercise,
            **rest,
        )

    def script(self, rng: random.Random, calls: int = 0) -> tuple[str, Values]:
        """The template's code, and then a line that prints its calls, each with variables of its own."""
        template = self.template
        values = [template.values(rng) for _ in range(calls or template.calls)]
        texts = [template.fill(template.call, each) for each in values]
        if len(set(texts)) < len(texts):
            raise UnsuitableQuestion("its calls are all the same")
        code = template.fill(template.code, values[0])
        gap = "\n\n" if code.rpartition("\n")[2].startswith(" ") else "\n"
        return f"{code}{gap}print({', '.join(texts)})".lstrip(), values[0]

    def listing(self, script: str, names: Names | None = None) -> Listing:
        """By default, with the model answers."""
        if names is None:
            names, exercise = self.material.names, self.template.exercise
            if exercise:
                model = names_in([(self.material.solutions[exercise], True)], len(self.lesson.slots))
                names = {**names, **model}
        return listing_for(script, names, self.material.explanations)

    def mistaken(self, script: str, rng: random.Random) -> Iterator[BuggyListing]:
        """In random order."""
        known = self.material.mistakes.get(self.template.exercise, []) if self.template.exercise else []
        for swap in rng.sample(self.template.mistakes, len(self.template.mistakes)):
            # A swap need not fit every version.
            with suppress(UnsuitableQuestion, ValueError):
                yield BuggyListing(self.listing(swapped(script, swap)))
        for names, hint, is_taught in rng.sample(known, len(known)):
            with suppress(UnsuitableQuestion):
                yield BuggyListing(self.listing(script, names), hint, is_taught)


def kinds_of(course: Course, lesson: Lesson) -> list[QuestionKind]:
    """Without those of the lesson's own whose exercise the instructor has removed."""
    templates, explanations = read_templates(course, lesson)
    material = LessonMaterial(course, lesson, explanations)
    kinds = []
    for template in templates:
        if not template.exercise or template.exercise in material.solutions:
            kinds.append(QuestionKind(template, material))
        elif not template.is_shipped:
            raise template.fault(f"its exercise is none of {', '.join(material.solutions)}")
    return kinds


def run_given(listing: Listing, traced: bool = True) -> Run:
    """Never for a student's code."""
    return listings.run(listing.hidden, listing.definitions, listing.script, traced)


def last_line(run: Run) -> str:
    """Without what only NumPy's way of printing adds. Empty if the program did not reach its end."""
    line = " ".join(run.printed.rstrip().rpartition("\n")[2].split())
    line = re.sub(r"np\.\w+\(([^()]*)\)", r"\1", line).replace("[ ", "[").replace(" ]", "]")
    return "" if run.error or re.search(r"[<`]", line) or not line.isprintable() else line


def outcome(run: Run) -> str:
    """As a choice. Empty if it cannot be one."""
    if run.error:
        return "" if run.error in _UNFORESEEABLE else CRASH
    line = choices.rounded(last_line(run))
    return f"`{line}`" if line and len(line) < choices.LONGEST_CHOICE - 1 else ""
